import { expect, test } from 'vitest';
import { judged } from '../../support/judge.js';

test.each([
  ['{ "a": 1 }', []],
  [{ a: 1 }, ['fail required-retyped $.text']],
  [null, ['fail required-emptied $.text']],
])('a decoded string becomes %j', async (text, expected) => {
  const keys = { decode: { '$.text': 'json' }, require: ['$..*'] };
  expect(await judged(keys, { text: '{"a":1}' }, { text })).toEqual(expected);
});
