import type { MeasuredCase } from '../analysis/review.js';
import type { BaseCase, BaseContract } from '../baselines/baseline.js';
import { collapse } from '../judge/collapse.js';
import { describeChange } from '../judge/describe-change.js';
import { type CaseInput, judge } from '../judge/judge.js';
import { noWaiverUsage, type WaiverUsage, waiversFor } from '../judge/waive.js';
import { stableSize } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import { problemOf } from '../model/problem.js';
import type { Migration } from '../model/schemas/migration.js';
import type { CaseReport, Problem, Receipt } from '../model/schemas/report.js';
import type { Snapshot } from '../model/snapshot.js';
import { verdictOf } from '../model/verdict.js';
import type { LoadedContract } from '../project/contracts.js';
import type { Workload } from '../project/workloads.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';
import { workloadShrunk } from '../rules/contract-weakened.js';
import { hardLimit } from '../rules/hard-limit.js';
import { workloadChanged } from '../rules/workload-changed.js';
import { captureRun, type Run, SetupFailed } from '../targets/capture.js';
import { ProgramNotFound } from '../targets/executable.js';
import type { Workspace } from '../targets/workspace.js';
import { type CaseFacts, factsOf } from './case-facts.js';
import { withRedactions } from './masks.js';
import type { RecordPlan } from './record-plan.js';
import { addReviews, displayFor, keptForReview } from './reviews.js';
import { isSameRun, unstableOutput } from './stability.js';
import { type Suite, workloadOf } from './suite.js';

/** What all cases of a run share. */
export interface RunContext {
  suite: Suite;
  workspace: Workspace;
  pending: Migration[];
  /** Replaces each contract's `cli`. */
  cli?: string[];
  repeat: number;
  /** A case without a comparable baseline is new, not invalid, and the result must pass its own contract. */
  isRecording: boolean;
  display?: boolean;
  /** Collects what `update` would write, when that is wanted. */
  plan?: RecordPlan;
  /** Sees each case's outputs while they are in memory. */
  observe?: (judged: JudgedCase) => void | Promise<void>;
}

export interface JudgedCase {
  loaded: LoadedContract;
  workload: Workload;
  input: CaseInput;
  report: CaseReport;
}

/** A working contract with its counterpart in the baseline. */
export interface ContractPair {
  loaded: LoadedContract;
  /** Its name, and the baseline's name for it if that differs. */
  names: string[];
  base: Promise<BaseContract>;
}

/** All that outlives a case: its outputs do not, unless a budget review may need them. */
export interface CaseOutcome {
  workload: string;
  report: CaseReport;
  receipt?: Promise<Receipt>;
  errors: Problem[];
  usage: WaiverUsage;
  /** The failures that no migration waives, when recording. */
  failures: Rated[];
  /** Absent if the case could not be judged. */
  facts?: CaseFacts;
  kept?: MeasuredCase;
}

export async function runCase(context: RunContext, pair: ContractPair, workload: string): Promise<CaseOutcome> {
  const id = `${pair.loaded.name}/${workload}`;
  const report: CaseReport = {
    id,
    verdict: 'invalid',
    change: 'new',
    base: null,
    candidate: null,
    receipt: {},
    findings: [],
  };
  const outcome: CaseOutcome = { workload, report, errors: [], usage: noWaiverUsage(), failures: [] };
  try {
    await judgeCase(context, pair, workloadOf(context.suite, pair.loaded, workload), outcome);
  } catch (error) {
    const place = error instanceof ProgramNotFound ? pair.loaded.lines.get('cli') : undefined;
    outcome.errors.push({ ...place, ...problemOf(error), case: id });
    report.verdict = 'invalid';
  }
  // A quote that was sliced from an output would keep all of it in memory; a copy does not.
  return { ...outcome, report: structuredClone(report) };
}

