// Prints the table of docs/performance.md. Arguments name the groups of rows to measure; all by default.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { longHistory } from './history.js';
import { largestOutputs } from './largest.js';
import { busyTarget, largeFormats, largeList, manyWorkloads, oneCase, type Row, tokenCounts } from './rows.js';

const GROUPS: Record<string, (folder: string) => Row[]> = {
  workloads: manyWorkloads,
  busy: busyTarget,
  startup: oneCase,
  large: largeList,
  largest: largestOutputs,
  formats: largeFormats,
  tokens: tokenCounts,
  history: longHistory,
};

function lineOf({ work, comparedWith, seconds: [ours, theirs], also, goal, isMet }: Row): string {
  const result = [theirs && `${(ours / theirs).toFixed(2)}x`, also].filter(Boolean).join(', ');
  const cells = [work, `${ours.toFixed(2)} s`, comparedWith, theirs && `${theirs.toFixed(2)} s`, result, goal];
  return `| ${cells.join(' | ')} | ${isMet ? 'yes' : 'no'} |`;
}

const named = process.argv.slice(2);
if (named.some((name) => !Object.hasOwn(GROUPS, name))) {
  console.error(`Name any of ${Object.keys(GROUPS).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Work | Time | Compared with | Its time | Result | Goal | Met |\n|---|--:|---|--:|---|---|---|');
const scratch = mkdtempSync(join(tmpdir(), 'contract-bench-'));
try {
  for (const [name, measure] of Object.entries(GROUPS)) {
    if (named.length > 0 && !named.includes(name)) continue;
    mkdirSync(join(scratch, name));
    for (const row of measure(join(scratch, name))) console.log(lineOf(row));
  }
} finally {
  rmSync(scratch, { recursive: true });
}
