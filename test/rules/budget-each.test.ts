import { expect, test } from 'vitest';
import { finishReport } from '../../src/judge/report.js';
import { reportCase } from '../../src/pipeline/case-report.js';
import { renderText } from '../../src/render/report/render.js';
import { contractOf, findings } from '../support/judge.js';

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

test('the review of a justified increase names the limit', async () => {
  const entry = { rule: 'budget-each', upTo: { chars: 10 } };
  const migration = { id: 'longer', file: 'longer.yaml', reason: 'Intended.', cases: ['tool'], allow: [entry] };
  const [base, candidate] = [5, 15].map((length) => ({
    stdout: JSON.stringify({ tools: [tool('a', length)] }),
    exit: 0,
  }));
  const input = { workload: 'default', contract: contractOf(KEYS), base, candidate, waivers: [{ migration, entry }] };
  const { report } = await reportCase({ id: 'tool/default', input }, {});
  const text = renderText(finishReport({ cases: [report], migrations: [{ ...migration, entries: [] }] }));
  expect(text).toContain('budget.each of tool/default');
});
