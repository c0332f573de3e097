import { describe, expect, test } from 'vitest';
import { judged } from '../../support/judge.js';

describe('a bounded list', () => {
  const all = ['a', 'b', 'c', 'd'].map((id) => ({ id, title: `Task ${id}`, state: 'open' }));
  const [a, b, c, d] = all;
  const view = (todos, counts = {}) => ({ todos, total: 4, omitted: 4 - todos.length, ...counts });
  const keys = {
    require: ['$.todos[*].title'],
    projections: [{ items: '$.todos', total: '$.total', omitted: '$.omitted', detail: { append: ['--all'] } }],
  };
  const base = [view([a, b]), { todos: all }];
  const failures = async (...sides) => (await judged(keys, ...sides)).filter((line) => line.startsWith('fail'));

  test('unchanged, it passes', async () => {
    expect(await judged(keys, base, base)).toEqual([]);
  });

  test('an item that only moved to the detail is for review', async () => {
    expect(await judged(keys, base, [view([a]), { todos: all }])).toEqual([
      'review value-changed $.omitted',
      'review items-removed $.todos',
    ]);
  });

  test('the detail may hold only the rest', async () => {
    expect(await judged(keys, base, [view([a, b]), { todos: [c, d] }])).toEqual([]);
  });

  test.each([
    ['the counts do not add up', [view([a, b], { omitted: 1 }), { todos: all }], ['omission-undisclosed $.todos']],
    [
      'the total is capped with the list',
      [view([a, b], { total: 2, omitted: 0 }), { todos: all }],
      ['omission-undisclosed $.todos'],
    ],
    [
      'the total is inflated',
      [view([a, b], { total: 5, omitted: 3 }), { todos: all }],
      ['omission-undisclosed $.todos'],
    ],
    ['the view repeats an item', [view([a, a]), { todos: all }], ['omission-undisclosed $.todos']],
    ['a count is gone', [view([a, b], { total: undefined }), { todos: all }], ['omission-undisclosed $.todos']],
    ['a count is text', [view([a, b], { total: '4' }), { todos: all }], ['omission-undisclosed $.todos']],
    ['the view is emptied', [view([]), { todos: all }], ['required-emptied $.todos']],
    ['the list is gone', [{ total: 4, omitted: 4 }, { todos: all }], ['required-missing $.todos']],
    ['a hidden item is dropped', [view([a, b]), { todos: [a, b, c] }], ['omission-unrecoverable $.todos']],
    ['a hidden item is a copy of another', [view([a, b]), { todos: [a, b, c, c] }], ['omission-unrecoverable $.todos']],
    [
      'a hidden item is a stranger',
      [view([a, b]), { todos: [a, b, c, { ...d, id: 'z' }] }],
      ['omission-unrecoverable $.todos'],
    ],
    [
      'a hidden item loses a required key',
      [view([a, b]), { todos: [a, b, c, { id: 'd' }] }],
      ['required-missing $.todos[3].title'],
    ],
    ['the detail is not JSON', [view([a, b]), 'Usage: tool'], ['omission-unrecoverable $.todos']],
    ['the detail has no list', [view([a, b]), {}], ['omission-unrecoverable $.todos']],
    ['there is no detail command', [view([a, b]), null], ['omission-unrecoverable $.todos']],
  ])('fails when %s', async (_, candidate, expected) => {
    expect(await failures(base, candidate)).toEqual(expected.map((line) => `fail ${line}`));
  });

  test('without a baseline, the total must still be reachable', async () => {
    expect(await failures(undefined, [view([a, b]), { todos: [a, b, c, c] }])).toEqual([
      'fail omission-unrecoverable $.todos',
    ]);
  });

  test('a view that omits nothing needs no detail command', async () => {
    expect(await judged(keys, undefined, [view(all), null])).toEqual([]);
  });

  test('a digest is followed into the detail', async () => {
    const changed = [view([a]), { todos: [a, { ...b, state: 'done' }, c, d] }];
    const digested = { ...keys, digests: ['$.todos[*].state'] };
    const moved = ['review items-removed $.todos', 'review value-changed $.omitted'];
    expect((await judged(digested, base, changed)).sort()).toEqual(['fail digest-changed $.todos[1].state', ...moved]);
    expect((await judged(digested, base, [view([a]), { todos: all }])).sort()).toEqual(moved);
  });

  test('a shown item is compared in the detail too, where that says more', async () => {
    const thin = view([{ id: 'a', title: a.title }]);
    const without = (key) => [thin, { todos: [{ ...a, [key]: undefined }, b, c, d] }];
    expect(await judged(keys, [thin, { todos: all }], without('state'))).toEqual([
      'review key-removed $.todos[0].state',
    ]);
    expect(await judged(keys, [thin, { todos: all }], without('title'))).toEqual([
      'fail required-missing $.todos[0].title',
    ]);
  });

  test('what the detail loses outside its list is for review', async () => {
    expect(await judged(keys, [base[0], { todos: all, legend: 'x' }], base)).toEqual(['review key-removed $.legend']);
  });

  test('items without ids may change without being lost', async () => {
    const rows = (state) => all.map(({ title }) => ({ title, state }));
    const sides = ['open', 'todo'].map((state) => [view(rows(state).slice(0, 2)), { todos: rows(state) }]);
    expect(await failures(...sides)).toEqual([]);
  });
});

describe('text', () => {
  const keys = {
    format: 'text',
    projections: [
      { items: { pattern: '^- (T-\\d+)' }, omitted: { pattern: '(\\d+) more' }, detail: { append: ['--all'] } },
    ],
    rules: { 'text-removed': 'off' },
  };
  const base = ['- T-1\n2 more\n', '- T-1\n- T-2\n- T-3\n'];
  test.each([
    [base, []],
    [['- T-1\n1 more\n', base[1]], ['fail omission-undisclosed {pattern: ^- (T-\\d+)}']],
    [[base[0], '- T-1\n- T-2\n- T-2\n'], ['fail omission-unrecoverable {pattern: ^- (T-\\d+)}']],
  ])('%j', async (candidate, expected) => {
    expect(await judged(keys, base, candidate)).toEqual(expected);
  });
});

describe('reaches', () => {
  const keys = {
    projections: [{ reaches: ['$.history[*].at', { text: 'quota is low' }], detail: { append: ['--full'] } }],
  };
  const full = { history: [{ at: 1 }], note: 'The quota is low.' };
  test.each([
    [[{ n: 1 }, full], []],
    [[full, null], []],
    [[{ note: full.note }, { history: [{}] }], ['fail omission-unrecoverable $.history[*].at']],
    [[{ n: 1 }, { history: [] }], ['fail omission-unrecoverable {text: quota is low}']],
  ])('%j', async (candidate, expected) => {
    expect(await judged(keys, undefined, candidate)).toEqual(expected);
  });
});

test.each([
  ['$.h', { h: [] }],
  ['$.h[*].at', { h: [{ at: 'ERR 1' }] }],
  [{ pattern: 'ERR \\d' }, { h: [{ at: 'ERR 1' }, { at: 'ok' }] }],
])('%j is not reached in a detail that lost part of it', async (target, detail) => {
  const keys = { projections: [{ reaches: [target], detail: { append: ['--full'] } }] };
  const found = await judged(keys, [{}, { h: [{ at: 'ERR 1' }, { at: 'ERR 2' }] }], [{}, detail]);
  expect(found).toEqual([expect.stringMatching(/^fail omission-unrecoverable/)]);
});
