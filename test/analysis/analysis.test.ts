import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explainCase } from '../../src/features/explain/explanation.js';
import { countTokens } from '../../src/measure/tokens.js';
import { withDefaults } from '../../src/model/contract.js';
import { describeChange, describeRedundancy } from '../../src/render/report/budget.js';
import { todos } from '../cli/explain/fixtures.js';

const print = (output) => (typeof output === 'string' ? output : JSON.stringify(output));
const tokens = (output) => countTokens(print(output), 'o200k_base');
const sum = (entries, key) => entries.reduce((total, entry) => total + entry[key], 0);

function explained(output, { base, all = true, ...keys } = {}) {
  const contract = withDefaults({ cli: ['tool'], format: typeof output === 'string' ? 'text' : 'json', ...keys });
  const snapshot = (side) => ({ stdout: print(side), exit: 0 });
  const input = { workload: 'default', contract, candidate: snapshot(output), base: base ? snapshot(base) : undefined };
  return explainCase('tool/default', input, all);
}

const LONG = 'A sentence that is long enough to count.';
const named = todos(4, ({ title }) => ({ name: title }));
const queued = todos(4, () => ({ queue: 'default' }));

describe('the tree', () => {
  const lines = fc.array(fc.constantFrom('# A', '## B', '### C', ' x  y', 'é😀', '', '```', LONG));
  const outputs = {
    json: fc
      .tuple(fc.jsonValue(), fc.nat(2))
      .map(([value, gap]) => JSON.stringify([value, { a: value, b: value }], null, gap)),
    jsonl: fc.array(fc.json()).map((records) => records.join('\r\n')),
    markdown: fc.tuple(lines, fc.constantFrom('\n', '\r\n')).map(([some, end]) => some.join(end)),
    text: lines.map((some) => some.join('\n')),
  };

  test.each(Object.entries(outputs))('of %s adds up to the total, and the changes to the difference', (format, texts) =>
    fc.assert(
      fc.asyncProperty(texts, texts, fc.boolean(), async (output, base, all) => {
        const { tree, growth } = await explained(output, { format, base, all });
        expect([tree[0].tokens, sum(tree, 'own')]).toEqual([tokens(output), tokens(output)]);
        expect(tree.filter(({ own }) => own < 0)).toEqual([]);
        if (base) expect(growth.change).toBe(tokens(output) - tokens(base));
      }),
      { seed: 5, numRuns: 60 },
    ),
  );

  test.each([
    ['json', '{"a b":[{"c":1},{"c":[2]}]}', ['$', "$['a b']", "$['a b'][*].c"]],
    ['jsonl', '{"a":1}\n\n{"a":2}\n', ['$', '$[*].a']],
    [
      'markdown',
      '# A\r\n\r\n## B\r\n\r\n```\r\n# code\r\n```\r\n# C\r\n',
      ['$', '{section: A}', '{section: B}', '{section: C}'],
    ],
    ['text', 'took 1 ms\ntook 25 ms\n  x\n', ['$', 'lines like "took # ms"', 'lines like "x"']],
  ])('names the parts of %s', async (format, output, paths) => {
    expect((await explained(output, { format })).tree.map(({ path }) => path)).toEqual(paths);
  });

  test('marks what the contract protects', async () => {
    const keys = { require: ['$.todos[*].id'], digests: ['$.hash'] };
    const { tree } = await explained({ todos: todos(2), hash: { of: 'x' } }, keys);
    expect(
      Object.fromEntries(tree.flatMap(({ path, protectedBy }) => (protectedBy ? [[path, protectedBy]] : []))),
    ).toEqual({
      '$.todos': 'require',
      '$.todos[*].id': 'require',
      '$.hash': 'digests',
      '$.hash.of': 'digests',
    });
  });
});

