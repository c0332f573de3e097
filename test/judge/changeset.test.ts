import { expect, test } from 'vitest';
import { changesetOf } from '../../src/judge/changeset.js';
import { judge } from '../../src/judge/judge.js';
import { contractOf } from '../support/judge.js';

async function changes(before, after, format = 'json') {
  const [base, candidate] = [before, after].map((out) => ({
    stdout: format === 'json' ? JSON.stringify(out) : out,
    exit: 0,
  }));
  return changesetOf(
    (await judge({ workload: 'default', contract: contractOf({ format }), base, candidate })).comparison,
  );
}

test('the changeset follows the alignment, in the baseline’s coordinates', async () => {
  const before = { list: [{ id: 1 }, { id: 2, n: 0 }], 'a.b': null };
  const after = { list: [{ id: 3 }, { id: 2, n: '0' }], 'a.b': false, more: [1] };
  expect((await changes(before, after)).changeset).toEqual([
    { type: 'REMOVE', path: '$.list[0]', oldValue: '{"id":1}' },
    { type: 'ADD', path: '$.list[0]', value: '{"id":3}' },
    { type: 'UPDATE', path: '$.list[1].n', oldValue: 0, value: '0' },
    { type: 'UPDATE', path: "$['a.b']", oldValue: null, value: false },
    { type: 'ADD', path: '$.more', value: '[1]' },
  ]);
});

test('a long string is shown from where it changes', async () => {
  const start = 'x'.repeat(5000);
  const shown = `…${'x'.repeat(250)}`;
  expect((await changes({ s: `${start}old` }, { s: `${start}new` })).changeset).toEqual([
    { type: 'UPDATE', path: '$.s', oldValue: `${shown}old`, value: `${shown}new` },
  ]);
});

test('the changeset is bounded, and says how much it leaves out', async () => {
  const lines = (word) => Array.from({ length: 80 }, (_, index) => `${word} ${index}\n`).join('');
  const { changeset, changesetOmitted } = await changes(lines('old'), lines('new'), 'text');
  expect(changeset.map(({ type }) => type)).toEqual([...Array(50).fill('REMOVE'), ...Array(50).fill('ADD')]);
  expect(changesetOmitted).toBe(60);
});
