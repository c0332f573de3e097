import { describe, expect, test } from 'vitest';
import { findings, judged } from '../../support/judge.js';

const [a, b, c] = ['a', 'b', 'c'].map((id) => ({ id, n: 1 }));

describe('JSON', () => {
  test.each([
    ['a key is gone', '$.a', { a: 1, b: 2 }, { b: 2 }, ['fail required-missing $.a']],
    [
      'a parent is gone, and its children are not reported',
      '$.a..*',
      { a: { x: 1, y: [2] } },
      {},
      ['fail required-missing $.a'],
    ],
    [
      'one key protects no more than itself',
      '$.a',
      { a: { x: 1, y: 2 } },
      { a: { y: 2 } },
      ['review key-removed $.a.x'],
    ],
    [
      'a subtree is protected to the bottom',
      '$.a..*',
      { a: { x: { y: 1, z: 1 } } },
      { a: { x: { z: 1 } } },
      ['fail required-missing $.a.x.y'],
    ],
    ['a value may change', '$.a', { a: 1 }, { a: 2 }, ['review value-changed $.a']],
    ['text is emptied', '$.a', { a: 'x' }, { a: '' }, ['fail required-emptied $.a']],
    ['an object becomes null', '$.a', { a: { x: 1 } }, { a: null }, ['fail required-emptied $.a']],
    ['zero is not empty', '$.a', { a: 1 }, { a: 0 }, ['review value-changed $.a']],
    ['what was empty may stay so', '$.a', { a: [], b: 1 }, { a: [], b: 1, c: 1 }, ['note content-added $.c']],
    ['a list on the path is emptied', '$.l[*].id', { l: [a] }, { l: [] }, ['fail required-emptied $.l']],
    ['a list on the path becomes a map', '$.l[*].id', { l: [a] }, { l: { a } }, ['fail required-retyped $.l']],
    ['an empty list on the path becomes null', '$.l[*].id', { l: [] }, { l: null }, ['fail required-retyped $.l']],
    ['a container on the path becomes text', '$.a.b', { a: { b: 1 } }, { a: 'b' }, ['fail required-retyped $.a']],
    ['an item leaves', '$.l[*].id', { l: [a, b] }, { l: [b] }, ['fail omission-undisclosed $.l']],
    [
      'an item is swapped for another',
      '$.l[*].id',
      { l: [a, b] },
      { l: [a, c] },
      ['fail omission-undisclosed $.l', 'note content-added $.l'],
    ],
    [
      'an item is swapped for a copy of another',
      '$.l[*].id',
      { l: [a, b] },
      { l: [a, a] },
      ['fail omission-undisclosed $.l', 'note content-added $.l'],
    ],
    [
      'a word is swapped for another',
      '$.l',
      { l: ['read', 'write'] },
      { l: ['read', 'admin'] },
      ['fail omission-undisclosed $.l', 'note content-added $.l'],
    ],
    [
      'an item leaves and another loses a key',
      '$.l[*].n',
      { l: [a, b] },
      { l: [{ id: 'b' }] },
      ['fail required-missing $.l[1].n', 'fail omission-undisclosed $.l'],
    ],
    ['an item is inserted first', '$.l[*].id', { l: [a, b] }, { l: [c, a, b] }, ['note content-added $.l']],
    [
      'a new item lacks the key',
      '$.l[*].n',
      { l: [a] },
      { l: [a, { id: 'z' }] },
      ['fail required-missing $.l[1].n', 'note content-added $.l'],
    ],
    [
      'every item loses its id',
      '$.l[*].id',
      {
        l: [
          { id: 1, t: 'x' },
          { id: 2, t: 'y' },
        ],
      },
      { l: [{ t: 'x' }, { t: 'y' }] },
      ['fail required-missing $.l[*].id'],
    ],
    ['the filtered item leaves', '$.l[?@.id=="b"].n', { l: [a, b] }, { l: [a] }, ['fail required-missing $.l']],
    ['an item outside the filter leaves', '$.l[?@.id=="b"].n', { l: [a, b] }, { l: [b] }, ['review items-removed $.l']],
    [
      'one of the descendants is gone',
      '$..id',
      { id: 1, x: { id: 2, n: 1 } },
      { id: 1, x: { n: 1 } },
      ['fail required-missing $.x.id'],
    ],
    ['an inherited name is no member', '$.constructor', undefined, {}, ['fail required-missing $.constructor']],
    [
      '__proto__ is a member like any other',
      '$..*',
      '{"__proto__":{"x":1},"a":1}',
      '{"a":1}',
      ['fail required-missing $.__proto__'],
    ],
    ['a wildcard over an empty list', '$.l[*].id', undefined, { l: [] }, []],
    ['a wildcard over null', '$.l[*].id', undefined, { l: null }, ['fail required-missing $.l']],
    ['a filter that matches nothing', '$.l[?@.n==2]', undefined, { l: [a] }, ['fail required-missing $.l[?@.n==2]']],
    ['a descent that matches nothing', '$..z', undefined, { l: [a] }, ['fail required-missing $..z']],
    ['an index past the end', '$.l[1]', undefined, { l: [a] }, ['fail required-missing $.l[1]']],
    ['equals', { path: '$.a', equals: 36 }, { a: 36 }, { a: 35 }, ['fail required-missing $.a']],
    [
      'equals keeps text apart from numbers',
      { path: '$.a', equals: 36 },
      { a: 36 },
      { a: '36' },
      ['fail required-missing $.a'],
    ],
    ['equals null', { path: '$.a', equals: null }, undefined, { a: 0 }, ['fail required-missing $.a']],
    ['equals for another workload', { path: '$.a', equals: 36, workloads: ['crowded'] }, undefined, { a: 1 }, []],
    ['sameAs holds', { path: '$.a', sameAs: '$.b' }, undefined, { a: [1], b: [1] }, []],
    ['sameAs differs', { path: '$.a', sameAs: '$.b' }, undefined, { a: 1, b: 2 }, ['fail required-missing $.a']],
    ['sameAs is absent', { path: '$.a', sameAs: '$.b' }, undefined, { a: 1 }, ['fail required-missing $.a']],
    ['text in a decoded string', { text: 'is "not" blocked' }, undefined, { a: 'It is\n "not"  blocked.' }, []],
    [
      'text is not looked for in keys',
      { text: 'blocked' },
      undefined,
      { blocked: 1 },
      ['fail required-missing {text: blocked}'],
    ],
  ])('%s', async (_, requirement, base, candidate, expected) => {
    expect(await judged({ require: [requirement] }, base, candidate)).toEqual(expected);
  });

  test('a finding that repeats is reported once, with its count', async () => {
    const found = await findings({ require: ['$[*].n', '$..*'] }, [a, b, c], [{ id: 'a' }, b, { id: 'c' }]);
    expect(found).toMatchObject([{ rule: 'required-missing', path: '$[*].n', count: 2 }]);
  });

  test.each([
    ['$.m.id', { id: null, at: 2 }, ['fail required-emptied $.m.id']],
    ['$.m.at', { at: '2' }, ['fail required-retyped $.m.at']],
    ['$.m.id', { id: 'y' }, []],
    ['$.m.*', { other: 1 }, []],
    ['$..*', { other: 1 }, []],
  ])('%s, on a volatile object that becomes %j', async (path, m, expected) => {
    expect(await judged({ require: [path], volatile: ['$.m'] }, { m: { id: 'x', at: 1 } }, { m })).toEqual(expected);
  });

  test('a rule that is turned off leaves the change to the review rules', async () => {
    const keys = { require: ['$.a'], rules: { 'required-missing': 'off' } };
    expect(await judged(keys, { a: 1, b: 1 }, { b: 1 })).toEqual(['review key-removed $.a']);
  });

  test('JSON Lines is an array of its records', async () => {
    const keys = { format: 'jsonl', require: ['$[*].n'] };
    expect(await judged(keys, '{"id":1,"n":1}\n{"id":2,"n":1}\n', '{"id":1,"n":1}\n')).toEqual([
      'fail omission-undisclosed $',
    ]);
  });
});

