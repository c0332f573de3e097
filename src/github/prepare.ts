import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { getInput, info, setOutput } from '@actions/core';
import { InvalidInput, problemOf } from '../model/problem.js';
import { configureGit } from '../project/git.js';
import { openProject } from '../project/project.js';
import { findBase } from './base.js';
import { Clone } from './clone.js';
import { readEvent } from './event.js';
import { fetchFiles } from './fetch-files.js';
import { readSettings } from './inputs.js';
import type { ActionPlan } from './plan.js';

/** Tokens, and the files through which a process steers the job's later steps. */
const WITHHELD = [
  'GITHUB_TOKEN',
  'GH_TOKEN',
  'ACTIONS_RUNTIME_TOKEN',
  'ACTIONS_ID_TOKEN_REQUEST_TOKEN',
  'GITHUB_ENV',
  'GITHUB_PATH',
  'GITHUB_OUTPUT',
  'GITHUB_STATE',
  'GITHUB_STEP_SUMMARY',
];

/** Reads the inputs and fetches the base. What goes wrong is put in the plan, to be published as any verdict is. */
export async function prepare(): Promise<void> {
  const settings = readSettings();
  const { root = '.', shard } = settings.options;
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'contract-'));
  const plan: ActionPlan = {
    ...settings,
    notes: [],
    root: { path: root, inRepo: root },
    // The reports of all shards can then be downloaded into one folder.
    reportFile: join(folder, shard ? `report-${shard.index}-of-${shard.count}.json` : 'report.json'),
  };
  try {
    await addBase(plan, folder);
  } catch (error) {
    plan.errors.push(problemOf(error));
  }
  setOutput('plan', plan);
  setOutput('withheld', withheldNames().join('\n'));
}

async function addBase(plan: ActionPlan, scratch: string): Promise<void> {
  const event = readEvent();
  if (event.name === 'pull_request_target') {
    throw new InvalidInput(
      "contract does not run on pull_request_target, which would give a pull request's code the repository's secrets. Use pull_request.",
    );
  }
  if (plan.errors.length > 0 || plan.reports.length > 0) return;
  const project = openProject(process.cwd(), plan.options.root);
  const { root, repo, isInGit } = project;
  if (!isInGit) throw new InvalidInput('The project is not in a git clone. Install git, then run actions/checkout.');
  plan.root = { path: root, inRepo: relative(repo, root) };
  const clone = new Clone(repo, getInput('token'));
  const keepsCredentials = await clone.keepsCredentials();
  if (keepsCredentials)
    info("The checkout left its token in git's configuration. Give actions/checkout `persist-credentials: false`.");
  const { commit, note } = await findBase(event, clone, plan.options.base);
  plan.options.base = commit;
  if (note) plan.notes.push(note);
  if (keepsCredentials) return;
  configureGit(clone.credentials());
  await fetchFiles(project, commit, plan.options.live === true, scratch);
}

/** A workflow may put a token in the whole job's environment, under any name. */
function withheldNames(): string[] {
  const tokens = [getInput('token'), getInput('job_token')].filter(Boolean);
  const holders = Object.entries(process.env).filter(([, value]) => tokens.some((token) => value?.includes(token)));
  return [...new Set([...WITHHELD, ...holders.map(([name]) => name)])];
}
