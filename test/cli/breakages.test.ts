import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failures, findingsOf, recorded } from '../support/project.js';

// Small before and after outputs, invented after public bug reports.
const breakages = readFileSync(new URL('../fixtures/breakages.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(JSON.parse);

test.each(breakages)('$name', ({ contract, base, candidate, verdict, rules, change, failures: count }) => {
  const report = recorded(contract, base).write({ out: candidate }).report('check');
  expect(report).toMatchObject({ verdict, exit: verdict === 'fail' ? 1 : 0 });
  expect(findingsOf(report).map(({ rule }) => rule)).toEqual(expect.arrayContaining(rules));
  if (change) expect(report.cases[0].change).toBe(change);
  if (count) expect(failures(report)).toHaveLength(count);
});
