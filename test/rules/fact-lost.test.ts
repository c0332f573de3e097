import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findings, judged } from '../support/judge.js';

const TEXT = { format: 'text', facts: ['$'] };
const brief = ({ severity, rule, span }) => (rule === 'fact-lost' ? `${severity} ${span}` : rule);
const onText = async (base, candidate, keys = {}, allow = []) =>
  (await findings({ ...TEXT, ...keys }, base, candidate, allow)).map(brief);

test.each([
  ['an id', 'Closed T-40 today', 'Closed a task today', 'T-40'],
  ['an id that only starts another', 'Closed T-4 and T-40', 'Closed T-40', 'T-4'],
  ['a rule name', 'warn no-unused-vars here', 'warn here', 'no-unused-vars'],
  ['a hash that is cut', 'at 3c9e51d27a404be1 now', 'at 3c9e51d now', '3c9e51d27a404be1'],
  ['a name cut with an ellipsis', 'job nightly_import_2 ran', 'job nightly_import_… ran', 'nightly_import_2'],
  ["a path's folders", 'Error in src/lib/a.ts', 'Error in a.ts', 'src/lib/a.ts'],
  ["a path's column", 'src/a.ts:3:15: bad', 'src/a.ts:3: bad', 'src/a.ts:3:15'],
  ["a path's position", 'src/a.ts(3,15): bad', 'src/a.ts: bad', 'src/a.ts(3,15)'],
  ['an address', 'See https://example.com/a?b=1.', 'See the manual.', 'https://example.com/a?b=1'],
  ['a mail address', 'From Ada <ada@example.com>', 'From Ada', 'ada@example.com'],
  ['a flag', 'Try --skip or --skip-hidden', 'Try --skip-hidden', '--skip'],
  ['a flag that was renamed', 'Try --skip first', 'Try --omit first', '--skip'],
  ['a version', 'kiln 1.10.1 is ready', 'kiln is ready', '1.10.1'],
  ['a date turned into words', 'Due 2030-03-14 10:00:00', 'Due tomorrow', '2030-03-14 10:00:00'],
  ['a date in another notation', 'Due 2030-03-14', 'Due 14/03/2030', '2030-03-14'],
  ['a count', '12 files, 3 errors', '12 files', '3 errors'],
  ['a count whose number stands elsewhere', '3 errors, 3 warnings', '3 warnings', '3 errors'],
  ['a labelled count', 'passed: 7 failed: 2', 'passed: 7', 'failed: 2'],
  ['a size in another unit', 'a  4096\nb  12', 'a  4.0K\nb  12', '4096'],
  ['a quoted name', 'unknown key "indnet" here', 'unknown key here', 'indnet'],
  ['a cell', 'oven   running\nmixer  stopped', 'oven   running\nmixer', 'stopped'],
  ['a status that gave way to the opposite sign', '[OK] Saved it', '✖ Saved it', 'OK'],
  ['a status whose sign was there before', '[OK] Saved it ✔', 'Saved it ✔', 'OK'],
  ['a value that gave way to a dash', '| oven | ada | hot |', '| oven | - | hot |', 'ada'],
  ['a path in quoted JSON', String.raw`Got "log": "Read\nsrc/a.ts now"`, 'Got "log": "Read it now"', 'src/a.ts'],
  ['an entry of a list', 'bin\nlib\nshare', 'bin\nshare', 'lib'],
])('loses %s', async (_, base, candidate, span) => {
  expect((await onText(base, candidate)).filter((found) => found !== 'text-removed')).toEqual([`fail ${span}`]);
});

test.each([
  ['reworded around its facts', 'Found 3 errors in src/a.ts.', 'src/a.ts: errors: 3'],
  ['counted in other words', 'Checked 12 files', 'Looked at 12 documents'],
  ['counted in words', 'There are 0 errors', 'There are no errors'],
  ['said once, not twice', 'T-1 is open\nClose T-1 soon', 'T-1 is open'],
  ['given more', 'a.ts at 3c9e51d, kiln v1.2.3', 'src/a.ts:4 at 3c9e51d27a40, kiln@1.2.3'],
  ['written with separators', 'Read 12345 rows in 12ms', 'Read 12,345 rows in 12 ms'],
  ['without its numbering', '1. Open it\n2. Close it', '- Open it\n- Close it'],
  ['marked with a sign in place of a word', '[OK] Saved a.ts', '✔ Saved a.ts'],
  ['marked with a dash for none', '| oven | None | hot |', '| oven | - | hot |'],
  ['without its information sign', 'ℹ   Location: docs/a.md', '  - docs/a.md'],
  ['quoted JSON with line breaks', String.raw`Got "log": "It is\nDone for now"`, 'Got "log": "It is over for now"'],
  ['prose alone', 'It is up-to-date and/or well-known, e.g. here.', 'It is current.'],
])('keeps the facts of a text that is %s', async (_, base, candidate) => {
  expect(await onText(base, candidate)).toEqual(['text-removed']);
});

