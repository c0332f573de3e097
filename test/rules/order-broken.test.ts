import { expect, test } from 'vitest';
import { judged } from '../support/judge.js';

const items = (...ids) => ({ l: ids.map((id) => ({ id })) });
const BROKEN = ['fail order-broken $.l'];

test.each([
  ['two items trade places', '$.l', items(1, 2, 3), items(1, 3, 2), BROKEN],
  ['the list is named by its items', '$.l[*]', items(1, 2), items(2, 1), BROKEN],
  ['the list is named by a member of its items', '$.l[*].id', items(1, 2), items(2, 1), BROKEN],
  ['the lines of a string trade places', '$.l', { l: 'a\nb' }, { l: 'b\na' }, [...BROKEN, 'review value-changed $.l']],
  ['an item comes between', '$.l', items(1, 3), items(1, 2, 3), ['note content-added $.l']],
  ['an item leaves', '$.l', items(1, 2, 3), items(1, 3), ['review items-removed $.l']],
  [
    'one of two equal items leaves',
    '$.l',
    { l: ['a', 'b', 'a'] },
    { l: ['b', 'a'] },
    ['review items-removed $.l', 'note order-changed $.l'],
  ],
  ['the keys of a map trade places', '$.l', { l: { a: 1, b: 2 } }, { l: { b: 2, a: 1 } }, BROKEN],
  ['another list is reordered', '$.l', { l: [1], m: [1, 2] }, { l: [1], m: [2, 1] }, ['note order-changed $.m']],
])('%s', async (_, path, base, candidate, expected) => {
  expect(await judged({ ordered: [path] }, base, candidate)).toEqual(expected);
});

test.each([
  ['a\nb\nc', 'c\nb\na', ['fail order-broken $']],
  ['a 1\nb 2', 'b 2 x\na 1 x', ['fail order-broken $', 'review text-removed $']],
  ['a\nc', 'a\nb\nc', ['note content-added $']],
  ['--\na\n--\nb', 'a\n--\nb\n--', ['note order-changed $']],
])('the lines %j to %j', async (base, candidate, expected) => {
  expect(await judged({ format: 'text', ordered: ['$'] }, base, candidate)).toEqual(expected);
});

test('an entry waives it at the list', async () => {
  const allow = [{ rule: 'order-broken', path: '$.l[*]' }];
  expect(await judged({ ordered: ['$.l'] }, items(1, 2), items(2, 1), allow)).toEqual(['review order-broken $.l']);
});
