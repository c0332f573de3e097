import { expect, test } from 'vitest';
import { editYaml } from '../../../src/features/accept/yaml-edit.js';

test.each([
  ['a number in a flow map', 'max:  {tokens: 5}  # why\n', ['max', 'tokens'], 9, 'max:  {tokens: 9}  # why\n'],
  ['one key of a map', 'max:\n  a: 1 # x\n  b: 2 # y\n', ['max'], { a: 1, b: 3 }, 'max:\n  a: 1 # x\n  b: 3 # y\n'],
  [
    'a new key',
    'a:\n  b: 1 # x\n\n# next\nc: 2\n',
    ['a', 'd', 'e'],
    3,
    'a:\n  b: 1 # x\n  d: { e: 3 }\n\n# next\nc: 2\n',
  ],
  ['a key with nothing after it', 'a: # x\nb: 1\n', ['a', 'exit'], 3, 'a: { exit: 3 } # x\nb: 1\n'],
  ['a file of comments', '# x', ['exit'], 3, '# x\nexit: 3\n'],
  ['a new entry', 'a:\n- x\n# - y\n', ['a', 1], '$.z', 'a:\n- x\n- "$.z"\n# - y\n'],
  [
    'an entry of a block',
    'a:\n  # k\n  - x\n  - p: 1\n    q: 2\n  - z\n',
    ['a', 1],
    undefined,
    'a:\n  # k\n  - x\n  - z\n',
  ],
  ['the last entry of a block', 'a: # k\n  - x\nb: 1\n', ['a', 0], undefined, 'a: [] # k\nb: 1\n'],
  ['the first entry of a flow', 'a: [x, y] # k\n', ['a', 0], undefined, 'a: [y] # k\n'],
  ['the last entry of a flow', 'a: [ x, y ]\n', ['a', 1], undefined, 'a: [ x ]\n'],
  ['a flow on several lines', 'a: [\n  x, # k\n  y,\n]\n', ['a', 1], undefined, 'a: [\n  x, # k\n]\n'],
  ['CRLF and a byte order mark', '\ufeffa: 1\r\nb: 2\r\n', ['c'], 3, '\ufeffa: 1\r\nb: 2\r\nc: 3\r\n'],
  ['an anchor', 'a: &l [x, y]\nb: *l\n', ['a', 0], undefined, 'a: &l [y]\nb: [x, y]\n'],
  ['an alias', 'a: &l [x, y]\nb: *l\n', ['b', 0], undefined, 'a: &l [x, y]\nb: [y]\n'],
  [
    'a merge key',
    'a: &m { n: { x: 1, y: 2 } }\nb:\n  <<: *m\n',
    ['b', 'n', 'x'],
    3,
    'a: &m { n: { x: 1, y: 2 } }\nb:\n  <<: *m\n  n: { x: 3, y: 2 }\n',
  ],
])('%s', (_, text, at, value, expected) => {
  expect(editYaml(text, at, value)).toBe(expected);
});
