import { expect, test } from 'vitest';
import { judged } from '../../support/judge.js';

const words = (count) => ({ text: 'word '.repeat(count) });
const quiet = { 'value-changed': 'off' };
test.each([
  ['growth within the number', { growth: { percent: 1, tokens: 16 } }, 10, 26, []],
  ['growth past the number', { growth: { percent: 1, tokens: 16 } }, 10, 27, ['fail budget-growth $']],
  ['growth within the percentage', { growth: { percent: 1, tokens: 16 } }, 5000, 5050, []],
  ['a percentage alone applies to tokens', { growth: { percent: 1 } }, 5000, 5060, ['fail budget-growth $']],
  ['growth of a metric that is not named', { growth: { lines: 0 } }, 10, 500, []],
  ['at the maximum', { growth: 'off', max: { chars: 61 } }, 10, 10, []],
  [
    'past the maximum, unchanged',
    { growth: 'off', max: { chars: { default: 60 } } },
    10,
    10,
    ['fail budget-exceeded $'],
  ],
  ['past the hard limit', { growth: 'off', hard: { bytes: 60, source: 'The host.' } }, 10, 10, ['fail hard-limit $']],
])('%s', async (_, budget, before, after, expected) => {
  expect(await judged({ budget, rules: quiet }, words(before), words(after))).toEqual(expected);
});

test('growth leaves volatile values out, and the maximum counts them', async () => {
  const keys = { volatile: ['$.text', '$.deep'], budget: { growth: { bytes: 0 }, max: { bytes: 100 } } };
  expect(await judged(keys, { ...words(1), deep: [[]] }, { ...words(100), deep: [[1, { a: [2] }]] })).toEqual([
    'fail budget-exceeded $',
  ]);
});

test('compactChars is skipped for text', async () => {
  expect(await judged({ format: 'text', budget: { max: { compactChars: 1 } } }, 'some text', 'some text')).toEqual([]);
});
