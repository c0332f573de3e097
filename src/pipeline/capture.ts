import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { BaseCase } from '../baselines/baseline.js';
import { viewOf } from '../compare/view.js';
import type { CaseInput } from '../judge/judge.js';
import { type Waiver, waiversFor } from '../judge/waive.js';
import { destinationOf } from '../judge/waivers/destination.js';
import { stableSize } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { guardedAmong, STDOUT } from '../model/outputs.js';
import { InvalidInput, problemOf } from '../model/problem.js';
import type { Problem } from '../model/schemas/report.js';
import type { Partner, Snapshot } from '../model/snapshot.js';
import type { LoadedContract } from '../project/contracts.js';
import { agreementsIn, checkedPartners, partnerOf } from '../project/partners.js';
import { suggest } from '../project/validate.js';
import type { Workload } from '../project/workloads.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';
import { workloadShrunk } from '../rules/contract-weakened.js';
import { hardLimit } from '../rules/hard-limit.js';
import { unsavedValue } from '../rules/required-missing.js';
import { workloadChanged, workloadReplaced } from '../rules/workload-changed.js';
import { buildSecrets } from '../targets/build.js';
import { captureRun, type Run } from '../targets/capture.js';
import { ProgramNotFound } from '../targets/executable.js';
import { SetupFailed } from '../targets/session.js';
import { inventoryDrafts } from './inventory.js';
import { withRedactions } from './masks.js';
import type { Plan, PlannedContract } from './plan.js';
import { isSameRun, unstableOutput } from './stability.js';
import { workloadOf } from './suite.js';

/** Both sides of a case. */
export interface CapturedCase {
  id: string;
  loaded: LoadedContract;
  workload: Workload;
  baseCase: BaseCase;
  /** The candidate under the working contract alone, as it would be recorded. */
  run: Run;
  /** The two sides as they are compared: redacted by both contracts. */
  input: CaseInput;
}

/** What a stage made of a case, or why it made nothing. */
export interface CaseResult<T> {
  id: string;
  contract: string;
  workload: string;
  value?: T;
  error?: Problem;
}

/** Captures the planned cases, `jobs` at a time. Each goes to `next` at once, so that few outputs are in memory. */
export function captureCases<T>(
  plan: Plan,
  next: (captured: CapturedCase) => T | Promise<T>,
): Promise<CaseResult<T>[]> {
  const { jobs = availableParallelism(), onProgress } = plan.options;
  const cases = plan.contracts.flatMap((planned) => planned.workloads.map((workload) => ({ planned, workload })));
  let done = 0;
  onProgress?.(done, cases.length);
  const run = async (planned: PlannedContract, workload: string): Promise<CaseResult<T>> => {
    const { name, lines } = planned.loaded;
    const named = { id: `${name}/${workload}`, contract: name, workload };
    try {
      return { ...named, value: await next(await captureCase(plan, planned, workload)) };
    } catch (error) {
      const place = error instanceof ProgramNotFound ? lines.get('cli') : undefined;
      return { ...named, error: { ...place, ...problemOf(error), case: named.id } };
    } finally {
      onProgress?.(++done, cases.length);
    }
  };
  plan.workspace.turns.concurrency = jobs;
  // One more case has its folders ready, so that it starts as soon as another ends, and runs while that is judged.
  const limit = pLimit(jobs > 1 ? jobs + 1 : 1);
  return Promise.all(cases.map(({ planned, workload }) => limit(run, planned, workload)));
}

async function captureCase(plan: Plan, planned: PlannedContract, name: string): Promise<CapturedCase> {
  const { loaded } = planned;
  const { contract } = loaded;
  const workload = workloadOf(plan.suite, loaded, name);
  const baseContract = await planned.base;
  const baseCase = await baseContract.caseOf(workload);
  const { former } = baseCase;
  const old = former?.contract ?? baseContract.contract;
  const earlier = baseCase.state === 'own-record' ? undefined : old;
  const partners = partnersOf(plan, loaded, earlier, name);
  const runOn = async (copy: Workload): Promise<Run> =>
    withPartners(await runCandidate(plan, loaded, copy), contract, partners, plan, copy);
  const run = await runOn(workload);

  const isComparable = baseCase.state !== 'missing' && baseCase.state !== 'outdated';
  const isBuilt = plan.baseline.description.kind === 'live' && (old ?? contract).build.length > 0;
  const secrets = isBuilt ? buildSecrets() : [];
  const base = isComparable ? withRedactions(baseCase.snapshot, earlier ?? contract, contract, secrets) : undefined;
  const comparable = (snapshot: Snapshot): Snapshot => {
    // An unchanged output needs no tokenizer.
    if (snapshot.stdout === base?.stdout) snapshot.measured = base.measured;
    return withRedactions(snapshot, contract, earlier ?? contract, secrets);
  };
  const candidate = comparable(run.snapshot);
  const { rerun, drafts = [] } =
    baseCase.state === 'edited' ? await runOnBaseCopy(runOn, contract, baseCase, candidate) : {};
  // The old hard limit binds the change that edits it, on a new or edited workload too.
  const pastOldLimit = old && !candidate.aborted ? hardLimit({ contract: old, workload: name, candidate }) : [];
  const waivers = waiversFor(plan.pending, planned.names, [name, former?.name ?? name]);
  const unsaved = candidate.unsaved && !candidate.aborted ? [unsavedValue(candidate.unsaved)] : [];
  const input: CaseInput = {
    workload: name,
    contract,
    candidate,
    base: baseCase.state === 'edited' && !rerun ? undefined : base,
    baseContract: earlier,
    rerun: rerun && comparable(rerun),
    circumstances: [
      ...(baseCase.drafts ?? []),
      ...drafts,
      ...pastOldLimit,
      ...unsaved,
      ...inventoryDrafts(plan.suite, loaded, name, candidate, base),
    ],
    waivers,
    destinations: await captureDestinations(plan, waivers, { contract, snapshot: rerun ?? candidate }, name),
  };
  return { id: `${loaded.name}/${name}`, loaded, workload, baseCase, run, input };
}

