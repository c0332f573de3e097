import type { MeasuredCase } from '../analysis/review.js';
import { whyUnavailable } from '../baselines/baseline.js';
import { withShown } from '../judge/collapse.js';
import type { WaiverUsage } from '../judge/waive.js';
import { type Declarable, withEntries } from '../judge/waivers/entries.js';
import { groupBy } from '../model/group.js';
import { outputPromise } from '../model/outputs.js';
import { InvalidInput, problemOf } from '../model/problem.js';
import type { CaseReport, Problem, Receipt } from '../model/schemas/report.js';
import type { TriedCase } from '../model/schemas/trial-result.js';
import { type CapturedCase, type CaseResult, captureCases } from './capture.js';
import { type CaseFacts, factsOf } from './case-facts.js';
import { reportCase } from './case-report.js';
import { outputCases } from './output-cases.js';
import { type CitedEvidence, readEvidence } from './pending-migrations.js';
import type { Plan } from './plan.js';
import { CaseReader, type ReaderRemarks } from './readers.js';
import { type CaseRecord, recordCase } from './record.js';
import { keptForReview } from './reviews.js';

/** All that outlives a case: its outputs do not, unless a budget review or the record needs them. */
export interface EvaluatedCase {
  report: CaseReport;
  receipt: Promise<Partial<Receipt>>;
  /** Why the case is invalid, though it was judged: it has no baseline. */
  error?: Problem;
  /** The base in git lacks the case. */
  isNew?: boolean;
  warnings: Problem[];
  usage: WaiverUsage;
  remarks: ReaderRemarks;
  /** The failures that no migration waives, when recording. */
  failures: Declarable[];
  facts: CaseFacts;
  kept: MeasuredCase[];
  record?: CaseRecord;
  /** The case as a trial would see it now, if a migration cites one. */
  tried?: TriedCase;
}

export interface Evaluation {
  cases: CaseResult<EvaluatedCase>[];
  evidence: CitedEvidence[];
}

/** A case that only matches the record which the change itself wrote is new, not unchanged. */
const AS_NEW = { change: 'new', base: null, tokenChange: undefined } as const;

/** Captures and judges every planned case. */
export async function evaluate(plan: Plan): Promise<Evaluation> {
  const evidence = await Promise.all(plan.pending.map((migration) => readEvidence(migration, plan)));
  return { evidence, cases: await captureCases(plan, (captured) => evaluateCase(plan, evidence, captured)) };
}

async function evaluateCase(plan: Plan, evidence: CitedEvidence[], captured: CapturedCase): Promise<EvaluatedCase> {
  const { id, loaded, workload, baseCase, input, run } = captured;
  const { isRecording, display } = plan.options;
  const reader = new CaseReader(plan.readers, id, input.baseContract);
  const measured = { id, input: { ...input, reader }, units: workload.settings.units };
  const { report, findings, usage, warnings, outputsOf, comparisonOf } = await reportCase(measured, {
    lines: loaded.lines,
    display,
  });
  const unavailable = isRecording ? undefined : (whyUnavailable(baseCase) ?? unrecordedOutput(plan, captured));
  // A check against git also says whether the working record is up to date.
  const isForRecord = isRecording || plan.baseline.description.kind === 'git';
  const trial = evidence.flatMap(({ trials }) => trials).find(({ cases }) => cases.includes(id));
  const failures = isRecording ? findings.filter(({ severity }) => severity === 'fail') : [];
  const isOwnRecord = baseCase.state === 'own-record' && report.change === 'identical';
  return {
    // A quote that was sliced from an output would keep all of it in memory; a copy does not.
    report: structuredClone({ ...report, ...(unavailable && { verdict: 'invalid' }), ...(isOwnRecord && AS_NEW) }),
    receipt: run.receipt,
    error: unavailable && { ...problemOf(unavailable), case: id },
    isNew: baseCase.isNew,
    warnings,
    usage,
    remarks: reader.remarks,
    failures: [...groupBy(failures, ({ output = '' }) => output)].flatMap(([name, own]) =>
      withEntries(withShown(own, comparisonOf(name)), outputsOf(name)),
    ),
    facts: await factsOf(captured, findings, isForRecord),
    kept: [input, ...outputCases(input)].flatMap((each) => keptForReview({ ...measured, input: each }) ?? []),
    record:
      isForRecord && !unavailable && report.verdict !== 'fail'
        ? recordCase(plan.suite.project.tree, captured)
        : undefined,
    tried: trial?.seenIn(captured),
  };
}

/** An output that golden/ lacks would be compared with nothing. Against git, `golden-stale` asks for its record. */
function unrecordedOutput({ baseline }: Plan, { input, loaded }: CapturedCase): InvalidInput | undefined {
  if (baseline.description.kind !== 'golden') return undefined;
  const fresh = outputCases(input).find(
    ({ base, baseContract, candidate }) => !base && !baseContract && !candidate.isUnwritten,
  );
  const message = `${fresh?.output.name} has no golden output yet. Record it with \`contract update\`.`;
  return fresh && new InvalidInput(message, loaded.lines.get(outputPromise(fresh.output.key)));
}
