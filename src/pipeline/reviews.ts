import type { MeasuredCase } from '../analysis/review.js';
import type { Judgement } from '../judge/judge.js';
import type { Rated } from '../model/draft.js';
import type { Display } from '../model/schemas/explanation.js';
import type { CaseReport } from '../model/schemas/report.js';
import { canonicalJson } from '../model/value.js';
import { isUnchanged } from '../render/summary.js';
import { isEditRule, ruleOf } from '../rules/shared/registry.js';

// The code that explains an output is loaded only for a case that needs it.

function needsReview({ rule, severity, key, migration }: Rated): boolean {
  if (isEditRule(rule)) return migration !== null && Boolean(key?.startsWith('budget'));
  return severity !== 'note' && ruleOf(rule).limit !== undefined;
}

/** Gives each budget failure and each justified increase its `review`. */
export async function withReviews<F extends Rated>(findings: F[], cases: readonly MeasuredCase[]): Promise<F[]> {
  if (!findings.some(needsReview)) return findings;
  const { reviewOf } = await import('../analysis/review.js');
  const casesOf = ({ output }: Rated) =>
    cases.filter(({ input }) => [input.output?.name, input.output?.key].includes(output));
  return Promise.all(
    findings.map(async (each) => (needsReview(each) ? { ...each, review: await reviewOf(each, casesOf(each)) } : each)),
  );
}

/** A case's outputs, if a finding about its whole contract may need a review. The copies hold no decoded documents. */
export function keptForReview({ input, ...rest }: MeasuredCase): MeasuredCase | undefined {
  const { contract, baseContract = contract, base, candidate, rerun } = input;
  const isEdited = canonicalJson(contract.budget) !== canonicalJson(baseContract.budget);
  if (candidate.aborted || !(contract.budget.perUnit || isEdited)) return undefined;
  return {
    ...rest,
    input: { ...input, base: base && { ...base }, candidate: { ...candidate }, rerun: rerun && { ...rerun } },
  };
}

export async function displayFor(
  { input, units: counts }: MeasuredCase,
  judgement: Judgement,
  report: CaseReport,
): Promise<Display> {
  // A chart has one axis.
  const units = typeof counts === 'number' ? counts : undefined;
  if (isUnchanged(report)) return { units };
  const { displayOf } = await import('../analysis/display.js');
  return { units, ...displayOf(input, judgement) };
}