test.each([
  ['Found 3 errors', '4 errors found'],
  ['kiln 1.2.3 is ready', 'kiln 1.3.0 is ready'],
  ['Wrote out/a.txt', 'Wrote out/b.txt'],
  ['at 3c9e51d: done', 'at b07f2a6: done'],
  ['State: open\nOwner: ada', 'State: in review\nOwner: ada'],
])('%j gives way to %j', async (base, candidate) => {
  expect(await onText(base, candidate)).toEqual(['value-changed']);
});

test('two counts change, and one takes the number that the other had', async () => {
  expect(await onText('3 errors in 2 files', '4 errors in 3 files')).toEqual(['value-changed']);
});

test('a volatile stretch holds no fact', async () => {
  const volatile = [{ pattern: String.raw`\d+ms` }];
  expect(await onText('3 files in 12ms', '3 files', { volatile })).toEqual(['text-removed']);
});

test('what a narrower promise reports is not reported again', async () => {
  const digests = [{ pattern: '[0-9a-f]{16}' }];
  expect(await onText('T-1 at 3c9e51d27a404be1', 'gone', { digests })).toEqual(['digest-changed', 'fail T-1']);
});

test('a fact must stay in the selected text', async () => {
  const keys = { format: 'markdown', facts: [{ section: 'Open' }] };
  const page = (open, done) => `# Open\n\nNow ${open}\n\n# Done\n\nThen ${done}\n`;
  expect(await judged(keys, page('T-1', 'T-2'), page('none', 'T-2 T-1'))).toEqual([
    'fail fact-lost {section: Open}',
    'review text-removed $',
  ]);
});

test('in JSON, the finding lies at the string', async () => {
  const base = { note: 'Made T-40 in 2 steps', other: 'T-40' };
  expect(await judged({ facts: ['$.note'] }, base, { ...base, note: 'Made it in 2 steps' })).toEqual([
    'fail fact-lost $.note',
  ]);
});

test('an entry waives the fact that it quotes, and no other', async () => {
  const allow = [{ rule: 'fact-lost', span: 'T-4' }];
  expect(await onText('Closed T-4 and T-40', 'Closed', {}, allow)).toEqual(['fail T-40', 'review T-4']);
});

test('adding to a text, or moving its lines, loses no fact', async () => {
  const word = fc.constantFrom(...'T-1 a.ts:3 --all 3 12 errors open 1.2.3 "x" id: | - 2030-03-14'.split(' '));
  const lines = fc.array(
    fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' ')),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(lines, lines, async (kept, added) => {
    const found = await onText(kept.join('\n'), [...added, ...kept.toReversed()].join('\n'));
    expect(found.filter((line) => line.startsWith('fail'))).toEqual([]);
  });
  await fc.assert(property, { seed: 15, numRuns: 200 });
});

test.each([
  ['Closed {id} today', 'Closed it today', ['fail fact-lost $']],
  ['T-40', 'done', ['fail fact-lost $']],
  ['Commit: 3c9e51d', 'Commit: latest', ['fail fact-lost $']],
  ['Encoding: utf8', 'Encoding: ascii', ['review value-changed $']],
])('a word in place of a value: %j to %j', async (base, candidate, expected) => {
  expect(await judged({ format: 'text', facts: ['$'] }, base, candidate)).toEqual(expected);
});

test('an entry may name stdout as its output', async () => {
  const allow = [{ rule: 'fact-lost', span: 'T-40', output: 'stdout' }];
  const [finding] = await findings({ format: 'text', facts: ['$'] }, 'Closed T-40', 'Closed', allow);
  expect(finding.migration).toBe('declared');
});

test.each([
  ['Created task T-99 in 7 ms', []],
  ['T-99 was added in 7 ms', ['review text-removed $']],
  ['Created task T-99', ['review text-removed $']],
  ['Created task in 7 ms', ['fail fact-lost $']],
])('a volatile id must stay, in any wording: %j', async (candidate, expected) => {
  const keys = { format: 'text', facts: ['$'], volatile: [{ pattern: 'task ([\\w-]+)' }, { pattern: '\\d+ ms' }] };
  expect(await judged(keys, 'Created task T-40 in 12 ms', candidate)).toEqual(expected);
});

test.each([
  [['$..*'], ['fail omission-undisclosed', 'fail T-2']],
  [[], ['fail T-1', 'fail T-2']],
])('the facts of an item go with it only if its own loss fails: require %j', async (require, expected) => {
  const base = [
    { id: 'a', text: 'Closed T-1 today' },
    { id: 'b', text: 'Closed T-2 today' },
  ];
  const found = await findings({ require, facts: ['$[*].text'] }, base, [{ id: 'b', text: 'Closed it today' }]);
  const failures = found.filter(({ severity }) => severity === 'fail').map(({ rule, span }) => `fail ${span ?? rule}`);
  expect(failures.sort()).toEqual(expected.sort());
});

test('the placeholder for any options is no fact, and an optional argument is one', async () => {
  const found = await onText('tool add [options] [name] adds a task', 'tool add --tag adds a task');
  expect(found.filter((line) => line.startsWith('fail'))).toEqual(['fail name']);
});
