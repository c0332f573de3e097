import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodesOf, sizeTree } from '../../src/analysis/size-tree.js';
import { formatOf, outlineOf, parseDocument } from '../../src/formats/document.js';
import { printJson } from '../../src/model/value.js';
import { judged } from '../support/judge.js';

const read = (format, text, options = {}) => parseDocument(text, { format, ...options });

const DOCUMENTS = [
  ['yaml', 'a: 1\nb: [x, ~, "1"]\n', { a: 1, b: ['x', null, '1'] }],
  ['yaml', 'a: 1\n---\na: 2\n', [{ a: 1 }, { a: 2 }]],
  ['yaml', 'a: &x {n: 1}\nb: {<<: *x, m: 2}\nc: !Ref d\n', { a: { n: 1 }, b: { m: 2, n: 1 }, c: { '!Ref': 'd' } }],
  [
    'toon',
    'rows[2]{id,n}:\n  1,a\n  2,null\n',
    {
      rows: [
        { id: 1, n: 'a' },
        { id: 2, n: null },
      ],
    },
  ],
  ['csv', 'a,b\r\n,"x, ""y""\nz"\r\n', [{ a: '', b: 'x, "y"\nz' }]],
  ['csv', 'a;a\n1;2\n', [{ a: '1', 'a (2)': '2' }], { delimiter: ';' }],
  ['tsv', '"a\tb\n', [{ 1: '"a', 2: 'b' }], { header: false }],
  ['keyvalue', '# A comment.\na=b=c\nd=\n', { a: 'b=c', d: '' }],
  ['keyvalue', 'Note: one\n two\n# of files: 3\n', { Note: 'one\n two', '# of files': '3' }],
  [
    'xml',
    '<a n="1"><b>x &amp; y</b><c/><b><![CDATA[<]]></b></a>',
    { a: { '@n': '1', b: [{ '#text': 'x & y' }, { '#text': '<' }], c: [{}] } },
  ],
  [
    'help',
    'Usage: jar [-q]\n\nOptions:\n  -l, --level <n>  How hard.\n\nSee the manual.\n',
    {
      usage: 'jar [-q]',
      commands: {},
      flags: { '-l': '<n> How hard.', '--level': '<n> How hard.', '-q': '' },
      text: 'See the manual.',
    },
  ],
];

test.each(DOCUMENTS)('%s reads %j', (format, text, value, options) => {
  expect(read(format, text, options).json.plain).toEqual(value);
});

test.each(DOCUMENTS)('no character of %s %j is counted twice', (format, text, _, options) => {
  for (const { size, children } of nodesOf(sizeTree(text, outlineOf(read(format, text, options)), 'chars', { format })))
    expect([...children.values()].reduce((sum, child) => sum + child.size, 0)).toBeLessThanOrEqual(size);
});

test.each([
  ['yaml', 'a: 1\na: 2\n', 'the key a occurs twice (line 2)'],
  ['yaml', 'a: 1\nb: *x\n', 'the alias *x has no anchor before it (line 2)'],
  ['toon', 'a: 1\nrows[3]: 1,2\n', /expected 3 .* \(line 2\)/],
  ['csv', 'a,b\n1,2\n3\n', 'a row has 1 cell, but the header has 2 (line 3)'],
  ['csv', 'a,b\n1,"2\n', 'a quoted cell is not closed (line 2)'],
  ['table', '| a | b |\n| 1 | 2 |\nDone.\n', 'a line stands outside the borders (line 3)'],
  ['keyvalue', 'a=1\nDone.\n', 'a line has no key with "=" after it (line 2)'],
  ['xml', '<a>\n<b></a>', 'unexpected close tag (line 2)'],
  ['xml', '<!DOCTYPE a [<!ENTITY x "xx">]>\n<a>&x;</a>', 'it uses an entity, and none is expanded from a DTD (line 2)'],
  ['help', 'No such command.\n', 'it has no usage line, and lists no flag or command (line 1)'],
])('%s refuses %j', (format, text, cause) => {
  expect(read(format, text).broken).toMatch(cause);
});

const indented = Array.from({ length: 600 }, (_, depth) => `${'  '.repeat(depth)}a:\n`).join('');
const doubling = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]\n`).join('');

test.each([
  ['yaml', 'nested more than 512', indented],
  ['toon', 'nested more than 512', indented],
  ['xml', 'nested more than 512', '<a>'.repeat(600)],
  ['yaml', 'aliases of the YAML stand for more than', `k0: &k0 ${'x'.repeat(1000)}\n${doubling}`],
])('%s stops at: %s', (format, message, text) => {
  expect(() => read(format, text)).toThrow(message);
});

test.each(['yaml', 'toon'])('%s prints any value so that it reads back, with every digit', (format) => {
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (inner) => {
    const { exact } = read(
      'json',
      `{"long":12345678901234567891,"a":${JSON.stringify(inner)},"z":0.12345678901234567891}`,
    ).json;
    expect(printJson(read(format, formatOf({ format }).print(exact, {})).json.exact)).toBe(printJson(exact));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a YAML string that lost the quotes that older readers need is for review', async () => {
  expect(await judged({ format: 'yaml' }, "a: 'no'\nb: 'x'\n", 'a: no\nb: x\n')).toEqual(['review type-changed $.a']);
});
