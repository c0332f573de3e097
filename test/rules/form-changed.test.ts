import { expect, test } from 'vitest';
import { findings, judged } from '../support/judge.js';

const ALL = { forms: ['$..*'] };
const UUID = '3c9e51d2-7a40-4be1-9f63-0d82c5a7e914';
const said = async (...args) =>
  (await findings(...args)).map(({ rule, message }) => (rule === 'form-changed' ? message.slice(14, -1) : rule));

test.each([
  [UUID, '3c9e51d2', 'cut short'],
  [UUID, '3c9e…e914', 'cut short'],
  ['refs/heads/main', 'main', 'stripped of its folders'],
  ['v1.2.3', '1.2.3', 'cut short'],
  ['src/a.ts', '{workload}/src/a.ts', 'made an absolute path'],
  ['running', 'Running', 'changed in letter case'],
  ['in_progress', 'inProgress', 'spelled with other separators'],
  ['db.test', '"db.test"', 'quoted'],
  ['2030-03-14T09:26:53Z', '2030-03-14 09:26:53', 'given another notation of date'],
  ['Thu Mar 14 09:26:53 2030', '3 days ago', 'given another notation of date'],
  ['1234567', '1,234,567', 'given another notation of number or unit'],
  ['4096', '4.0K', 'given another notation of number or unit'],
  ['1500ms', '1.5s', 'given another notation of number or unit'],
  ['all is well here', '\u001b[32mall is well here\u001b[0m', 'given escape codes'],
  ['15.75', '15,75', 'given another notation of number or unit'],
  ['true', 'yes', 'given another notation of yes or no'],
  ['1.2.3', 'v1.2.3', 'given a prefix'],
  ['1.2.3', 'latest', 'a version, and is none any more'],
  [UUID, '17', 'a UUID, and is none any more'],
  ['the oven is warm', '[object Object]', 'replaced by a placeholder'],
  ['docs/my file.md', 'docs/my%20file.md', 'given another encoding'],
  ['salt & rye flour', 'salt &amp; rye flour', 'given another encoding'],
  ['Zoë', 'ZoÃ«', 'given another encoding'],
  ['aHVudGVyMg==', 'hunter2', 'given another encoding'],
  ['9007199254740993', '9007199254740992', 'rounded'],
  ['/home/ada/notes', '~/notes', 'stripped of its folders'],
  ['/srv/a.ts', 'file:///srv/a.ts', 'given a prefix'],
  ['key_abcd1234', 'key_********', 'masked'],
  ['running', 'R', 'shortened to a sign'],
  ['oven', 'big-oven', 'value-changed'],
  ['true', 'no', 'value-changed'],
  ['./src/a.ts', 'src/a.ts', 'value-changed'],
  ['running', 'stopped', 'value-changed'],
  ['1.2.3-beta', '1.2.3', 'value-changed'],
  ['1.2.10', '1.2.1', 'value-changed'],
  ['2030-03-14T09:26:53+01:00', '2031-12-01T19:00:00-05:00', 'value-changed'],
  ['900 kB', '1.4 MB', 'value-changed'],
  ['warm and ready to bake', 'Warm and…', 'value-changed'],
  [100, 10, 'value-changed'],
  [30, 30_000, 'value-changed'],
])('%j to %j: %s', async (before, after, expected) => {
  expect(await said(ALL, { a: before }, { a: after })).toEqual([expected]);
});

const column = (values) => values.map((size, id) => ({ id, size }));

test.each([
  [[1.5, 20], [1500, 20_000], 'multiplied by 1000, like its neighbours'],
  [[5000, 123_456], [5, 121], 'divided by 1024, like its neighbours'],
  [[3, 5, 0], [9, 15, 0], 'multiplied by 3, like its neighbours'],
  [[3, 5, 7], [6, 10, 7], 'value-changed'],
  [[1, 1], [2, 2], 'value-changed'],
  [['in progress', 'in progress'], ['In Progress', 'In Progress'], 'changed in letter case'],
  [['door sticks', 'lid leaks'], ['Door sticks', 'Lid leaks'], 'value-changed'],
])('the column %j to %j: %s', async (before, after, expected) => {
  expect(await said(ALL, column(before), column(after))).toEqual([expected]);
});

