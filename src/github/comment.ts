import { digestOf } from '../compare/digest.js';
import { type Api, describeFailure, isDenied, statusOf } from './api.js';
import type { PullRequest } from './event.js';

export interface Comment {
  labels: string[];
  body: string;
  /** Whether it is worth starting; a comment that is there is always brought up to date. */
  isNews: boolean;
}

const READ_ONLY =
  'The token is read-only for forks; otherwise give it `pull-requests: write`, or set `comment: false`.';

/** Creates or updates this job's comment. Returns why it could not. */
export async function upsertComment(api: Api, pull: PullRequest, comment: Comment): Promise<string | undefined> {
  const { octokit, repo } = api;
  // The workflow's file, unlike its name, is unique in the repository.
  const workflow = process.env.GITHUB_WORKFLOW_REF?.split('@')[0];
  const marker = `<!-- contract ${digestOf(JSON.stringify([workflow, ...comment.labels]))} -->`;
  const body = `${marker}\n${comment.body}`;
  try {
    const id = await findOwnComment(api, pull, marker).catch((error: unknown) => {
      // A token that may not read comments has written none that could be out of date.
      if (comment.isNews || !isDenied(error)) throw error;
      return undefined;
    });
    if (id === undefined && !comment.isNews) return undefined;
    if (await hasMovedOn(api, pull)) return 'No comment was written: the pull request has a newer commit.';
    if (id !== undefined) await octokit.rest.issues.updateComment({ ...repo, comment_id: id, body });
    // A request that seemed to fail may have made the comment, and a second try would make another.
    else await octokit.rest.issues.createComment({ ...repo, issue_number: pull.number, body, request: { retries: 0 } });
    return undefined;
  } catch (error) {
    return `No comment was written: ${describeFailure(error, READ_ONLY)}`;
  }
}

/** Anyone can write the marker, so the comment must also be by the token's owner. */
async function findOwnComment(api: Api, pull: PullRequest, marker: string): Promise<number | undefined> {
  const { octokit, repo } = api;
  const comments = await octokit.paginate(octokit.rest.issues.listComments, {
    ...repo,
    issue_number: pull.number,
    per_page: 100,
  });
  const marked = comments.filter(({ body }) => body?.startsWith(marker));
  if (marked.length === 0) return undefined;
  const login = await loginOf(api);
  const own = marked.find(({ user }) => user?.login === login);
  return own && Number(own.id);
}

/** The name under which the token writes. */
async function loginOf({ octokit }: Api): Promise<string> {
  try {
    return (await octokit.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    if (statusOf(error) !== 403) throw error;
  }
  // The token of a job or an app is no user. Only GraphQL names its bot, with or without the suffix.
  const login = await octokit.graphql<{ viewer: { login: string } }>('{ viewer { login } }').then(
    ({ viewer }) => viewer.login,
    () => 'github-actions',
  );
  return `${login.replace(/\[bot\]$/, '')}[bot]`;
}

/** A slow or repeated run of an older commit must not overwrite the newer commit's comment. */
async function hasMovedOn({ octokit, repo }: Api, pull: PullRequest): Promise<boolean> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pull.number });
  return data.head.sha !== pull.head.sha;
}
