import type { Report } from '../model/schemas/report.js';
import { allFindings } from '../model/verdict.js';
import { type Api, describeFailure, statusOf } from './api.js';
import type { PullRequest } from './event.js';
import type { Settings } from './plan.js';

export interface Approval {
  status: 'not-needed' | 'approved' | 'missing' | 'unverified';
  message?: string;
}

/** A review that only comments, or is not yet submitted, leaves its author's last decision standing. */
const DECISIONS = ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'];

const NEEDS_READ = 'Give the token `pull-requests: read`, and re-run this job.';

export function holdsJob({ status }: Approval): boolean {
  return status === 'missing' || status === 'unverified';
}

export async function judgeApproval(
  api: Api,
  pull: PullRequest | undefined,
  report: Report,
  required: Settings['requireApproval'],
): Promise<Approval> {
  const hasMigration = required !== 'none' && report.migrations.length > 0;
  if (!hasMigration && !(required === 'review' && hasReview(report))) return { status: 'not-needed' };
  if (!pull) return { status: 'not-needed', message: 'Approval is asked for on pull requests only.' };
  const head = pull.head.sha.slice(0, 10);
  try {
    const approver = await findApprover(api, pull);
    if (approver) return { status: 'approved', message: `Commit ${head} was approved by \`${approver}\`.` };
    const cause = hasMigration ? 'declares a migration' : 'has findings to review';
    return {
      status: 'missing',
      message: `Waiting for approval: this change ${cause}. Someone with write access, other than its author, must approve commit ${head}; then re-run this job.`,
    };
  } catch (error) {
    return {
      status: 'unverified',
      message: `The approval of commit ${head} could not be verified: ${describeFailure(error, NEEDS_READ)}`,
    };
  }
}

function hasReview(report: Report): boolean {
  return allFindings(report).some(({ severity }) => severity === 'review');
}

/** Throws if nobody is known to have approved, and somebody may have. */
async function findApprover({ octokit, repo }: Api, pull: PullRequest): Promise<string | undefined> {
  const reviews = await octokit.paginate(octokit.rest.pulls.listReviews, {
    ...repo,
    pull_number: pull.number,
    per_page: 100,
  });
  // Reviews come oldest first, so each person's last decision stays in the map.
  const decisions = new Map(
    reviews.flatMap((review) =>
      review.user?.type === 'User' && DECISIONS.includes(review.state) ? [[review.user.login, review] as const] : [],
    ),
  );
  let failure: unknown;
  for (const [username, { state, commit_id: commit }] of decisions) {
    if (state !== 'APPROVED' || commit !== pull.head.sha || username === pull.user?.login) continue;
    try {
      const { data } = await octokit.rest.repos.getCollaboratorPermissionLevel({ ...repo, username });
      // The maintain role reads as write here, and a custom role as the one it extends.
      if (data.permission === 'admin' || data.permission === 'write') return username;
    } catch (error) {
      if (statusOf(error) !== 404) failure = error;
    }
  }
  if (failure) throw failure;
  return undefined;
}
