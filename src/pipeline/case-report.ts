import type { MeasuredCase } from '../analysis/review.js';
import { collapse, type PromiseLines } from '../judge/collapse.js';
import { describeChange } from '../judge/describe-change.js';
import { type Judgement, judge } from '../judge/judge.js';
import type { CaseReport } from '../model/schemas/report.js';
import { verdictOf } from '../model/verdict.js';
import { displayFor, withReviews } from './reviews.js';

/** Judges a case, whether it was run or read from saved files, and says what a report shows of it. */
export async function reportCase(
  measured: MeasuredCase,
  { lines, display }: { lines?: PromiseLines; display?: boolean },
): Promise<Judgement & { report: CaseReport }> {
  const { id, input } = measured;
  const judgement = await judge(input);
  const findings = await withReviews(judgement.findings, [measured]);
  const report: CaseReport = {
    id,
    verdict: verdictOf(findings),
    ...describeChange(input.contract, input.base, input.candidate, judgement.comparison),
    receipt: {},
    findings: collapse(findings, lines),
  };
  const shown = display ? { display: await displayFor(measured, judgement, report) } : {};
  return { ...judgement, findings, report: { ...report, ...shown } };
}

export function invalidCase(id: string): CaseReport {
  return { id, verdict: 'invalid', change: 'new', base: null, candidate: null, receipt: {}, findings: [] };
}
