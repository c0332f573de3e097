import { expect, test } from 'vitest';
import { findings, judged } from '../support/judge.js';

const keys = { instructions: ['$.i'] };

test.each([
  ['Read `docs/oven.md` first.', 'Read `manuals/oven.md` first.', 'review literal-replaced $.i'],
  ['Write each line in 15 words.', 'Write each line in 16 words.', 'review literal-replaced $.i'],
  ['Run `ship --dry-run`.', 'Run `ship`.', 'fail obligation-lost $.i'],
  ['Retry at most 3 times.', 'Retry at most 5 times.', 'fail obligation-lost $.i'],
])('%j to %j', async (before, after, expected) => {
  expect(await judged(keys, { i: before }, { i: after })).toEqual([expected]);
});

test('one swap in many places is one finding, and a loss hides neither it nor the other edits', async () => {
  const before = 'Read `v1/a.md`.\nCite `v1/b.md`.\nNever share the code.\nSweep the floor.\nGreet them.';
  const after = 'Read `v2/a.md`.\nCite `v2/b.md`.\nSweep the floor.\nGreet them warmly.';
  const found = await findings(keys, { i: before }, { i: after });
  expect(found.toSorted((a, b) => a.rule.localeCompare(b.rule))).toMatchObject([
    { rule: 'instruction-changed', before: 'Greet them.', after: 'Greet them warmly.' },
    { rule: 'literal-replaced', span: 'v1/a.md', count: 2 },
    { rule: 'obligation-lost', span: 'Never share the code', lines: [3, 3] },
  ]);
});
