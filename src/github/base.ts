import { InvalidInput } from '../model/problem.js';
import type { Clone } from './clone.js';
import type { PullRequest, WorkflowEvent } from './event.js';

export interface Base {
  commit: string;
  /** Why it is not the commit that a reader would expect. */
  note?: string;
}

/** These check out the default branch, whichever pull request or run they are about. */
const EVENTS_WITHOUT_BASE = ['issue_comment', 'workflow_run'];

/** The commit to compare with, fetched with enough history for `--base`. `given` is the input `base`. */
export async function findBase(event: WorkflowEvent, clone: Clone, given: string | undefined): Promise<Base> {
  const base = given === undefined ? await baseOfEvent(event, clone) : { commit: await requireMergeBase(clone, given) };
  if (base.commit !== (await clone.head()).commit) return base;
  const same = 'There is no earlier commit to compare with, so the output is checked against its own record.';
  return { ...base, note: [base.note, same].filter(Boolean).join(' ') };
}

async function baseOfEvent(event: WorkflowEvent, clone: Clone): Promise<Base> {
  const { name, pull_request: pull, merge_group: group } = event;
  if (pull) return { commit: await baseOfPullRequest(pull, clone) };
  if (group) return { commit: await requireMergeBase(clone, group.base_sha) };
  if (name === 'push') return baseOfPush(event, clone);
  if (name.startsWith('pull_request') || EVENTS_WITHOUT_BASE.includes(name))
    throw new InvalidInput(`This ${name} event names no base. Run on pull_request, or set the input \`base\`.`);
  return { commit: await forkFromDefaultBranch(event, clone) };
}

async function baseOfPullRequest(pull: PullRequest, clone: Clone): Promise<string> {
  const { commit, parents } = await clone.head();
  const [first, second] = parents;
  // The event's `base.sha` can be older than the commit that GitHub merged into.
  if (first && second === pull.head.sha) return requireMergeBase(clone, first);
  if (commit !== pull.head.sha && (await clone.mergeBase(pull.head.sha)) !== pull.head.sha) {
    throw new InvalidInput(
      `The checkout does not hold the pull request's head commit, ${pull.head.sha.slice(0, 10)}. Resolve any merge conflict, and use actions/checkout without \`ref\`.`,
    );
  }
  return requireMergeBase(clone, pull.base.sha);
}

async function baseOfPush(event: WorkflowEvent, clone: Clone): Promise<Base> {
  const { before = '0', forced = false } = event;
  const isNew = /^0+$/.test(before);
  if (!isNew && !forced) return { commit: await requireMergeBase(clone, before) };
  if (isNew || !isOnDefaultBranch(event)) {
    const push = isNew ? 'This is the first push of its branch or tag' : 'This push was forced';
    return { commit: await forkFromDefaultBranch(event, clone), note: `${push}, so the default branch is the base.` };
  }
  return {
    commit: await requireMergeBase(clone, before),
    note: 'This push was forced, so the base is the last commit that it kept. What only the dropped commits promised is not checked.',
  };
}

function isOnDefaultBranch({ name, repository }: WorkflowEvent): boolean {
  // A schedule always runs there, and its event may not name the repository.
  return name === 'schedule' || process.env.GITHUB_REF === `refs/heads/${repository?.default_branch}`;
}

async function forkFromDefaultBranch(event: WorkflowEvent, clone: Clone): Promise<string> {
  const { commit } = await clone.head();
  if (isOnDefaultBranch(event) && commit === process.env.GITHUB_SHA) return commit;
  const branch = event.repository?.default_branch;
  return requireMergeBase(clone, branch === undefined ? 'origin/HEAD' : `origin/${branch}`);
}

async function requireMergeBase(clone: Clone, ref: string): Promise<string> {
  const commit = await clone.mergeBase(ref);
  if (commit) return commit;
  throw new InvalidInput(
    `The checkout shares no history with ${ref}. Set the input \`base\` to a commit that it grew from.`,
  );
}