describe('Markdown', () => {
  const page = '# Plan\n\nIntro.\n\n## Next\n\nDo T-1.\n\n### Why\n\nT-2 waits.\n\n## Notes\n\nNone.\n';
  test.each([
    [
      'a section is gone',
      { section: 'Next' },
      '# Plan\n\nIntro.\n\n## Notes\n\nNone.\n',
      ['fail required-missing {section: Next}'],
    ],
    [
      'a section keeps only its heading',
      { section: 'Notes' },
      page.replace('None.\n', ''),
      ['fail required-emptied {section: Notes}'],
    ],
    [
      'a heading in a fence is no section',
      { section: 'Notes' },
      page.replace('## Notes', '```\n## Notes\n```'),
      ['fail required-missing {section: Notes}'],
    ],
    ['line ends change', { section: 'Next' }, page.replaceAll('\n', '\r\n'), []],
    [
      'one match of several is gone',
      { pattern: 'T-\\d' },
      page.replace('T-2 waits.', ''),
      ['fail required-missing {pattern: T-\\d}'],
    ],
    ['a text is gone', { text: 'Do T-1' }, page.replace('Do T-1.', ''), ['fail required-missing {text: Do T-1}']],
    ['a text is rewrapped', { text: 'Do T-1' }, page.replace('Do T-1', 'Do\nT-1'), []],
    ['a match equals a number', { path: { pattern: 'Do T-(\\d)' }, equals: 1 }, page, []],
  ])('%s', async (_, requirement, candidate, expected) => {
    const found = await judged({ format: 'markdown', require: [requirement] }, page, candidate);
    expect(found.filter((line) => !line.startsWith('note'))).toEqual(expected);
  });

  test('front matter is no heading', async () => {
    const keys = { format: 'markdown', require: [{ section: 'title: Plan' }] };
    expect(await judged(keys, undefined, '---\ntitle: Plan\n---\n\nText.\n')).toEqual([
      'fail required-missing {section: title: Plan}',
    ]);
  });
});
