import { expect, test } from 'vitest';
import { findings } from '../support/judge.js';

const KEYS = { budget: { growth: 'off', each: { '$.tools[*]': { chars: 30 } } } };
const tool = (name, length) => ({ name, text: 'x'.repeat(length) });
const failures = async (...args) => (await findings(KEYS, ...args)).filter(({ severity }) => severity === 'fail');

test('each value is measured as it was printed', async () => {
  const output = { tools: [tool('a', 8), tool('b', 9)] };
  expect(await failures(output, output)).toMatchObject([
    { rule: 'budget-each', path: '$.tools[1]', budget: { measured: 31 } },
  ]);
  expect(await failures(undefined, JSON.stringify({ tools: [tool('a', 8)] }, null, 2))).toHaveLength(1);
});

test('`upTo` counts from what the same item was, wherever it stands now', async () => {
  const [base, candidate] = [{ tools: [tool('a', 5), tool('b', 1)] }, { tools: [tool('b', 1), tool('a', 15)] }];
  expect(await failures(base, candidate, [{ rule: 'budget-each', upTo: { chars: 9 } }])).toMatchObject([
    { budget: { increase: 10 } },
  ]);
  expect(await failures(base, candidate, [{ rule: 'budget-each', upTo: { chars: 10 } }])).toEqual([]);
});
