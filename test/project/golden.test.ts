import { expect, test } from 'vitest';
import { readLock } from '../../src/project/golden.js';

const WHOLE = { cli: ['tool'], format: 'json' };
const lockOf = (contract) =>
  readLock({ read: () => Buffer.from(JSON.stringify({ version: 1, contract, cases: {} })) }, 'tool');

test('a lock holds a whole contract', () => {
  expect(lockOf(WHOLE).contract).toEqual(WHOLE);
});

test.each([
  ['no format', { cli: ['tool'] }],
  ['no cli', { format: 'json' }],
  ['commands', { ...WHOLE, commands: { list: { args: ['list'] } } }],
])('a lock whose contract has %s is damaged, though a contract file may', (_, contract) => {
  expect(() => lockOf(contract)).toThrow('The lock is damaged');
});
