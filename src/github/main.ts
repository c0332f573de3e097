import { setFailed } from '@actions/core';
import { problemOf } from '../model/problem.js';
import { configureGit } from '../project/git.js';
import { plain } from '../render/visible.js';

/** The steps of action.yml. Each is a process of its own, so that the one that runs the target never holds a token. */
const STEPS = {
  prepare: async () => (await import('./prepare.js')).prepare(),
  check: async () => (await import('./check.js')).runPlan(),
  publish: async () => (await import('./publish.js')).publish(),
};

// In a `container:` job the checkout belongs to another user. The job runs its code anyway.
configureGit([['safe.directory', '*']]);

try {
  await STEPS[process.argv[2] as keyof typeof STEPS]();
} catch (error) {
  setFailed(plain(problemOf(error).message));
  process.exitCode = 2;
}
