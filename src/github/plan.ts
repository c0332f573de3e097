import { getInput } from '@actions/core';
import type { CheckOptions } from '../model/options.js';
import type { Problem } from '../model/schemas/report.js';

export interface Settings {
  options: CheckOptions;
  /** Saved reports to merge instead of running anything. */
  reports: string[];
  failOn: 'fail' | 'review';
  requireApproval: 'none' | 'migrations' | 'review';
  comment: boolean;
  /** What tells this use of the Action from the others on a pull request. */
  labels: string[];
}

/** What the first step hands to the later ones, as a step output. It holds no token. */
export interface ActionPlan extends Settings {
  /** Why nothing can be checked. */
  errors: Problem[];
  /** For the reader of the summary. */
  notes: string[];
  /** The project's root, as the workspace and as the repository name it. */
  root: { path: string; inRepo: string };
  reportFile: string;
}

export function readPlan(): ActionPlan {
  return JSON.parse(getInput('plan'));
}
