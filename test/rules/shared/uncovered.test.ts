import { describe, expect, test } from 'vitest';
import { findings, judged } from '../../support/judge.js';

describe('JSON changes that no promise covers', () => {
  const row = (file, line, text) => ({ where: { file }, line, text });
  test.each([
    ['a type changes', {}, { a: 1 }, { a: [1] }, ['review type-changed $.a']],
    ['an item leaves', {}, [1, 2, 3], [1, 3], ['review items-removed $']],
    ['one of two equal items leaves', {}, [1, 1], [1], ['review items-removed $']],
    ['keys are reordered', {}, '{"a":1,"b":2}', '{"b":2,"a":1}', []],
    [
      'items without ids are reordered and edited',
      {},
      [row('a', 1, 'x'), row('b', 2, 'y')],
      [row('b', 2, 'z'), row('a', 1, 'x')],
      ['review value-changed $[1].text', 'note order-changed $'],
    ],
    [
      'a declared identity pairs the items',
      { identity: { $: 'code' } },
      [
        { code: 1, v: 'a' },
        { code: 2, v: 'b' },
      ],
      [
        { code: 2, v: 'a' },
        { code: 1, v: 'b' },
      ],
      ['review value-changed $[*].v', 'note order-changed $'],
    ],
    [
      'a volatile id pairs nothing',
      { volatile: ['$[*].id'] },
      [
        { id: 1, v: 'a' },
        { id: 2, v: 'b' },
      ],
      [
        { id: 1, v: 'b' },
        { id: 2, v: 'a' },
      ],
      ['note order-changed $'],
    ],
    ['a volatile value changes type', { volatile: ['$.t'] }, { t: 1 }, { t: '1' }, ['review type-changed $.t']],
    ['a volatile value is gone', { volatile: ['$.t'] }, { t: 1 }, {}, ['review key-removed $.t']],
    ['a volatile match changes', { volatile: [{ pattern: '\\d+ ms' }] }, { m: 'ok in 4 ms' }, { m: 'ok in 90 ms' }, []],
    [
      'the text around a volatile match changes',
      { volatile: [{ pattern: '\\d+ ms' }] },
      { m: 'ok in 4 ms' },
      { m: 'bad in 9 ms' },
      ['review value-changed $.m'],
    ],
    [
      'a severity is raised',
      { rules: { 'key-removed': 'fail' } },
      { 'odd key': 1 },
      {},
      ["fail key-removed $['odd key']"],
    ],
  ])('%s', async (_, keys, base, candidate, expected) => {
    expect(await judged(keys, base, candidate)).toEqual(expected);
  });
});

describe('text changes that no promise covers', () => {
  test.each([
    ['a line is gone', 'text', 'a\nb\n', 'a\n', ['review text-removed $']],
    ['one of two equal lines is gone', 'text', 'a\na\n', 'a\n', ['review text-removed $']],
    ['a line is negated', 'text', 'deploy now\n', 'do not deploy now\n', ['review text-removed $']],
    ['a line is added', 'text', 'a\n', 'a\nb\n', ['note content-added $']],
    ['lines are reordered', 'text', 'a\nb\n', 'b\na\n', ['note order-changed $']],
    [
      'an indented line moves to another parent',
      'text',
      'Open:\n  T-1\nDone:\n  T-2\n',
      'Open:\n  T-2\nDone:\n  T-1\n',
      ['review text-removed $'],
    ],
    [
      'a paragraph is rewrapped beside an addition',
      'markdown',
      'one two\nthree\n',
      'one\ntwo three\n\nfour\n',
      ['note content-added $'],
    ],
    [
      'a line moves to another section',
      'markdown',
      '# Open\n- T-1\n- T-2\n# Done\n',
      '# Open\n- T-1\n# Done\n- T-2\n',
      ['review text-removed $'],
    ],
    ['sections are reordered', 'markdown', '# A\nx\n# B\ny\n', '# B\ny\n# A\nx\n', ['note order-changed $']],
  ])('%s', async (_, format, base, candidate, expected) => {
    expect(await judged({ format }, base, candidate)).toEqual(expected);
  });

  test('a renamed heading is one line', async () => {
    expect(await findings({ format: 'markdown' }, '# A\nx\ny\n', '# B\nx\ny\n')).toMatchObject([
      { before: '# A', after: '# B' },
    ]);
  });

  test('a volatile section may change, but not vanish', async () => {
    const keys = { format: 'markdown', volatile: [{ section: 'Timing' }] };
    const base = '# Timing\n\n4 ms\n5 ms\n\n# Result\n\nok\n';
    expect(await judged(keys, base, base.replace('4 ms\n5 ms', '9 ms'))).toEqual([]);
    expect(await judged(keys, base, '# Result\n\nok\n')).toEqual(['review text-removed $']);
  });
});
