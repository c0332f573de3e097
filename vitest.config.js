import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These change a module or the environment, or leave a large heap, so each file gets a new worker. */
const ISOLATED = [
  'test/{github,library}/**/*.test.ts',
  'test/cli/limits/*.test.ts',
  'test/features/accept/accept.test.ts',
];
/** Starting a program costs more the larger the heap, so these share no worker with the unit tests. */
const CLI = ['test/{cli,docs,generated}/**/*.test.ts'];

const project = (name, test) => ({ extends: true, test: { name, ...test } });

export default defineConfig({
  test: {
    // Tests wait for real processes, so there is room for one more file than there are cores.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      project('apart', { include: ISOLATED }),
      project('cli', { include: CLI, exclude: ISOLATED, isolate: false }),
      project('unit', { include: ['test/**/*.test.{js,ts}'], exclude: [...ISOLATED, ...CLI], isolate: false }),
    ],
  },
});
