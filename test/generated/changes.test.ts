import { expect, test } from 'vitest';
import { tryChange } from '../../bench/changes/try-change.js';

test('generated changes get the verdict of their oracle', async () => {
  const outcomes = [];
  for (let seed = 0; seed < 1000; seed++) outcomes.push(await tryChange(seed));
  expect(outcomes.filter(({ error }) => error)).toEqual([]);
  expect(outcomes.filter(({ change }) => change.atLeast === 'fail').length).toBeGreaterThan(250);
  expect(outcomes.filter(({ change }) => change.atMost !== 'fail').length).toBeGreaterThan(400);
});
