import { expect, test } from 'vitest';
import { judged } from '../support/judge.js';

test.each([
  ['$..*', 'a,b\n1,2\n', 'b,a\n2,1\n', ['fail column-moved $[*].a', 'fail column-moved $[*].b']],
  ['$[*].b', 'a,b,c\n1,2,3\n', 'c,b,a\n3,2,1\n', []],
  ['$[*].b', 'a,b\n1,2\n', 'b\n2\n', ['fail column-moved $[*].b', 'review key-removed $[0].a']],
  ['$..*', 'a,b\n1,2\n', 'a,b,c\n1,2,3\n', ['note content-added $[0].c']],
  ['$..*', 'a,b\n1,2\n', 'a\n1\n', ['fail required-missing $[0].b']],
  ['$[*].b', 'a,b,c\n', 'a\n', ['fail column-moved $[*].b', 'review column-moved $[*].c']],
])('%s from %j to %j', async (path, base, candidate, expected) => {
  expect(await judged({ format: 'csv', require: [path] }, base, candidate)).toEqual(expected);
});

test.each([
  ['$..*', ['fail column-moved $.text[*].a', 'fail column-moved $.text[*].b']],
  ['$.text[*].a', ['fail column-moved $.text[*].a']],
  ['$.other..*', []],
])('a table in a decoded string, under %s', async (path, expected) => {
  const keys = { decode: { '$.text': 'csv' }, require: [path] };
  const other = [{ a: 1 }];
  expect(await judged(keys, { text: 'a,b\n1,2\n', other }, { text: 'b,a\n2,1\n', other })).toEqual(expected);
});
