import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Baseline } from '../baselines/baseline.js';
import type { RunOptions } from '../model/options.js';
import { type CaseOutcome, type ContractPair, type RunContext, runCase } from './run-case.js';
import type { Selection } from './selection.js';

/** Runs the selected cases, `jobs` at a time, and gives each contract's outcomes in the order of its workloads. */
export async function runCases(
  context: RunContext,
  baseline: Baseline,
  { contracts }: Selection,
  { jobs = availableParallelism(), onProgress }: RunOptions,
): Promise<[ContractPair, CaseOutcome[]][]> {
  const total = contracts.reduce((sum, { workloads }) => sum + workloads.length, 0);
  let done = 0;
  onProgress?.(done, total);
  const pairs = contracts.map(({ loaded, baseName, workloads }) => {
    const names = [loaded.name, ...(baseName ? [baseName] : [])];
    return { loaded, names, workloads, base: baseline.open(baseName, loaded) };
  });
  // A live base is built before any case runs in it. Each case reports a base that could not be opened.
  await Promise.allSettled(pairs.map(({ base }) => base));

  const limit = pLimit(jobs);
  const runOne = async (pair: ContractPair, workload: string): Promise<CaseOutcome> => {
    const outcome = await runCase(context, pair, workload);
    onProgress?.(++done, total);
    return outcome;
  };
  const runAll = (pair: (typeof pairs)[number]): Promise<CaseOutcome[]> =>
    Promise.all(pair.workloads.map((workload) => limit(runOne, pair, workload)));
  return Promise.all(pairs.map(async (pair): Promise<[ContractPair, CaseOutcome[]]> => [pair, await runAll(pair)]));
}
