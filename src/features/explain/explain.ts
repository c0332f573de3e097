import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { formatByExtension } from '../../formats/detect.js';
import { selectsCase } from '../../judge/waive.js';
import type { BaselineOptions, DiffOptions, RunOptions } from '../../model/options.js';
import { InvalidInput, problemOf } from '../../model/problem.js';
import { type CapturedCase, captureCases } from '../../pipeline/capture.js';
import { outputCases } from '../../pipeline/output-cases.js';
import { withPlan } from '../../pipeline/plan.js';
import { loadSuite, type Suite } from '../../pipeline/suite.js';
import type { UnitPoint } from '../../rules/shared/budget.js';
import { savedCase } from '../saved-case.js';
import { type Explanation, explainCase } from './explanation.js';
import { unitCosts, unitPointOf } from './headroom.js';

export interface ExplainOptions
  extends Omit<RunOptions, 'cases' | 'display' | 'repeat'>,
    BaselineOptions,
    Pick<DiffOptions, 'contract' | 'format' | 'workload'> {
  /** A contract name, a case id, a glob, or a saved output (`-` is stdin); all cases by default. */
  target?: string;
  /** For a saved output: a file with its baseline. */
  against?: string;
  /** Leave nothing out. */
  all?: boolean;
}

/** Says where an output's tokens are, what grew and what is redundant. It records nothing and never throws. */
export async function explain(options: ExplainOptions = {}): Promise<Explanation> {
  try {
    const { target, contract, format, workload, against, base, baseCli, live, cli } = options;
    const isForFile = [contract, format, workload, against].some((option) => option !== undefined);
    if (!isForFile && !(await namesFile(options))) return await explainCases(await loadSuite(options), options);
    if (target === undefined)
      throw new InvalidInput('--contract, --as, --workload and --against are for a saved output. Name its file.');
    // A `base` that only CONTRACT_BASE set is meant for the gate, and no mistake here.
    if ((baseCli ?? cli ?? live) || (base !== undefined && base !== process.env.CONTRACT_BASE))
      throw new InvalidInput('--base, --live, --base-cli and --cli are for cases. Compare a file with --against FILE.');
    return await explainFile(target, options);
  } catch (error) {
    return { version: 1, errors: [problemOf(error)], cases: [], perUnit: [] };
  }
}

function contractsMatching({ contracts }: Suite, target: string): Suite['contracts'] {
  return contracts.filter((loaded) => loaded.contract.workloads.some((workload) => selects(target, loaded, workload)));
}

function selects(target: string, { name, groups }: Suite['contracts'][number], workload: string): boolean {
  return [name, ...groups].some((each) => selectsCase(target, each, workload));
}

/** A case wins over a file of its name, which may well be the program itself. */
async function namesFile(options: ExplainOptions): Promise<boolean> {
  const { target, cwd = process.cwd() } = options;
  if (target === undefined || target === '-') return target === '-';
  const stats = statSync(resolve(cwd, target), { throwIfNoEntry: false });
  if (stats ? stats.isDirectory() : !formatByExtension(target)) return false;
  const suite = await loadSuite(options).catch(() => undefined);
  return !suite || contractsMatching(suite, target).length === 0;
}

async function explainFile(file: string, options: ExplainOptions): Promise<Explanation> {
  const { against, all = false } = options;
  const source = { file };
  const { input } = await savedCase(against === undefined ? source : { file: against }, source, options);
  const contract = { ...input.contract, ...input.candidateReading };
  const explained = await explainCase(file, { ...input, contract, base: against ? input.base : undefined }, all);
  return {
    version: 1,
    baseline: against === undefined ? undefined : { kind: 'file', name: against },
    errors: [],
    cases: [explained],
    perUnit: [],
  };
}

async function explainCases(suite: Suite, options: ExplainOptions): Promise<Explanation> {
  const { target = '*', all = false } = options;
  const matching = contractsMatching(suite, target);
  const explainOne = async ({ id, loaded, workload, input }: CapturedCase) => {
    const { aborted } = input.candidate;
    if (aborted) throw new InvalidInput(`The run was aborted: ${aborted}. \`contract check\` says more.`);
    const { units } = workload.settings;
    const outputs = [input, ...outputCases(input).filter(({ candidate }) => candidate.stdout !== '')];
    const wanted = selects(target, loaded, workload.name) ? outputs : [];
    return {
      point: units === undefined ? undefined : unitPointOf(input, units),
      explained: await Promise.all(wanted.map((each) => explainCase(id, each, all))),
    };
  };
  // The cost of a unit takes a contract's other workloads too. If nothing matches, the plan says what is near.
  const cases = options.target === undefined ? [] : matching.length > 0 ? matching.map(({ name }) => name) : [target];
  return withPlan(suite, { ...options, cases, isRecording: true }, async (plan) => {
    const results = await captureCases(plan, explainOne);
    const pointsOf = (name: string): UnitPoint[] =>
      results.flatMap(({ contract, value }) => (contract === name && value?.point) || []);
    return {
      version: 1,
      baseline: plan.baseline.description,
      errors: [...suite.errors, ...results.flatMap(({ error }) => error ?? [])],
      cases: results.flatMap(({ value }) => value?.explained ?? []),
      perUnit: matching.flatMap(({ name, contract }) => unitCosts(name, contract, pointsOf(name))),
    };
  });
}
