import { expect, test } from 'vitest';
import { isSameRun } from '../../src/pipeline/stability.js';
import { contractOf } from '../support/judge.js';

const run = (at) => ({ stdout: JSON.stringify({ at }), exit: 0 });

// Otherwise the record would keep the old form, and the finding would outlive its migration.
test.each([
  [['$.at'], '2031-01-01T10:00:00Z', true],
  [['$.at'], 'just now', false],
  [[], 'just now', true],
])('under the forms %j, a volatile time that becomes %j is the same run: %s', (forms, at, expected) => {
  const contract = contractOf({ forms, volatile: ['$.at'] });
  expect(isSameRun(run('2030-03-14T09:26:53Z'), run(at), contract)).toBe(expected);
});