/** A partner that only the baseline's contract names may be gone; dropping that promise is a finding of its own. */
function partnersOf(
  { suite, selection }: Plan,
  loaded: LoadedContract,
  earlier: Contract | undefined,
  workload: string,
): Map<string, LoadedContract> {
  const old = (earlier ? agreementsIn(earlier, workload) : []).flatMap(({ agreement: { sameIn } }) => {
    const partner = partnerOf(loaded, sameIn, suite.contracts);
    return partner?.contract.workloads.includes(workload) ? [[sameIn, partner] as const] : [];
  });
  const all = [...old, ...checkedPartners(loaded, workload, suite.contracts)];
  return new Map(all.map(([name, partner]) => [name, selection.toRun(partner)]));
}

async function withPartners(
  run: Run,
  contract: Contract,
  named: ReadonlyMap<string, LoadedContract>,
  plan: Plan,
  workload: Workload,
): Promise<Run> {
  if (named.size === 0 || run.snapshot.aborted) return run;
  const partners = new Map<string, Partner>();
  for (const [name, other] of named) {
    const { snapshot } = await runCandidate(plan, other, workload);
    const hiding = [contract, plan.baseContracts.get(other.name) ?? contract];
    const capture = hiding.reduce((sum, each) => withRedactions(sum, other.contract, each), snapshot);
    partners.set(name, { name: other.name, contract: other.contract, capture });
  }
  return { ...run, snapshot: { ...run.snapshot, partners } };
}

/** Runs the contracts that a `movedTo` names: on the same workload if they have it, else on their first. */
async function captureDestinations(
  plan: Plan,
  waivers: Waiver[],
  own: { contract: Contract; snapshot: Snapshot },
  workload: string,
): Promise<CaseInput['destinations']> {
  const runs = new Map<string | undefined, typeof own>([[undefined, own]]);
  for (const { entry, migration } of waivers) {
    const { contract: name } = destinationOf(entry);
    if (name === undefined || runs.has(name)) continue;
    const other = plan.suite.contracts.find((loaded) => loaded.name === name);
    if (!other) {
      const place = { file: migration.file, line: migration.lines[migration.allow.indexOf(entry)] };
      throw new InvalidInput(
        `\`movedTo\` names no contract: ${name}. ${suggest(name, plan.suite.names)}`.trim(),
        place,
      );
    }
    const { workloads } = other.contract;
    const copy = workloadOf(plan.suite, other, workloads.includes(workload) ? workload : (workloads[0] as string));
    runs.set(name, {
      contract: other.contract,
      snapshot: (await runCandidate(plan, plan.selection.toRun(other), copy)).snapshot,
    });
  }
  return ({ contract: name, output }) => {
    const { contract, snapshot } = runs.get(name) as typeof own;
    if (output === undefined || output === STDOUT) return viewOf(snapshot, contract);
    const [guarded] = guardedAmong(contract, [output]);
    return guarded && viewOf(snapshot.outputs?.[output], guarded.contract);
  };
}

async function runCandidate(plan: Plan, loaded: LoadedContract, workload: Workload): Promise<Run> {
  const { cli, suite, workspace, baseContracts, options } = plan;
  const { contract } = loaded;
  const target = { site: suite.project, workload, cli, counterpartOf: (name: string) => baseContracts.get(name) };
  const start = (round: number): Promise<Run> => captureRun(loaded, { ...target, label: `run ${round}` }, workspace);
  const first = await start(0);
  for (let round = 1; round < (options.repeat ?? 1) && !first.snapshot.aborted; round++) {
    const { snapshot } = await start(round);
    if (!isSameRun(first.snapshot, snapshot, contract)) throw unstableOutput(first.snapshot, snapshot, contract);
  }
  return first;
}

/** Shrinking a fixture hides nothing: the candidate also runs on the base's copy of an edited workload. */
async function runOnBaseCopy(
  runOn: (workload: Workload) => Promise<Run>,
  contract: Contract,
  { workload, isEditOfBase, former }: Extract<BaseCase, { state: 'edited' }>,
  candidate: Snapshot,
): Promise<{ rerun?: Snapshot; drafts: Draft[] }> {
  try {
    const rerun = (await runOn(workload)).snapshot;
    if (former?.isReplaced) return { rerun, drafts: [workloadReplaced(workload.name)] };
    const [before, after] = [stableSize(rerun, 'bytes', contract), stableSize(candidate, 'bytes', contract)];
    const hasShrunk = after < before && !candidate.aborted && !isEditOfBase;
    const shrunk = hasShrunk ? [workloadShrunk(workload.name, before, after)] : [];
    return { rerun, drafts: [workloadChanged(workload.name, true), ...shrunk] };
  } catch (error) {
    if (!(error instanceof SetupFailed || error instanceof ProgramNotFound)) throw error;
    const cause = `the candidate cannot run on the base's workload. ${error.message}`;
    return { drafts: [baselineUnusable(cause), workloadChanged(workload.name, false)] };
  }
}
