import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.js';
import { placeOf } from '../../src/judge/rate.js';
import { contractOf } from '../support/judge.js';

const captureOf = (output) => ({ stdout: typeof output === 'string' ? output : JSON.stringify(output), exit: 0 });

async function disagreements(entry, own, other, ownKeys = {}, otherKeys = {}) {
  const partner = { name: 'other', contract: contractOf(otherKeys), capture: captureOf(other) };
  const { findings } = await judge({
    workload: 'default',
    contract: contractOf({ require: [{ ...entry, sameIn: 'other' }], ...ownKeys }),
    candidate: { ...captureOf(own), partners: new Map([['other', partner]]) },
  });
  return findings.map((finding) => `${finding.rule} ${placeOf(finding)}`.replace('outputs-disagree ', ''));
}

const TEXT = { format: 'text' };
const ID = { pattern: 'T-\\d' };
const CLOCK = { format: 'text', volatile: [{ pattern: '\\d+ms' }] };

test.each([
  ['keys in another order', [{ path: '$' }, { a: 1, b: 2 }, { b: 2, a: 1 }], []],
  ['a value deep inside', [{ path: '$.a' }, { a: [{ n: 1 }] }, { a: [{ n: 2 }] }], ['$.a[0].n']],
  ['a key on one side only', [{ path: '$' }, { a: 1, b: 1 }, { a: 1, c: 1 }], ['$.b', '$.c']],
  ['a type', [{ path: '$.a' }, { a: 1 }, { a: '1' }], ['$.a']],
  ['an order', [{ path: '$.a[*]' }, { a: [1, 2] }, { a: [2, 1] }], ['$.a[0]', '$.a[1]']],
  ['an item fewer', [{ path: '$.a[*].n' }, { a: [{ n: 1 }] }, { a: [{ n: 1 }, { n: 2 }] }], ['$.a[*].n']],
  ['no item left', [{ path: '$.a[*].n' }, { a: [] }, { a: [{ n: 1 }] }], ['$.a[*].n']],
  ['two empty lists', [{ path: '$.a[*].n' }, { a: [] }, { a: [] }], []],
  ['another path', [{ path: '$.a', as: '$.b' }, { a: 1 }, { a: 2, b: 1 }], []],
  ['absent there', [{ path: '$.a' }, { a: 1 }, {}], ['$.a']],
  ['absent on both sides', [{ path: '$.a' }, {}, {}], ['required-missing $.a']],
  ['an unreadable partner', [{ path: '$.a' }, { a: 1 }, 'oops'], ['$.a']],
  ['a volatile value', [{ path: '$' }, { at: 1 }, { at: 2 }, {}, { volatile: ['$.at'] }], []],
  ['a format without types', [{ path: '$' }, [{ n: 1, m: null }], 'n,m\n1,\n', {}, { format: 'csv' }], []],
  ['a list and the matches in a text', [{ path: '$.a', as: ID }, { a: ['T-1', 'T-2'] }, 'T-1, T-2', {}, TEXT], []],
  ['a match fewer', [{ path: '$.a', as: ID }, { a: ['T-1', 'T-2'] }, 'T-1', {}, TEXT], ['$.a']],
  ['two texts, one with a mask', [{ path: '$' }, 'ok in 3ms', 'ok in 41ms', TEXT, CLOCK], []],
  ['two texts that differ', [{ path: '$' }, 'ok in 3ms', 'no in 3ms', TEXT, CLOCK], ['$']],
])('%s', async (_, sides, expected) => {
  expect(await disagreements(...sides)).toEqual(expected);
});
