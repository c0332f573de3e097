import { describe, expect, test } from 'vitest';
import { judged } from '../support/judge.js';

const aboveNote = async (...args) => (await judged(...args)).filter((line) => !line.startsWith('note'));
const lines = (...all) => `${all.join('\n')}\n`;

describe('a copy does not stand in for an item that left', () => {
  test.each([
    [
      'with a new key',
      [
        { id: 1, s: 'a' },
        { id: 2, s: 'a' },
      ],
      [
        { id: 1, s: 'a', n: 0 },
        { id: 1, s: 'a', n: 0 },
      ],
    ],
    [
      'with only its id copied',
      [
        { id: 1, s: 'a' },
        { id: 2, s: 'b' },
      ],
      [
        { id: 1, s: 'a' },
        { id: 1, s: 'b' },
      ],
    ],
    [
      'among items that share an id',
      [
        { id: 1, s: 'a' },
        { id: 1, s: 'b' },
      ],
      [
        { id: 1, s: 'a' },
        { id: 1, s: 'a' },
      ],
    ],
    [
      'without ids',
      [
        { s: 'a', t: 1 },
        { s: 'b', t: 1 },
      ],
      [
        { s: 'a', t: 1, n: 1 },
        { s: 'a', t: 1, n: 2 },
      ],
    ],
    ['among strings', ['src/a.ts is dirty', 'src/b.ts is dirty'], ['src/a.ts is dirty', 'src/a.ts is dirty']],
    [
      'among rows',
      [
        [1, 'a'],
        [2, 'b'],
      ],
      [
        [1, 'a'],
        [1, 'a'],
      ],
    ],
  ])('%s', async (_, base, candidate) => {
    expect(await aboveNote({ require: ['$[*]'] }, base, candidate)).toEqual(['fail omission-undisclosed $']);
  });

  test('but a number may become its neighbour', async () => {
    expect(await judged({ require: ['$[*]'] }, [1, 2], [1, 1])).toEqual(['review value-changed $[1]']);
  });
});

test.each([
  [
    [{ t: ['a'] }, { t: ['a', 'b'] }],
    [{ t: ['a', 'b'] }, { t: ['a', 'b'] }],
  ],
  [
    [{ t: ['x'] }, { t: [] }],
    [
      { t: [], n: 1 },
      { t: ['x'], n: 1 },
    ],
  ],
  [
    [{ t: ['a'] }, { t: ['b'] }],
    [{ t: ['a', 'b'] }, { t: ['a', 'c'] }],
  ],
])('items without ids that only grew lose nothing: %j', async (base, candidate) => {
  expect(await aboveNote({ require: ['$..*'] }, base, candidate)).toEqual([]);
});

describe('digests', () => {
  const digests = [{ pattern: 'sha (\\w+)' }];
  const text = { format: 'text', digests };
  const changed = 'fail digest-changed {pattern: sha (\\w+)}';

  test.each([
    ['nested in their label', (a, b) => lines('file a', ` sha ${a}`, 'file b', ` sha ${b}`)],
    ['below their label', (a, b) => lines('file a', 'size 1', `sha ${a}`, 'file b', 'size 1', `sha ${b}`)],
    ['above their label', (a, b) => lines(`sha ${a}`, 'file a', `sha ${b}`, 'file b')],
    ['on one line', (a, b) => lines(`source sha ${a}, target sha ${b}`)],
  ])('that trade places fail: %s', async (_, print) => {
    expect(await judged(text, print(11, 22), print(22, 11))).toEqual([changed, changed]);
  });

  test('that trade places in JSON fail', async () => {
    expect(await judged({ digests }, { a: 'sha 11', b: 'sha 22' }, { a: 'sha 22', b: 'sha 11' })).toEqual([
      'fail digest-changed $.a',
      'fail digest-changed $.b',
    ]);
    const print = (a, b) => [
      { sha: a, title: 'one' },
      { sha: b, title: 'two' },
    ];
    expect(await judged({ digests: ['$[*].sha'] }, print('a', 'b'), print('b', 'a'))).toEqual([
      'fail digest-changed $[*].sha',
    ]);
  });

  test.each([
    [lines('sha 11', 'a', 'sha 22', 'b', 'sha 33', 'c'), lines('sha 22', 'b', 'sha 11', 'a', 'sha 33', 'c')],
    [lines('Sums', '- sha 11', '- sha 22'), lines('Sums', '- sha 22', '- sha 11')],
  ])('that move with their labels pass', async (base, candidate) => {
    expect(await aboveNote(text, base, candidate)).toEqual([]);
  });

  test.each(['a:\nb: 1\n', 'a:\n  b:  1\n', 'a:\n  b: 1 \n'])(
    'count every character of a text: %j',
    async (candidate) => {
      expect(await aboveNote({ format: 'text', digests: ['$'] }, 'a:\n  b: 1\n', candidate)).toEqual([
        'fail digest-changed $',
      ]);
    },
  );
});

describe('whitespace', () => {
  test.each([
    ['text', 'a:\n  b: 1\n', 'a:\nb: 1\n'],
    ['text', 'a:\n  b: 1\n', 'a:\n    b: 1\n'],
    ['text', 'all:\n\tmake\n', 'all:\n    make\n'],
    ['text', 'a\tb\n', 'a b\n'],
    ['text', 'a.ts\nb.ts\n', 'a.ts b.ts\n'],
    ['text', 'red green\n', 'red\ngreen\n'],
    ['text', 'T-1 Write docs\nT-2 Ship it\n', 'T-1 Write docs T-2 Ship it\n'],
    ['text', 'Name: Al Lee\nRole: lead\n', 'Name: Al Lee Role: lead\n'],
    ['markdown', '- Write docs\n- Ship it\n', '- Write docs - Ship it\n'],
    ['text', 'r:\n  a:\n    x: 1\n  b:\n', 'r:\n  a:\n  b:\n    x: 1\n'],
    ['markdown', '- a\n  - b\n', '- a\n- b\n'],
    ['markdown', '```\na:\n  b: 1\n```\n', '```\na:\nb: 1\n```\n'],
  ])('is content in %s: %j to %j', async (format, base, candidate) => {
    expect(await aboveNote({ format }, base, candidate)).toEqual(['review text-removed $']);
  });

  test('is content in an instruction too', async () => {
    const found = await aboveNote({ format: 'text', instructions: ['$'] }, 'Run:\n  a:\n    b\n', 'Run:\n  a:\n  b\n');
    expect(found).toContain('review text-removed $');
  });

  test.each([
    ['text', '  one two\n  three\n', '  one\n  two three\n'],
    ['text', '- one two three\n', '- one two\n  three\n'],
    ['text', 'a b\tc \t\n', 'a   b \t\tc\n'],
    ['text', '  -a  Shows all\n      files\n', '  -a     Shows all\n         files\n'],
    ['markdown', '- a\n  - b\n', '- a\n    - b\n'],
  ])('is presentation in %s: %j to %j', async (format, base, candidate) => {
    expect(await judged({ format }, base, candidate)).toEqual([]);
  });
});
