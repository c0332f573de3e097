import { retry } from '@octokit/plugin-retry';
import { Octokit } from '@octokit/rest';
import { clip, collapseWhitespace } from '../model/wording.js';

const TIMEOUT_MS = 20_000;

export interface Api {
  octokit: Octokit;
  repo: { owner: string; repo: string };
}

export function connect(token: string): Api {
  const [owner = '', repo = ''] = (process.env.GITHUB_REPOSITORY ?? '').split('/');
  const quiet = (): void => {};
  const octokit = new (Octokit.plugin(retry))({
    auth: token,
    baseUrl: process.env.GITHUB_API_URL,
    retry: { retries: 2, retryAfterBaseValue: 500 },
    request: {
      fetch: (url: string, init: RequestInit) => fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    },
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
  });
  return { octokit, repo: { owner, repo } };
}

/** The status with which GitHub refused a request; undefined if it gave no answer. */
export function statusOf(error: unknown): number | undefined {
  return (error as { response?: { status: number } }).response?.status;
}

export function describeFailure(error: unknown): string {
  const status = statusOf(error);
  const message = clip(collapseWhitespace((error as Error).message).replace(/ - https:\S+$/, ''), 200);
  return status ? `GitHub answered ${status} (${message})` : `GitHub could not be reached (${message})`;
}
