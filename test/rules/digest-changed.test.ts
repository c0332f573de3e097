import { expect, test } from 'vitest';
import { judged } from '../support/judge.js';

const items = (...hashes) => hashes.map((hash, index) => ({ id: `i${index}`, hash }));
test.each([
  [
    'a leaf changes',
    { digests: ['$.s'] },
    { s: { a: 'x', b: 'y' } },
    { s: { a: 'x', b: 'z' } },
    ['fail digest-changed $.s.b'],
  ],
  [
    'a parent is gone',
    { digests: ['$.p.s'], require: ['$.p'] },
    { p: { s: 'x' }, n: 1 },
    { n: 1 },
    ['fail required-missing $.p', 'fail digest-changed $.p.s'],
  ],
  [
    'items move with their digests',
    { digests: ['$[*].hash'] },
    items('x', 'y'),
    items('x', 'y').reverse(),
    ['note order-changed $'],
  ],
  [
    'two items trade digests',
    { digests: ['$[*].hash'] },
    items('x', 'y'),
    items('y', 'x'),
    ['fail digest-changed $[*].hash'],
  ],
  ['a volatile one changes', { digests: ['$.s'], volatile: ['$.s.t'] }, { s: { t: 1 } }, { s: { t: 2 } }, []],
  ['a volatile one is gone', { digests: ['$.s'], volatile: ['$.s'] }, { s: 1 }, {}, ['fail digest-changed $.s']],
  [
    'a number is spelled another way',
    { digests: ['$.n'] },
    '{"n":12345678901234567891}',
    '{"n":1234567890123456789.10e1}',
    [],
  ],
  [
    'a fraction is rounded',
    { digests: ['$.n'] },
    '{"n":0.10000000000000000001}',
    '{"n":0.1}',
    ['fail digest-changed $.n'],
  ],
  ['a number overflows', { digests: ['$.n'] }, '{"n":1e400}', '{"n":1e401}', ['fail digest-changed $.n']],
  [
    'a match in a string changes',
    { digests: [{ pattern: 'sha:(\\w+)' }] },
    { m: 'at sha:ab' },
    { m: 'at sha:cd' },
    ['fail digest-changed $.m'],
  ],
  [
    'a match in a text changes',
    { format: 'text', digests: [{ pattern: 'sha:\\w+' }] },
    'at sha:ab\n',
    'at sha:cd\n',
    ['fail digest-changed {pattern: sha:\\w+}'],
  ],
])('%s', async (_, keys, base, candidate, expected) => {
  expect(await judged(keys, base, candidate)).toEqual(expected);
});

test('digests in a text may move with their lines, but not trade them', async () => {
  const keys = { format: 'text', digests: [{ pattern: 'sha:\\w+' }] };
  const base = 'app sha:aa\nlib sha:bb\n';
  expect(await judged(keys, base, 'lib sha:bb\napp sha:aa\n')).toEqual(['note order-changed $']);
  expect(await judged(keys, base, 'app sha:bb\nlib sha:aa\n')).toEqual(
    Array(2).fill('fail digest-changed {pattern: sha:\\w+}'),
  );
});
