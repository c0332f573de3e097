import { expect, test } from 'vitest';
import { tryChange } from '../../bench/changes/try-change.js';

test('generated changes get the verdict of their oracle', async () => {
  const outcomes = [];
  // In the last two, items that are nearly alike trade their digests.
  for (const seed of [...Array(1000).keys(), 62_627, 63_549]) outcomes.push(await tryChange(seed));
  expect(outcomes.filter(({ error }) => error)).toEqual([]);
  expect(outcomes.filter(({ change }) => change.atLeast === 'fail').length).toBeGreaterThan(250);
  expect(outcomes.filter(({ change }) => change.atMost !== 'fail').length).toBeGreaterThan(400);
});