test.each([
  ['2030-03-14T09:26:53', '2030-03-15T10:00:00', []],
  ['2030-03-14T09:26:53', '2030-03-15T10:00:00+00:00', ['given another notation of date']],
  ['2030-03-14T09:26:53', 'just now', ['given another notation of date']],
  ['1899710813', '1899710899000', ['given another notation of date']],
  [UUID, 'b07f2a68', ['cut short']],
  ['950ms', '1.2s', []],
  ['3 days ago', 'just now', []],
  ['tmpAbc', 'tmpabc', []],
])('a volatile %j to %j', async (before, after, expected) => {
  expect(await said({ ...ALL, volatile: ['$.a'] }, { a: before }, { a: after })).toEqual(expected);
  const volatile = [{ pattern: `At: (${before.replace(/\w/g, '\\w')})` }];
  const inText = await said({ format: 'text', forms: ['$'], volatile }, `At: ${before}\nok`, `At: ${after}\nok`);
  expect(inText.filter((found) => found !== 'text-removed')).toEqual(expected);
});

test.each([
  ['db.test\n', '"db.test"\n', ['quoted']],
  ['db.test\n', 'db.test', []],
  ['a ok\nb ok', 'a \u001b[32mok\u001b[0m\nb ok', ['given escape codes', 'text-removed']],
  ['main\n', 'A new version is out\nmain\n', ['printed alone, and now has other text around it', 'content-added']],
  ['1.4.0\n', 'kiln 1.4.0\n', ['alone on its line, and now has other text there']],
  ['rye\nsalt\n', 'rye salt\n', ['alone on its line, and now has other text there', 'text-removed']],
  ['rye\nsalt\n', 'rye 3\nsalt 4\n', ['text-removed']],
  ['main\n', 'main\nnext\n', ['content-added']],
  ['a.ts\0b.ts\0', 'a.ts\nb.ts\n', ['stripped of its NUL separators', 'content-added']],
  ['src/a.ts\nsrc/b.ts', '/srv/src/a.ts\n/srv/src/b.ts', ['made an absolute path']],
  ['3c9e51d a.ts\nb07f2a6 b.ts', 'a.ts 3c9e51d\nb.ts b07f2a6', ['moved to another place in its line']],
  ['a.ts 1500\nb.ts 2500', 'a.ts 1,500\nb.ts 2,500', ['given another notation of number or unit']],
  ['Read 1500 rows\nKept 2500 rows', 'Read 1,500 rows\nKept 2,500 rows', ['text-removed']],
  ['a  2\nb  35', 'a  2048\nb  35840', ['multiplied by 1024, like its neighbours']],
])('the text %j to %j', async (base, candidate, expected) => {
  expect(await said({ format: 'text', forms: ['$'], facts: ['$'] }, base, candidate)).toEqual(expected);
});

const named = (...ids) => ids.map((id) => ({ id, done: true }));

test.each([
  ['cut', named(UUID, 'b07f2a68-15cd'), named('3c9e51d2', 'b07f2a68'), ['fail form-changed $[*].id']],
  ['recased', ['oven', 'mixer'], ['OVEN', 'MIXER'], ['fail form-changed $[*]']],
  ['retyped', named(1, 2), named('1', '2'), ['fail required-retyped $[*].id']],
  ['replaced', named('T-1', 'T-2'), named('T-1', 'T-4'), ['fail omission-undisclosed $', 'note content-added $']],
])('items whose names were %s', async (_, base, candidate, expected) => {
  expect(await judged({ ...ALL, require: ['$..*'] }, base, candidate)).toEqual(expected);
});

test('without a form to keep, an item with a shorter name is another item', async () => {
  expect(await judged({ require: ['$..*'] }, named('T-2', 'T-100'), named('T-2', 'T-1'))).toEqual([
    'fail omission-undisclosed $',
    'note content-added $',
  ]);
});

test('only selected values have a form, and a digest is left to its own rule', async () => {
  const keys = { forms: ['$.a', '$.c'], digests: ['$.c'] };
  expect(await judged(keys, { a: 'on', b: 'on', c: UUID }, { a: 'ON', b: 'ON', c: '3c9e' })).toEqual([
    'fail digest-changed $.c',
    'fail form-changed $.a',
    'review value-changed $.b',
  ]);
});

test('an entry waives the change at its path', async () => {
  const allow = [{ rule: 'form-changed', path: '$.a' }];
  expect(await judged(ALL, { a: 'on', b: 'on' }, { a: 'ON', b: 'ON' }, allow)).toEqual([
    'fail form-changed $.b',
    'review form-changed $.a',
  ]);
});

test.each([
  [12, '12', 'quoted'],
  [4096, '4.0K', 'given another notation of number or unit'],
  [1700000000, '2023-11-14T22:13:20Z', 'given another notation of date'],
  [1700000000, 1700000000000, 'given another notation of date'],
])('the number %j as %j', async (before, after, how) => {
  expect(await said(ALL, { v: before }, { v: after })).toEqual([how]);
});

test('a volatile duration stays one', async () => {
  const keys = { ...ALL, volatile: ['$.v'] };
  expect(await said(keys, { v: '900ms' }, { v: 'fast' })).toEqual(['a duration, and is none any more']);
});