async function judgeCase(
  context: RunContext,
  pair: ContractPair,
  workload: Workload,
  outcome: CaseOutcome,
): Promise<void> {
  const { loaded } = pair;
  const { contract } = loaded;
  const baseContract = await pair.base;
  const baseCase = await baseContract.caseOf(workload);
  const earlier = baseCase.isOwnRecord ? undefined : baseContract.contract;
  const run = await runCandidate(context, contract, earlier, workload);
  outcome.receipt = run.receipt;

  const base = baseCase.snapshot && withRedactions(baseCase.snapshot, earlier ?? contract, contract);
  const comparable = (snapshot: Snapshot): Snapshot => {
    // An unchanged output needs no tokenizer.
    if (snapshot.stdout === base?.stdout) snapshot.measured = base.measured;
    return earlier ? withRedactions(snapshot, contract, earlier) : snapshot;
  };
  const candidate = comparable(run.snapshot);
  const { rerun, drafts } = await runOnBaseCopy(context, contract, earlier, baseCase, candidate);
  // The old hard limit binds the change that edits it, on a new or edited workload too.
  const pastOldLimit =
    baseContract.contract && !candidate.aborted
      ? hardLimit({ contract: baseContract.contract, workload: workload.name, candidate })
      : [];
  const input: CaseInput = {
    workload: workload.name,
    contract,
    candidate,
    base: baseCase.workload && !rerun ? undefined : base,
    baseContract: earlier,
    rerun: rerun && comparable(rerun),
    circumstances: [...(baseCase.drafts ?? []), ...drafts, ...pastOldLimit],
    waivers: waiversFor(context.pending, pair.names, [workload.name]),
  };
  const judgement = await judge(input);
  const { findings, usage, comparison } = judgement;

  const { report } = outcome;
  const measured = { id: report.id, input, units: workload.settings.units };
  await addReviews(findings, [measured]);
  Object.assign(report, describeChange(contract, base, candidate, comparison), {
    findings: collapse(findings, loaded.lines),
    verdict: verdictOf(findings),
  });
  if (context.display) report.display = await displayFor(measured, judgement, report);
  outcome.kept = keptForReview(measured);
  outcome.usage = usage;
  outcome.facts = await factsOf({ loaded, workload, input, report }, baseCase, context.plan !== undefined);
  if (context.isRecording) outcome.failures = findings.filter(({ severity }) => severity === 'fail');
  if (baseCase.unavailable && !context.isRecording) throw baseCase.unavailable;
  if (report.verdict !== 'fail')
    context.plan?.addCase(loaded, workload, run.snapshot, baseCase.isOwnRecord ? undefined : base);
  await context.observe?.({ loaded, workload, input, report });
}

async function runCandidate(
  context: RunContext,
  working: Contract,
  earlier: Contract | undefined,
  workload: Workload,
): Promise<Run> {
  const contract = { ...working, cli: context.cli ?? working.cli };
  const projections = [...working.projections, ...(earlier?.projections ?? [])];
  const start = (): Promise<Run> =>
    captureRun({ site: context.suite.project, contract, workload, projections }, context.workspace);
  const first = await start();
  for (let count = 1; count < context.repeat && !first.snapshot.aborted; count++) {
    const { snapshot } = await start();
    if (!isSameRun(first.snapshot, snapshot, contract)) throw unstableOutput(first.snapshot, snapshot, contract);
  }
  return first;
}

/** Shrinking a fixture hides nothing: the candidate also runs on the base's copy of an edited workload. */
async function runOnBaseCopy(
  context: RunContext,
  contract: Contract,
  earlier: Contract | undefined,
  { workload, isEditOfBase }: BaseCase,
  candidate: Snapshot,
): Promise<{ rerun?: Snapshot; drafts: Draft[] }> {
  if (!workload) return { drafts: [] };
  let rerun: Snapshot;
  try {
    rerun = (await runCandidate(context, contract, earlier, workload)).snapshot;
  } catch (error) {
    if (!(error instanceof SetupFailed || error instanceof ProgramNotFound)) throw error;
    return {
      drafts: [
        baselineUnusable(`the candidate cannot run on the base's workload. ${error.message}`),
        workloadChanged(workload.name, false),
      ],
    };
  }
  const [before, after] = [rerun, candidate].map((snapshot) => stableSize(snapshot, 'bytes', contract)) as [
    number,
    number,
  ];
  const hasShrunk = after < before && !candidate.aborted && !isEditOfBase;
  return {
    rerun,
    drafts: [
      workloadChanged(workload.name, true),
      ...(hasShrunk ? [workloadShrunk(workload.name, before, after)] : []),
    ],
  };
}
