import { withoutShared } from '../compare/multiset.js';
import { fromFirstDifference } from '../compare/preview.js';
import { proseOf } from '../compare/select.js';
import type { Draft, Violation } from '../model/draft.js';
import type { InstructionComparison } from '../model/obligation.js';
import { SEVERITY_RANK } from '../model/rule.js';
import { collapseWhitespace } from '../model/wording.js';
import { rule as obligationLost } from './obligation-lost.js';
import type { Comparison } from './shared/comparison.js';
import { changedInstructions, EVIDENCE_LENGTH } from './shared/instructions.js';
import type { Rule } from './shared/rule.js';
import { severityOf } from './shared/rule.js';
import { uncoveredChanges } from './shared/uncovered.js';

export const rule: Rule<'instruction-changed'> = {
  id: 'instruction-changed',
  severity: 'review',
  waivedBy: 'path',
  isAboutWords: true,
  onChange,
  onRemainder,
};

const WHOLE_TEXT_LENGTH = 600;

async function onChange(comparison: Required<Comparison>): Promise<Violation[]> {
  const rank = (of: Rule): number => SEVERITY_RANK[severityOf(of, comparison.contract)];
  return (await changedInstructions(comparison)).flatMap(({ before, after, place, ...found }) => {
    const violation = { ...changed(before, after, found), ...place };
    // A contract that plays down certain losses still hears that the words changed.
    if (found.lost.length === 0 || rank(obligationLost) < rank(rule)) return violation;
    const message = 'The instruction changed in other sentences too.';
    return hasOtherEdits(before, after, found) ? { ...violation, message, yieldsTo: obligationLost.id } : [];
  });
}

function onRemainder(comparison: Required<Comparison>, earlier: Draft[]): Violation[] {
  return uncoveredChanges(comparison, earlier, 'instruction', ({ kind, before = null, after = null }) => ({
    message: kind === 'reordered' ? 'The instructions are in another order.' : 'There is a new instruction.',
    next: 'Make sure that it agrees with the others, and that they still come in the right order.',
    ...fromFirstDifference(proseOf(before), proseOf(after), WHOLE_TEXT_LENGTH),
  }));
}

function changed(before: string, after: string, { suspected }: InstructionComparison): Violation {
  return {
    message: after === '' ? 'The instruction is gone.' : "The instruction's words changed, and no loss is certain.",
    next: 'Read both texts, and make sure that the new one asks for all that the old one did.',
    ...changedSentences(before, after),
    ...(suspected.length > 0 && { suspects: suspected.map(({ kind, span }) => ({ kind, span })) }),
  };
}

function differingSentences(before: string, after: string): [removed: string[], added: string[]] {
  const sentences = (text: string): string[] =>
    text
      .split(/(?<=[.!?。])\s+|\n(?=\s*(?:\n|[-*#]|\d+\.))/)
      .map(collapseWhitespace)
      .filter(Boolean);
  return withoutShared(sentences(before), sentences(after), (sentence) => sentence);
}

/** Whether a sentence changed that no loss quotes. */
function hasOtherEdits(before: string, after: string, { lost }: InstructionComparison): boolean {
  const words = (text: string): string => collapseWhitespace(text.replace(/^\s*(?:[-*#]+|\d+\.)\s|[.!?;:]\s*$/g, ''));
  const quoted = lost.flatMap(({ sentence, nearest }) => [words(sentence), words(nearest)]).join('\n');
  return differingSentences(before, after)
    .flat()
    .some((sentence) => !quoted.includes(words(sentence)));
}

/** Short texts whole; of long ones, the sentences that differ. */
function changedSentences(before: string, after: string): { before: string; after: string } {
  if (Math.max(before.length, after.length) <= WHOLE_TEXT_LENGTH) return { before, after };
  const [removed, added] = differingSentences(before, after);
  if (removed.length + added.length === 0) return fromFirstDifference(before, after, WHOLE_TEXT_LENGTH);
  return fromFirstDifference(removed.join('\n'), added.join('\n'), EVIDENCE_LENGTH);
}
