import { withoutShared } from '../compare/lines.js';
import { fromFirstDifference } from '../compare/preview.js';
import { proseOf, type Selection, select, selectsNodes } from '../compare/select.js';
import { labelOf, promiseId, severityOf } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Location } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { InstructionComparison } from '../model/obligation.js';
import { SEVERITY_RANK } from '../model/rule.js';
import type { Selector } from '../model/schemas/contract.js';
import { collapseWhitespace } from '../model/wording.js';
import { type Comparison, fateOf } from './comparison.js';

const WHOLE_TEXT_LENGTH = 600;
const EVIDENCE_LENGTH = 4000;

interface Rewrite {
  before: string;
  after: string;
  place: Pick<Draft, 'location' | 'path' | 'explains'>;
}

/** `obligation-lost` and `instruction-changed`. */
export async function instructions(comparison: Required<Comparison>): Promise<Draft[]> {
  const { contract } = comparison;
  const drafts: Draft[] = [];
  // A contract that plays down certain losses still hears that the words changed.
  const lossSuffices =
    SEVERITY_RANK[severityOf('obligation-lost', contract)] >=
    SEVERITY_RANK[severityOf('instruction-changed', contract)];
  for (const selector of contract.instructions) {
    const promise = promiseId('instructions', selector);
    for (const { before, after, place } of rewrites(selector, comparison)) {
      if (collapseWhitespace(before) === collapseWhitespace(after)) continue;
      const { compareInstructions } = await import('../obligations/compare.js');
      const found = memoize(comparison.candidate, `${before}\0${after}`, () => compareInstructions(before, after));
      const shared = {
        ...place,
        promise,
        retires: select(comparison.candidate, selector).length === 0 ? [promise] : [],
        found: after,
      };
      for (const { kind, span, sentence, nearest } of found.lost) {
        drafts.push({
          rule: 'obligation-lost',
          message: `The instruction lost "${collapseWhitespace(span)}" (${kind}).`,
          next: 'Put it back, or declare the loss in a migration (with `restatedAs` if it is only reworded).',
          kind,
          span,
          ...fromFirstDifference(sentence, nearest, EVIDENCE_LENGTH),
          ...shared,
        });
      }
      if (found.lost.length === 0 || !lossSuffices) drafts.push({ ...changed(before, after, found), ...shared });
      else if (hasOtherEdits(before, after, found)) {
        drafts.push({
          ...changed(before, after, found),
          ...shared,
          message: 'The instruction changed in other sentences too.',
          isRemainder: true,
        });
      }
    }
  }
  return drafts;
}

function changed(before: string, after: string, { suspected }: InstructionComparison): Draft {
  return {
    rule: 'instruction-changed',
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

function rewrites(selector: Selector, comparison: Required<Comparison>): Rewrite[] {
  const selections = select(comparison.base.view, selector);
  if (!selectsNodes(comparison.candidate, selector)) {
    const joined = (parts: Selection[]): string => proseOf(parts.map(({ stable }) => stable));
    const place = { path: labelOf(selector), explains: { ranges: selections.flatMap(({ range }) => range ?? []) } };
    return [{ before: joined(selections), after: joined(select(comparison.candidate, selector)), place }];
  }
  return selections.flatMap(({ location, stable }) => {
    const fate = fateOf(location as Location, comparison);
    if (fate.is === 'projected' || proseOf(stable) === '') return [];
    // An item that was rewritten past recognition may live on in any of its neighbours.
    const now = fate.is === 'kept' ? fate.now : fate.list;
    return [{ before: proseOf(stable), after: now ? proseOf(now.stable) : '', place: { location } }];
  });
}
