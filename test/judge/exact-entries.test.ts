import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { exactMigration } from '../../src/features/migrate/migration.js';
import { judge } from '../../src/judge/judge.js';
import { withEntries } from '../../src/judge/waivers/entries.js';
import { contractOf, judged } from '../support/judge.js';

const captureOf = (output) => ({ stdout: typeof output === 'string' ? output : JSON.stringify(output), exit: 0 });

/** The entries that `migrate` writes, as they are read back from its file. */
async function entriesFor(keys, base, candidate) {
  const input = {
    workload: 'default',
    contract: contractOf(keys),
    base: captureOf(base),
    candidate: captureOf(candidate),
  };
  const { findings, outputs } = await judge(input);
  const failures = withEntries(
    findings.filter(({ severity }) => severity === 'fail'),
    outputs,
  );
  const { text } = exactMigration(
    failures.map((finding) => ({ subject: 'tool/default', finding })),
    { reason: 'Intended.' },
  );
  return parse(text).allow;
}

const failing = async (...args) => (await judged(...args)).flatMap((line) => /^fail (\S+)/.exec(line)?.[1] ?? []);
const tools = (members) => Object.entries(members).map(([name, rest]) => ({ name, ...rest }));
const schemas = (...inputs) => tools(Object.fromEntries(inputs.map((input, index) => [`tool${index}`, { input }])));
const modes = (...values) => ({ properties: { mode: { enum: values } } });
const text = (keys) => ({ format: 'text', ...keys });
const rules = (keys) => ({ format: 'markdown', instructions: ['$'], ...keys });
const sized = (a, b) => tools({ a: { text: 'x'.repeat(a) }, b: { text: 'x'.repeat(b) } });
const each = { budget: { growth: 'off', each: { '$[*]': { bytes: 40 } } } };
const [DAY, AGO] = ['2024-03-01T10:00:00Z', '3 days ago'];

// What is lost next, the rule that must fail for it, the contract, and the output before, after, and after that.
test.each([
  [
    'another item',
    'omission-undisclosed',
    { require: ['$[*].name'] },
    tools({ a: {}, b: {}, c: {} }),
    tools({ b: {}, c: {} }),
    tools({ c: {} }),
  ],
  [
    'an item further down',
    'omission-undisclosed',
    { require: ['$[*].deps[*]'] },
    tools({ a: { deps: [1, 2] }, b: { deps: [3] } }),
    tools({ a: { deps: [1, 2] } }),
    tools({ a: { deps: [1] } }),
  ],
  [
    'the key of another item',
    'required-missing',
    { require: ['$..*'] },
    tools({ a: { n: 1 }, b: { n: 2 } }),
    tools({ a: {}, b: { n: 2 } }),
    tools({ a: {}, b: {} }),
  ],
  ['the type once more', 'required-retyped', { require: ['$.n'] }, { n: 1 }, { n: '1' }, { n: true }],
  ['the digest once more', 'digest-changed', { digests: ['$.sha'] }, { sha: 'a' }, { sha: 'b' }, { sha: 'c' }],
  [
    'another digest in a text',
    'digest-changed',
    text({ digests: [{ pattern: 'sum (\\w+)' }] }),
    'a sum 11\nb sum 22\n',
    'a sum 33\nb sum 22\n',
    'a sum 33\nb sum 33\n',
  ],
  [
    'another member of a schema',
    'schema-violated',
    { schema: { required: ['a', 'b'] } },
    { a: 1, b: 1, c: 1 },
    { b: 1, c: 1 },
    { c: 1 },
  ],
  [
    'another fact',
    'fact-lost',
    text({ facts: ['$'] }),
    'See src/a.ts and src/b.ts now.',
    'See src/b.ts now.',
    'See now.',
  ],
  [
    'a flag in the other case',
    'fact-lost',
    text({ facts: ['$'] }),
    'Pass -v or -V here.',
    'Pass -V here.',
    'Pass here.',
  ],
  [
    "another item's form",
    'form-changed',
    { forms: ['$..*'] },
    tools({ a: { at: DAY }, b: { at: DAY } }),
    tools({ a: { at: AGO }, b: { at: DAY } }),
    tools({ a: { at: AGO }, b: { at: AGO } }),
  ],
  [
    'the form in another way',
    'form-changed',
    { forms: ['$..*'] },
    { file: 'src/main.ts' },
    { file: 'SRC/MAIN.TS' },
    { file: 'main.ts' },
  ],
  [
    'another form in a text',
    'form-changed',
    text({ forms: ['$'] }),
    'src/a.ts 1200\nsrc/b.ts 3400\n',
    'src/a.ts 1,200\nsrc/b.ts 3400\n',
    'src/a.ts 1,200\nsrc/b.ts 3,400\n',
  ],
  ['the order of other items', 'order-broken', { ordered: ['$'] }, [1, 2, 3, 4], [2, 1, 3, 4], [2, 1, 4, 3]],
  [
    'the order of other lines',
    'order-broken',
    text({ ordered: ['$'] }),
    'a\nb\nc\nd\n',
    'b\na\nc\nd\n',
    'b\na\nd\nc\n',
  ],
  [
    'the same column once more',
    'column-moved',
    { format: 'csv', require: ['$[*].a'] },
    'a,b,c\n1,2,3\n',
    'b,a,c\n2,1,3\n',
    'b,c,a\n2,3,1\n',
  ],
  [
    'silence in another item',
    'unexpected-content',
    { require: [{ path: '$[*].debug', absent: true }] },
    tools({ a: {}, b: {} }),
    tools({ a: { debug: 1 }, b: {} }),
    tools({ a: { debug: 1 }, b: { debug: 1 } }),
  ],
  [
    'silence once more',
    'unexpected-content',
    text({ require: [{ path: '$', absent: true }] }),
    '',
    'A notice.\n',
    'A notice.\nA warning.\n',
  ],
  [
    'another enum value',
    'input-narrowed',
    { inputSchemas: ['$[*].input'] },
    schemas(modes('a', 'b', 'c')),
    schemas(modes('b', 'c')),
    schemas(modes('c')),
  ],
  [
    "another tool's enum value",
    'input-narrowed',
    { inputSchemas: ['$[*].input'] },
    schemas(modes('a', 'b'), modes('a', 'b')),
    schemas(modes('b'), modes('a', 'b')),
    schemas(modes('b'), modes('b')),
  ],
  [
    'another optional argument',
    'input-narrowed',
    { inputSchemas: ['$'] },
    { properties: { a: {}, b: {} } },
    { properties: { a: {}, b: {} }, required: ['a'] },
    { properties: { a: {}, b: {} }, required: ['a', 'b'] },
  ],
  [
    'more of a range',
    'input-narrowed',
    { inputSchemas: ['$'] },
    { type: 'number', maximum: 9 },
    { type: 'number', maximum: 5 },
    { type: 'number', maximum: 2 },
  ],
  ["another item's room", 'budget-each', each, sized(1, 1), sized(50, 1), sized(50, 50)],
  ['the room that only another item got', 'budget-each', each, sized(1, 1), sized(90, 30), sized(90, 60)],
  ['more of a sentence', 'obligation-lost', rules(), 'If it passes, spend once.', 'If it passes, spend.', 'Spend.'],
  [
    'the rest of a sentence',
    'obligation-lost',
    rules(),
    'Spend once.\n\nAlways sign the log.',
    'Spend.\n\nAlways sign the log.',
    'Always sign the log.',
  ],
  [
    "another sentence's like words",
    'obligation-lost',
    rules(),
    'Never retry more than once.\n\nSpend once.',
    'Spend once.',
    'Spend.',
  ],
])('what migrate writes does not waive %s', async (_, rule, keys, base, declared, next) => {
  const allow = await entriesFor(keys, base, declared);
  expect(allow.map((entry) => entry.rule)).toContain(rule);
  expect(await failing(keys, base, declared, allow)).toEqual([]);
  expect(await failing(keys, base, next, allow)).toEqual([rule]);
});

