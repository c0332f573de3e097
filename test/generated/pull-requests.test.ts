import { expect, test } from 'vitest';
import { tryPullRequest } from '../../bench/pull-requests/try-pull-request.js';

test.each([0, 1, 2])('generated pull request %d passes once declared, and fails after one more loss', async (seed) => {
  const { steps, findings, error } = await tryPullRequest(seed);
  expect(error, [...steps, ...findings].join('\n')).toBeUndefined();
});
