import { expect, test } from 'vitest';
import { formatOf } from '../../src/formats/document.js';
import { collapse } from '../../src/judge/collapse.js';
import { judge } from '../../src/judge/judge.js';
import { contractOf, judged } from '../support/judge.js';
import { briefly } from '../support/project.js';

const rows = [
  { id: 'T-1', count: 3, done: true, owner: null, note: '', code: '007' },
  { id: 'T-2', count: 1.5, done: false, owner: 'ada', note: 'a, "b"', code: '12' },
  { id: 'T-3', count: 0, done: false, owner: null, note: 'Write the docs', code: '9' },
];
const print = (format, value) => (typeof value === 'string' ? value : formatOf({ format }).print(value, {}));

async function across([from, base], [to, candidate], keys = {}, ownKeys = keys) {
  const { findings } = await judge({
    workload: 'default',
    baseContract: contractOf({ format: from, require: ['$..*'], ...keys }),
    contract: contractOf({ format: to, require: to === 'text' ? [] : ['$..*'], ...ownKeys }),
    base: { stdout: print(from, base), exit: 0 },
    candidate: { stdout: print(to, candidate), exit: 0 },
  });
  return briefly({ cases: [], findings: collapse(findings) });
}

const without = (name, keeps = () => false) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([key, value]) => key !== name || keeps(value))));

test.each(['jsonl', 'toon', 'yaml', 'csv', 'tsv', 'table'])(
  'JSON and %s compare by value, both ways',
  async (other) => {
    for (const [from, to] of [
      ['json', other],
      [other, 'json'],
    ]) {
      expect(await across([from, rows], [to, rows])).toEqual([]);
      expect(await across([from, rows], [to, without('code')])).toEqual(['fail required-missing $[*].code']);
      expect(await across([from, rows], [to, rows.slice(1)])).toEqual(['fail omission-undisclosed $']);
      expect(await across([from, rows], [to, rows.with(0, { ...rows[0], count: 4 })])).toEqual([
        'review value-changed $[0].count',
      ]);
    }
  },
);

test.each([
  ['json', 'toon'],
  ['json', 'yaml'],
  ['csv', 'json'],
])('%s to %s may not drop a null', async (from, to) => {
  expect(await across([from, rows], [to, without('owner', Boolean)])).toEqual(['fail required-missing $[*].owner']);
});

test.each([
  ['a list in an envelope', { todos: rows }, rows, {}, []],
  ['the rest of the envelope', { total: 3, todos: rows }, rows, {}, ['fail required-missing $.total']],
  ['records that differ in keys', without('owner', Boolean), rows, {}, ['note content-added $[*].owner']],
  ['one record', { id: 1, tags: ['a'] }, [{ id: 1, tags: ['a'] }], {}, []],
  ['a list in a cell', [{ id: 1, tags: ['a'] }], [{ id: 1, tags: ['a'] }], {}, []],
  ['a typed promise', rows, rows, { require: [{ path: '$[0].count', equals: 3 }] }, []],
  [
    'a digest',
    rows,
    rows.with(0, { ...rows[0], code: '7' }),
    { digests: ['$[*].code'] },
    ['fail digest-changed $[0].code'],
  ],
  ['an emptied cell', rows, rows.with(0, { ...rows[0], count: null }), {}, ['fail required-emptied $[0].count']],
  ['a broken row', rows, 'id,count\nT-1\n', {}, ['fail format-broken $']],
])('JSON to CSV: %s', async (_, base, candidate, keys, expected) => {
  expect(await across(['json', base], ['csv', candidate], keys, {})).toEqual(expected);
});

test('a decoded string may change its format', async () => {
  const output = (format, value) => ['json', { text: print(format, value) }];
  const keys = ['json', 'toon'].map((format) => ({ decode: { '$.text': format } }));
  expect(await across(output('json', rows), output('toon', rows), ...keys)).toEqual([]);
  expect(await across(output('json', rows), output('toon', without('code')), ...keys)).toEqual([
    'fail required-missing $.text[*].code',
  ]);
  expect(await across(output('json', { rows }), output('csv', rows), keys[0], { decode: { '$.text': 'csv' } })).toEqual(
    [],
  );
  const asText = await across(
    output('json', { id: 'T-1', owner: 'ada' }),
    ['json', { text: 'Made T-1.' }],
    keys[0],
    {},
  );
  expect(asText.filter((line) => line.startsWith('fail'))).toEqual([
    'fail format-broken $.text',
    'fail fact-lost $.text.owner',
  ]);
});

test.each([
  ['T-40 (open): 1,200 tries. Fails on src/a.ts when it is empty.', []],
  ['T-4 (open): 1200 tries. Fails on src/a.ts when it is empty.', ['fail fact-lost $.id']],
  ['T-40 (open): 1200 tries. An empty src/a.ts breaks it.', ['review fact-lost $.title']],
  ['T-40: 1200 tries. Fails on an empty file.', ['fail fact-lost $.state', 'fail fact-lost $.title']],
  ['{"id":"T-40","state":"open","title":"Fails on src/a.ts when it is empty"}', ['fail required-missing $.tries']],
])('JSON to the free text %s', async (text, expected) => {
  const base = { id: 'T-40', state: 'open', tries: 1200, title: 'Fails on src/a.ts when it is empty' };
  expect(await across(['json', base], ['text', text])).toEqual(expected);
});

test.each([
  ['a\tx\t1\tnew\nb\ty\t2\tnew\n', ["note content-added $[*]['4']"]],
  ['a\tx\t8\nb\ty\t9\n', ["review value-changed $[*]['3']"]],
  ['a\t1\tx\nb\t2\ty\n', ["fail column-moved $[*]['2']", "fail column-moved $[*]['3']"]],
  ['a\tx\tnew\t1\nb\ty\tnew\t2\n', ["fail column-moved $[*]['3']", "note content-added $[*]['3 (new)']"]],
  ['a\t1\nb\t2\n', ["fail column-moved $[*]['3']", "fail required-missing $[*]['2']"]],
])('columns without a header are matched by content: %j', async (candidate, expected) => {
  const keys = { format: 'tsv', header: false, require: ['$..*'] };
  expect((await judged(keys, 'a\tx\t1\nb\ty\t2\n', candidate)).sort()).toEqual(expected);
});