describe('growth', () => {
  test.each([
    ['more items', { todos: todos(9) }, { base: { todos: todos(2) } }, [/^\$\.todos \+\d+ \(2 to 9 items\)$/]],
    ['a first item', { todos: todos(3) }, { base: { todos: [] } }, [/^\$\.todos \+\d+ \(0 to 3 items\)$/]],
    [
      'a new member',
      { todos: named },
      { base: { todos: todos(3) } },
      [/^\$\.todos\[\*\]\.name \+\d+ \(new\)$/, /3 to 4 items/],
    ],
    ['indentation', JSON.stringify(named, null, 2), { format: 'json', base: named }, [/^\$ \+\d+ \(whitespace\)$/]],
    ['a volatile value', { at: LONG }, { base: { at: 'x' }, volatile: ['$.at'] }, []],
    [
      'a section',
      `# A\nx\n# B\n${LONG}\n`,
      { format: 'markdown', base: '# A\nx\n# B\ny\n' },
      [/^\{section: B\} \+\d+$/],
    ],
  ])('by %s', async (_, output, keys, expected) => {
    const { growth } = await explained(output, keys);
    expect(growth.paths.map(describeChange)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});

describe('redundancy', () => {
  test.each([
    ['$.b repeats $.a', { a: todos(2), b: todos(2) }, { a: todos(2) }],
    [
      '$.b.c repeats $.a',
      { b: { c: { x: LONG, y: 1 }, d: 1 }, a: { y: 1, x: LONG } },
      { b: { d: 1 }, a: { y: 1, x: LONG } },
    ],
    ['$.b equals $.a', { a: LONG, b: LONG, c: 1 }, { a: LONG, c: 1 }],
    ['$[*].name equals $[*].title', named, todos(4)],
    ['$[*].queue is the same in every item', queued, [queued[0], ...todos(4).slice(1)]],
    ['whitespace', 'a     b  \n\n\n\n  c\n```\nd    e\n```\n', 'a b\n\n  c\n```\nd    e\n```\n'],
    [`lines like "${LONG}" repeats itself`, `${LONG}\nb\n${LONG}\n`, `${LONG}\nb\n`],
  ])('%s saves what a recount says', async (description, output, trimmed) => {
    const { entries, saves } = (await explained(output)).redundancy;
    expect(entries.map(describeRedundancy)).toEqual([description]);
    expect([saves, entries[0].saves]).toEqual(Array(2).fill(tokens(output) - tokens(trimmed)));
  });

  test.each([
    ['short values', { a: 36, b: 36 }, {}],
    ['a member that only some items have', [...todos(3, () => ({ late: true })), { id: 'T-9' }], {}],
    ['volatile values', { a: LONG, b: LONG }, { volatile: ['$.b'] }],
    [
      'numbers that a double would round alike',
      '{"a":[123456789012345678901],"b":[123456789012345678902]}',
      { format: 'json' },
    ],
  ])('is not found in %s', async (_, output, keys) => {
    expect((await explained(output, keys)).redundancy).toMatchObject({ saves: 0, entries: [] });
  });

  test.each([
    ['require', { a: LONG, b: LONG }, { require: [{ path: '$.a', sameAs: '$.b' }] }],
    ['require', queued, { require: ['$..*'], base: queued }],
    ['digests', { a: [LONG], b: [LONG] }, { digests: ['$'] }],
    ['schema', queued, { schema: { items: { $ref: '#/$defs/item' }, $defs: { item: { required: ['queue'] } } } }],
    ['schema-violated', queued, { schema: { items: { anyOf: [{ required: ['queue'] }] } } }],
    ['required-emptied', { a: LONG, b: { c: LONG } }, { require: ['$.b'] }],
    ['key-removed', named, { rules: { 'key-removed': 'fail' } }],
    ['instructions', `# A\n${LONG}\n# B\n${LONG}\n`, { format: 'markdown', instructions: ['$'] }],
  ])('that %s protects is marked, and not counted', async (protectedBy, output, keys) => {
    expect((await explained(output, keys)).redundancy).toMatchObject({ saves: 0, entries: [{ protectedBy }] });
  });

  test.each([
    ['$.a repeats $.b.c', { a: [LONG], b: { c: [LONG] } }, { digests: ['$.b.c'] }],
    ['$[*].title equals $[*].name', named, { require: ['$[*].name'] }],
    ['$[*].name equals $[*].title', named, { require: ['$..*'], base: todos(4) }],
  ])('keeps the protected copy: %s', async (description, output, keys) => {
    const { entries } = (await explained(output, keys)).redundancy;
    expect(entries.map((entry) => [describeRedundancy(entry), entry.protectedBy])).toEqual([[description, undefined]]);
  });
});
