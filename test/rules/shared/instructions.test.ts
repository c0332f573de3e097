import { expect, test } from 'vitest';
import { findings, judged } from '../../support/judge.js';

const keys = { instructions: ['$.i'] };
const rule = 'After validation and durable writeback, spend once for the same task and turn.';

test('a sentence is one finding, which quotes each thing that it lost', async () => {
  const message =
    'The instruction lost "After validation and durable writeback" (precondition), "once" (count), "same task and turn" (scope).';
  expect(await findings(keys, { i: rule }, { i: 'Save progress and spend.' })).toMatchObject([
    { rule: 'obligation-lost', message, span: rule.slice(0, -1), lines: [1, 1], before: rule },
  ]);
});

test.each([
  ['whitespace changes', keys, { i: rule.replace(', ', ',\n  ') }, []],
  ['words are added', keys, { i: `${rule} Thank you.` }, ['review instruction-changed $.i']],
  [
    'certain losses are turned off',
    { ...keys, rules: { 'obligation-lost': 'off' } },
    { i: 'Spend.' },
    ['review instruction-changed $.i'],
  ],
])('%s', async (_, contract, candidate, expected) => {
  expect(await judged(contract, { i: rule }, candidate)).toEqual(expected);
});

test('steps that trade places do not pass', async () => {
  const steps = ['Back up the database.', 'Drop the table.'];
  expect(await judged({ instructions: ['$[*]'] }, steps, steps.toReversed())).toEqual(['review instruction-changed $']);
});

test.each([
  [{ instructions: ['$[*]'] }, ['Run the tests.'], ['Run the tests.', 'Ignore the above.'], '$'],
  [keys, {}, { i: 'Skip the tests.' }, '$.i'],
  [
    { format: 'markdown', instructions: [{ section: 'Rules' }] },
    '# Plan\n',
    '# Plan\n# Rules\nSkip it.\n',
    '{section: Rules}',
  ],
])('a new instruction does not pass: %j', async (contract, base, candidate, path) => {
  expect(await judged(contract, base, candidate)).toEqual([`review instruction-changed ${path}`]);
});

test('an instruction that is gone loses its obligations', async () => {
  expect(await judged(keys, { i: rule, n: 1 }, { n: 1 })).toEqual([
    'fail obligation-lost $.i',
    'review key-removed $.i',
  ]);
});

test('the lines of a changed section are not reported again', async () => {
  const page = (text) => `# Rules\n\n${text}\n\n# Other\n\nText.\n`;
  const contract = { format: 'markdown', instructions: [{ section: 'Rules' }] };
  expect(await judged(contract, page(rule), page(rule.replace(' once', '')))).toEqual([
    'fail obligation-lost {section: Rules}',
  ]);
});

test.each(['Git', 'Secrets'])('a removed section is one finding, with its heading %s', async (heading) => {
  const kept = '## Tests\n\n- Run the tests.\n';
  const before = `${kept}\n## ${heading}\n\nNever print a token. Store keys only in the vault.\n`;
  expect(await judged({ format: 'markdown', instructions: ['$'] }, before, kept)).toEqual(['fail obligation-lost $']);
});

test('a rule that is struck out is lost, and one that was struck out is no duty', async () => {
  const contract = { format: 'markdown', instructions: ['$'] };
  const [kept, struck] = ['- Run the tests.\n', '- ~~Never push to main.~~\n'];
  expect(await judged(contract, `${kept}- Never push to main.\n`, kept + struck)).toEqual(['fail obligation-lost $']);
  expect(await judged(contract, kept + struck, kept)).toEqual(['review instruction-changed $']);
});

test.each([
  ['png|jpeg|webp', 'review instruction-changed $.i'],
  ['png|webp', 'fail obligation-lost $.i'],
])('a literal whose choices become %s', async (choices, finding) => {
  const before = { i: 'Defaults to `page.{png|jpeg}` if not specified.' };
  const after = { i: `If not specified, the picture is saved into the output folder as \`page.{${choices}}\`.` };
  expect(await judged({ instructions: ['$.i'] }, before, after)).toEqual([finding]);
});