test('one change in every item takes one entry, which holds for an item that is added', async () => {
  const keys = { forms: ['$..*'] };
  const [base, declared] = [DAY, AGO].map((at) => tools({ a: { at }, b: { at } }));
  const allow = await entriesFor(keys, base, declared);
  expect(allow).toEqual([{ rule: 'form-changed', path: '$[*].at', became: 'given another notation of date' }]);
  expect(await failing(keys, base, [...declared, { name: 'c', at: AGO }], allow)).toEqual([]);
});

test.each([
  ['an item', [{ id: 1, owner: 'a' }], ['omission-undisclosed']],
  [
    'a value',
    [
      { id: 1, owner: 'a' },
      { id: 2, owner: null },
    ],
    ['required-emptied'],
  ],
  [
    'nothing',
    [
      { id: 2, owner: 'b' },
      { id: 1, owner: 'a' },
    ],
    [],
  ],
])("a list that loses %s as it moves answers to the baseline's promises", async (_, tasks, expected) => {
  const migration = { id: 'm', file: 'm.yaml' };
  const { findings } = await judge({
    workload: 'default',
    baseContract: contractOf({ require: ['$.todos[*].owner'] }),
    contract: contractOf(),
    base: captureOf({
      todos: [
        { id: 1, owner: 'a' },
        { id: 2, owner: 'b' },
      ],
    }),
    candidate: captureOf({ tasks }),
    waivers: [{ migration, entry: { rule: 'required-missing', path: '$.todos', movedTo: '$.tasks' } }],
  });
  expect(findings.filter(({ severity }) => severity === 'fail').map(({ rule }) => rule)).toEqual(expected);
});

test('a renamed key takes one entry, which does not waive a later loss at the new place', async () => {
  const keys = { require: ['$..*'], instructions: ['$.help'] };
  const help = 'Never push to main. Always sign the log.';
  const allow = await entriesFor(keys, { help }, { guide: help });
  expect(allow).toEqual([{ rule: 'required-missing', path: '$.help', movedTo: '$.guide' }]);
  expect(await failing(keys, { help }, { guide: help }, allow)).toEqual([]);
  expect(await failing(keys, { help }, { guide: 'Always sign the log.' }, allow)).toEqual(['obligation-lost']);
});
