import { expect, test } from 'vitest';
import { detectReading } from '../../src/formats/detect.js';

test.each([
  ['name: a\nports:\n- 80\n', { format: 'yaml' }],
  ['rows[1]{id}:\n  1\n', { format: 'toon' }],
  ['id;n\nT-1;2\n', { format: 'csv', delimiter: ';' }],
  ['7\t4\ta.ts\n1\t2\tb.ts\n', { format: 'tsv', header: false }],
  ['NAME  STATE\noven  on\n', { format: 'table' }],
  ['a=1\nb=2\n', { format: 'keyvalue', delimiter: '=' }],
  ['<a><b/></a>', { format: 'xml' }],
  ['Usage: jar\n\n  --all  All of them.\n', { format: 'help' }],
  ['{"content":[{"text":"{\\"a\\":1}"}]}', { format: 'json', decode: { '$.content[*].text': 'json' } }],
  ['# Title\nWords.\n', { format: 'markdown' }],
])('%j is %j', (text, reading) => {
  expect(detectReading([text])).toEqual(reading);
});

test.each([
  'Well, no\nYes, maybe\n',
  'NO SUCH FILE\ntry another one\n',
  'error: no jar\nnote: add one\nhint: see the list\n',
  'QUERY PLAN\n|--SCAN a\n`--SCAN b\n',
  '::error title=a,file=b,line=4::No.\n::error title=c,file=d,line=5::Yes.\n',
  '<rules>Be brief.</rules>',
  '[2024-01-01] ok\n',
  'Packages:\n\nNAME  STATE\noven  on\n',
  'ok 1\n# tests 1\n# pass 1\n',
  'a:\n  b: 1 # Never change this.\n',
  Array.from({ length: 600 }, (_, depth) => `${' '.repeat(depth)}a:\n`).join(''),
])('what is not surely a format is text: %#', (text) => {
  expect(detectReading([text])).toEqual({ format: 'text' });
});
