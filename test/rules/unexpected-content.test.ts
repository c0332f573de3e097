import { expect, test } from 'vitest';
import { judged } from '../support/judge.js';

test.each([
  ['json', '$.debug', { ok: 1 }, []],
  ['json', '$.debug', { debug: null }, ['fail unexpected-content $.debug']],
  ['json', '$..token', [{ token: 'a' }, { token: 'b' }], ['fail unexpected-content $[*].token']],
  ['json', '$[*]', [], []],
  ['text', '$', '\n', []],
  ['text', '$', 'ok\n', ['fail unexpected-content $']],
  ['text', { pattern: '^DEBUG.*' }, 'ok\nDEBUG a\nDEBUG b', ['fail unexpected-content {pattern: ^DEBUG.*}']],
  ['markdown', { section: 'Trace' }, '# Trace\n', ['fail unexpected-content {section: Trace}']],
])('in %s, %j is absent from %j', async (format, path, output, expected) => {
  expect(await judged({ format, require: [{ path, absent: true }] }, undefined, output)).toEqual(expected);
});

test('it may hold for other workloads alone', async () => {
  const require = [{ path: '$.a', absent: true, workloads: ['empty'] }];
  expect(await judged({ require }, undefined, { a: 1 })).toEqual([]);
});

test('a new value gives one finding, which an entry waives', async () => {
  const keys = { require: [{ path: '$.a', absent: true }] };
  expect(await judged(keys, { b: 1 }, { a: 1, b: 1 })).toEqual(['fail unexpected-content $.a']);
  expect(await judged(keys, { b: 1 }, { a: 1, b: 1 }, [{ rule: 'unexpected-content', path: '$.a' }])).toEqual([
    'review unexpected-content $.a',
  ]);
});
