import { fromFirstDifference } from '../compare/preview.js';
import { proseOf } from '../compare/select.js';
import type { Draft, Violation } from '../model/draft.js';
import { SEVERITY_RANK } from '../model/rule.js';
import { rule as instructionMoved } from './instruction-moved.js';
import { rule as literalReplaced } from './literal-replaced.js';
import { rule as obligationLost } from './obligation-lost.js';
import type { Comparison } from './shared/comparison.js';
import { type ChangedInstruction, changedInstructions, EVIDENCE_LENGTH } from './shared/instructions.js';
import { type Rule, severityOf } from './shared/rule.js';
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
  return (await changedInstructions(comparison)).flatMap((instruction) => {
    const { lost, replaced, moved, suspected, rest, place } = instruction;
    const told = [
      ...(lost.length > 0 ? [obligationLost] : []),
      ...(replaced.length > 0 ? [literalReplaced] : []),
      ...(moved.length > 0 ? [instructionMoved] : []),
    ];
    // A contract that plays the other rules down still hears that the words changed.
    const isRest = told.length > 0 && told.every((other) => rank(other) >= rank(rule));
    if (isRest && rest.before + rest.after === '' && suspected.length === 0) return [];
    return {
      ...(isRest ? otherEdits(instruction) : allEdits(instruction)),
      next: 'Read both texts, and make sure that the new one asks for all that the old one did.',
      ...(suspected.length > 0 && { suspects: suspected.map(({ kind, span, lines }) => ({ kind, span, lines })) }),
      ...place,
    };
  });
}

function onRemainder(comparison: Required<Comparison>, earlier: Draft[]): Violation[] {
  return uncoveredChanges(comparison, earlier, 'instruction', ({ kind, before = null, after = null }) => ({
    message: kind === 'reordered' ? 'The instructions are in another order.' : 'There is a new instruction.',
    next: 'Make sure that it agrees with the others, and that they still come in the right order.',
    ...fromFirstDifference(proseOf(before), proseOf(after), WHOLE_TEXT_LENGTH),
  }));
}

function otherEdits({ rest }: ChangedInstruction): Violation {
  const message = 'The instruction changed in other sentences too.';
  return { message, ...fromFirstDifference(rest.before, rest.after, EVIDENCE_LENGTH) };
}

/** Short texts whole; of long ones, what differs. */
function allEdits({ before, after, rest, changes, lost, replaced, moved }: ChangedInstruction): Violation {
  const message =
    after === '' ? 'The instruction is gone.' : "The instruction's words changed, and no loss is certain.";
  if (Math.max(before.length, after.length) <= WHOLE_TEXT_LENGTH) return { message, before, after };
  const isAllRest = lost.length + replaced.length + moved.length === 0;
  const side = (name: 'before' | 'after'): string =>
    isAllRest ? rest[name] : changes.flatMap((change) => change[name] || []).join('\n');
  return side('before') === side('after')
    ? { message, ...fromFirstDifference(before, after, WHOLE_TEXT_LENGTH) }
    : { message, ...fromFirstDifference(side('before'), side('after'), EVIDENCE_LENGTH) };
}
