import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.js';
import { contractOf, findings, judged } from '../support/judge.js';

test.each([
  ['json', '', 'it is empty'],
  ['json', '\ufeff{}', 'byte order mark'],
  ['json', '{"a":[1,', 'cut off'],
  ['json', '{"a":"unfinished', 'cut off'],
  ['json', 'Loading...\n{}', 'starts with stray text'],
  ['json', '{}\nDone.', 'stray text follows'],
  ['json', '{"a":1,}', 'syntax'],
  ['json', '{"a":NaN}', 'syntax'],
  ['json', '{"a":{"k":1,"\\u006b":2}}', '$.a.k occurs twice'],
  ['jsonl', '{"a":1}\n{"a":\n1}\n', 'line 2'],
  ['jsonl', '\n', 'it is empty'],
  ['text', '\n', 'it is empty'],
])('%s: %j', async (format, candidate, cause) => {
  const found = await findings({ format, digests: ['$'] }, '{"a":1}', candidate);
  expect(found).toMatchObject([{ rule: 'format-broken', severity: 'fail', message: expect.stringContaining(cause) }]);
});

test('turning the rule off does not pass an output that nobody could read', async () => {
  expect(await judged({ rules: { 'format-broken': 'off' } }, {}, 'oops')).toEqual(['review format-broken $']);
});

test('an output that went silent is quoted as it was', async () => {
  const [base, candidate] = ['Use --new.\n', ''].map((stdout) => ({ name: 'stderr', stdout, exit: 0 }));
  const found = await judge({ workload: 'default', contract: contractOf({ format: 'text' }), base, candidate });
  expect(found.findings).toMatchObject([{ severity: 'fail', message: 'stderr is now empty.', before: 'Use --new.' }]);
});
