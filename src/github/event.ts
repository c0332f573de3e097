import { readFileSync } from 'node:fs';

export interface PullRequest {
  number: number;
  user: { login: string } | null;
  head: { sha: string };
  base: { sha: string };
}

/** What the Action reads of the event that started the workflow. */
export interface WorkflowEvent {
  name: string;
  pull_request?: PullRequest;
  merge_group?: { base_sha: string };
  repository?: { default_branch?: string };
  /** Of a push. */
  before?: string;
  forced?: boolean;
}

export function readEvent(): WorkflowEvent {
  const { GITHUB_EVENT_NAME: name = '', GITHUB_EVENT_PATH: path = '' } = process.env;
  return { ...JSON.parse(readFileSync(path, 'utf8')), name };
}

export function serverUrl(): string {
  return process.env.GITHUB_SERVER_URL ?? 'https://github.com';
}
