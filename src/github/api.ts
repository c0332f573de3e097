import { setTimeout as sleep } from 'node:timers/promises';
import { HttpClient } from '@actions/http-client';
import { retry } from '@octokit/plugin-retry';
import { Octokit } from '@octokit/rest';
import { fetch, type RequestInit, type Response } from 'undici';
import { clip, collapseWhitespace } from '../model/wording.js';

const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_SECONDS = 60;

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
    // The plugin would answer a rate limit, 429, with more requests at once.
    retry: { retries: 2, retryAfterBaseValue: 500, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    request: { fetch: send },
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
  });
  return { octokit, repo: { owner, repo } };
}

/** Goes through the runner's proxy, and tries once more when `Retry-After` says so. */
async function send(url: string, init: RequestInit): Promise<Response> {
  const dispatcher = new HttpClient().getAgentDispatcher(url);
  const attempt = (): Promise<Response> => fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const response = await attempt();
  const seconds = Number(response.headers.get('retry-after') ?? Number.NaN);
  if (![403, 429].includes(response.status) || !(seconds <= LONGEST_WAIT_SECONDS)) return response;
  await response.body?.cancel();
  await sleep(seconds * 1000);
  return attempt();
}

/** The status with which GitHub refused a request; undefined if it gave no answer. */
export function statusOf(error: unknown): number | undefined {
  return (error as { response?: { status: number } }).response?.status;
}

function isRateLimited(error: unknown): boolean {
  return statusOf(error) === 429 || /rate limit/i.test((error as Error).message);
}

/** Whether the token lacks a permission. For a private repository, GitHub says 404. */
export function isDenied(error: unknown): boolean {
  return [403, 404].includes(statusOf(error) ?? 0) && !isRateLimited(error);
}

/** What went wrong with a request, and what to do. `ifDenied` names the permission that it needs. */
export function describeFailure(error: unknown, ifDenied: string): string {
  const status = statusOf(error);
  const message = clip(collapseWhitespace((error as Error).message).replace(/ - https:\S+$/, ''), 200);
  if (!status)
    return `GitHub could not be reached (${message}). Check the runner's network and HTTPS_PROXY, and re-run the job.`;
  let advice = 'Re-run the job to try again.';
  if (status === 401) advice = 'The token is wrong or has expired: check the input `token`.';
  else if (isRateLimited(error)) advice = 'Re-run the job when the rate limit has passed.';
  else if (isDenied(error)) advice = ifDenied;
  return `GitHub answered ${status} (${message}). ${advice}`;
}
