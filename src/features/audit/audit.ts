import type { Baseline } from '../../baselines/baseline.js';
import { whyUnavailable } from '../../baselines/baseline.js';
import { goldenBaseline } from '../../baselines/golden-baseline.js';
import type { RunOptions } from '../../model/options.js';
import { detailOutputs, guardedOutputs, outputPromise } from '../../model/outputs.js';
import { InvalidInput, problemOf } from '../../model/problem.js';
import type { Problem } from '../../model/schemas/report.js';
import type { Partner, Snapshot } from '../../model/snapshot.js';
import { withRedactions } from '../../pipeline/masks.js';
import { type CaseSelection, selectCases } from '../../pipeline/selection.js';
import { loadSuite, type Suite, workloadOf } from '../../pipeline/suite.js';
import type { LoadedContract } from '../../project/contracts.js';
import { checkedPartners } from '../../project/partners.js';
import { type AuditedContract, auditContract, type ContractResult } from './audit-contract.js';
import type { RecordedCase } from './recorded-case.js';
import { type AuditReport, type Survivor, tallyOf } from './result.js';

export interface AuditOptions extends Pick<RunOptions, 'cwd' | 'root' | 'cases' | 'onProgress'> {
  seed: number;
  /** In percent. */
  minScore?: number;
  /** The mildest verdict that counts as caught. */
  failOn?: 'fail' | 'review';
}

/** Damages the golden outputs in memory and judges them under the working contracts. It runs no program. */
export async function audit(options: AuditOptions): Promise<AuditReport> {
  const { seed, failOn = 'fail', onProgress } = options;
  const results: ContractResult[] = [];
  const errors: Problem[] = [];
  try {
    const suite = await loadSuite(options);
    errors.push(...suite.errors);
    const baseline = goldenBaseline(suite.project.tree);
    const { contracts } = selectCases(suite, baseline, options);
    onProgress?.(0, contracts.length);
    for (const [index, selected] of contracts.entries()) {
      const recorded = await recordedCases(suite, baseline, selected, errors);
      const whole = { ...selected.loaded, recorded, workloads: selected.workloads };
      for (const each of [whole, ...outputsOf(whole)]) results.push(await auditContract(each, seed, failOn));
      onProgress?.(index + 1, contracts.length);
    }
  } catch (error) {
    errors.push(problemOf(error));
  }
  return reportOf(results, errors, options);
}

/** Stderr and each entry of `files` have their own promises, and so their own score. */
function outputsOf({ contract, recorded, ...whole }: AuditedContract): AuditedContract[] {
  return guardedOutputs(contract).map(({ key, contract: own, matches }) => ({
    ...whole,
    output: key,
    contract: own,
    recorded: recorded.flatMap(({ snapshot: { outputs = {}, partners }, ...named }) =>
      Object.entries(outputs).flatMap(([name, capture]) =>
        capture && matches(name) ? { ...named, snapshot: { ...capture, name, partners } } : [],
      ),
    ),
  }));
}

async function recordedPartners(
  suite: Suite,
  baseline: Baseline,
  loaded: LoadedContract,
  workload: string,
): Promise<Snapshot['partners']> {
  const partners = new Map<string, Partner>();
  for (const [sameIn, other] of checkedPartners(loaded, workload, suite.contracts)) {
    const found = await (await baseline.open(other.name, other)).caseOf(workloadOf(suite, other, workload));
    if (found.state !== 'comparable') throw whyUnavailable(found);
    partners.set(sameIn, { name: other.name, contract: other.contract, capture: found.snapshot });
  }
  return partners.size > 0 ? partners : undefined;
}

/** Adds to `errors` for each selected case that has no usable record. */
async function recordedCases(
  suite: Suite,
  baseline: Baseline,
  { loaded, baseName, workloads }: CaseSelection['contracts'][number],
  errors: Problem[],
): Promise<RecordedCase[]> {
  const { name, contract } = loaded;
  const opening = baseline.open(baseName, loaded);
  const cases: RecordedCase[] = [];
  for (const workload of contract.workloads) {
    const id = `${name}/${workload}`;
    try {
      const base = await opening;
      const found = await base.caseOf(workloadOf(suite, loaded, workload));
      if (found.state !== 'comparable' || !base.contract) throw whyUnavailable(found);
      const { snapshot } = found;
      if (detailOutputs(contract).some((output) => snapshot.outputs?.[output.name] === undefined))
        throw new InvalidInput(
          "A projection's detail output is not recorded yet. Record it with `contract update`.",
          loaded.lines.get('projections'),
        );
      const recordedKeys = guardedOutputs(base.contract).map(({ key }) => key);
      const { key } = guardedOutputs(contract).find((output) => !recordedKeys.includes(output.key)) ?? {};
      if (key)
        throw new InvalidInput(
          `${key} is not recorded yet. Record it with \`contract update\`.`,
          loaded.lines.get(outputPromise(key)),
        );
      const partners = await recordedPartners(suite, baseline, loaded, workload);
      cases.push({ id, workload, snapshot: { ...withRedactions(snapshot, base.contract, contract), partners } });
    } catch (error) {
      if (workloads.includes(workload)) errors.push({ ...problemOf(error), case: id });
    }
  }
  return cases;
}

function reportOf(results: ContractResult[], errors: Problem[], { seed, minScore }: AuditOptions): AuditReport {
  const contracts = results.map(({ summary }) => summary);
  const controls = results.flatMap((result) => result.controls);
  const sum = (key: 'tried' | 'caught'): number => contracts.reduce((total, contract) => total + contract[key], 0);
  const tally = tallyOf(sum('tried'), sum('caught'));
  const isSound = controls.every(({ ok }) => ok);
  if (tally.score === null && isSound && errors.length === 0)
    errors.push({
      message: 'The golden outputs hold nothing to damage. Add a workload on which the command prints something.',
    });
  const passes = isSound && (tally.score ?? 0) >= (minScore ?? 0);
  return {
    version: 1,
    verdict: errors.length > 0 ? 'invalid' : passes ? 'pass' : 'fail',
    ...tally,
    minScore,
    seed,
    sampled: contracts.some(({ sampled }) => sampled),
    contracts,
    survivors: results.flatMap(({ survivors }) => survivors).sort(byTokens),
    controls,
    errors,
  };
}

/** Ties are broken so that the order does not depend on the seed. */
function byTokens(a: Survivor, b: Survivor): number {
  const nameOf = ({ contract, output, path, kind, quote }: Survivor): string =>
    [contract, output, path, kind, quote].join('\0');
  return b.tokens - a.tokens || (nameOf(a) < nameOf(b) ? -1 : 1);
}
