// Runs `init` on real programs whose output differs from run to run, then checks each ten times, unchanged.
// Usage: node bench/init/steady.js [NAME...]
import { setTimeout as sleep } from 'node:timers/promises';
import { check } from '../../dist/index.js';
import { casesOf, initialised } from './setup.js';

const CHECKS = 10;
const names = process.argv.slice(2);
const projects = casesOf(new URL('steady.yaml', import.meta.url), names).map(([name, run]) => ({
  ...initialised(name, run, names.length > 0),
  name,
  reports: [],
}));
for (let round = 0; round < CHECKS; round++) {
  for (const { cwd, reports, refusal } of projects) if (!refusal) reports.push(await check({ cwd }));
  await sleep(1000);
}

const worst = projects.map(({ name, reports, refusal }) => {
  const verdicts = refusal ? ['invalid'] : reports.map(({ verdict }) => verdict);
  const verdict = ['invalid', 'fail', 'review', 'pass'].find((one) => verdicts.includes(one));
  const findings = reports.flatMap(({ cases }) => cases[0].findings).filter(({ severity }) => severity === verdict);
  const { rule = '', message = refusal ?? '', before = '', after = '' } = findings[0] ?? {};
  const count = verdicts.filter((one) => one === verdict).length;
  console.log(`${name}: ${count} ${verdict} ${rule} ${message} ${before} ${after}`.slice(0, 400).trim());
  return verdict;
});
const count = (verdict) => worst.filter((one) => one === verdict).length;
console.log(`\nOf ${worst.length} commands, ${count('pass')} always pass, and ${count('review')} more never fail.`);
