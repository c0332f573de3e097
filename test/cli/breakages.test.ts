import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { update } from '../../src/features/update.js';
import { catContract, failures, findingsOf, Project } from '../support/project.js';

// Small before and after outputs, invented after public bug reports.
const breakages = readFileSync(new URL('../fixtures/breakages.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(JSON.parse);

test.each(breakages)('$name', async ({ contract, base, candidate, verdict, rules, change, failures: count }) => {
  const project = new Project().write({ 'contracts/tool.yaml': catContract(contract), out: base });
  expect(await update({ cwd: project.root })).toMatchObject({ verdict: 'pass' });
  const report = project.write({ out: candidate }).report('check');
  expect(report).toMatchObject({ verdict, exit: verdict === 'fail' ? 1 : 0 });
  expect(findingsOf(report).map(({ rule }) => rule)).toEqual(expect.arrayContaining(rules));
  if (change) expect(report.cases[0].change).toBe(change);
  if (count) expect(failures(report)).toHaveLength(count);
});
