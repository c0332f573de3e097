import { documentOf } from '../compare/decode.js';
import { isSameText } from '../compare/lines.js';
import { stableText, viewOf } from '../compare/view.js';
import { compactText } from '../formats/document.js';
import { measureMetric, sizesOf } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import type { CaseReport } from '../model/schemas/report.js';
import type { Capture } from '../model/snapshot.js';
import { equalValues } from '../model/value.js';
import { saysTheSame } from '../rules/form-changed.js';
import { type Comparison, hasBase } from '../rules/shared/comparison.js';
import { changesetOf } from './changeset.js';

export type ChangeDescription = Pick<
  CaseReport,
  'change' | 'base' | 'candidate' | 'tokenChange' | 'changeset' | 'changesetOmitted'
>;

/** How two outputs differ, for display. No verdict depends on it. */
export function describeChange(
  contract: Contract,
  base: Capture | undefined,
  candidate: Capture,
  comparison: Comparison | undefined,
): ChangeDescription {
  // To measure a large output that is broken would take longer than all the rest.
  const isMeasured = candidate.stdout.length <= LIMITS.largeBytes || documentOf(candidate, contract) !== undefined;
  const sizes = {
    base: base && !base.aborted ? sizesOf(base, contract) : null,
    candidate: candidate.aborted || !isMeasured ? null : sizesOf(candidate, contract),
  };
  const change = base ? classify(contract, base, candidate, comparison) : 'new';
  if (!base || !sizes.base || !sizes.candidate || change === 'identical') return { change, ...sizes };

  const changeset = comparison && hasBase(comparison) ? changesetOf(comparison) : {};
  // The split takes two more counts of tokens.
  if (Math.max(sizes.base.bytes, sizes.candidate.bytes) > LIMITS.largeBytes) return { change, ...sizes, ...changeset };
  const compactTokens = ({ stdout }: Capture): number =>
    measureMetric(compactText(stdout, contract), 'tokens', contract);
  const total = sizes.candidate.tokens - sizes.base.tokens;
  // What is mere whitespace can only be told within one format.
  const isAcross = comparison?.base && comparison.base.view.format !== comparison.candidate.format;
  const content = change === 'presentation' ? 0 : isAcross ? total : compactTokens(candidate) - compactTokens(base);
  const tokenChange = { whitespace: total - content, content };
  return { change, ...sizes, tokenChange, ...changeset };
}

function classify(
  contract: Contract,
  base: Capture,
  candidate: Capture,
  comparison?: Comparison,
): CaseReport['change'] {
  if (candidate.aborted || candidate.notUtf8) return 'content';
  if (saysTheSame(base, candidate, contract)) return 'identical';
  // Only the form of a volatile value differs.
  if (stableText(base, contract) === stableText(candidate, contract)) return 'content';
  // Across formats, only the comparison has both sides in the same terms.
  const views = [comparison?.base?.view, comparison?.candidate];
  const isCompared = views[0]?.source === base.stdout && views[1]?.source === candidate.stdout;
  const [before, after] = isCompared ? views : [viewOf(base, contract), viewOf(candidate, contract)];
  if (!before || !after) return 'content';
  return (before.json ? equalValues(before.masked, after.masked) : isSameText(before, after))
    ? 'presentation'
    : 'content';
}
