import { proseOf, type Selection, select, selectsNodes } from '../../compare/select.js';
import { labelOf, promiseId } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import { generalPathOf, type Location } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { InstructionComparison, TextPlace } from '../../model/obligation.js';
import type { Selector } from '../../model/schemas/contract.js';
import { collapseWhitespace, oneLine } from '../../model/wording.js';
import type { Comparison } from './comparison.js';
import { retiredIfIdle } from './comparison.js';
import { fateOfInstruction } from './input-schemas.js';
import { elsewhereThan } from './moved-text.js';

export const EVIDENCE_LENGTH = 4000;
const QUOTE_LENGTH = 200;

interface InstructionEdit {
  before: string;
  after: string;
  place: Omit<Violation, 'message'>;
}

export type ChangedInstruction = InstructionEdit & InstructionComparison;

export function quoted(text: string): string {
  return `"${oneLine(text, QUOTE_LENGTH)}"`;
}

export function shownPlace({ lines, heading }: TextPlace): Pick<Violation, 'lines' | 'heading'> {
  return { lines, heading: heading || undefined };
}

/** Each instruction whose words changed, with what the built-in reader and the contract's make of it. */
export function changedInstructions(comparison: Required<Comparison>): Promise<ChangedInstruction[]> {
  return memoize(comparison, 'instructions', () => readChanges(comparison));
}

async function readChanges(comparison: Required<Comparison>): Promise<ChangedInstruction[]> {
  const { contract } = comparison;
  const changed = contract.instructions.flatMap((selector) => {
    const promise = promiseId('instructions', selector);
    const retires = retiredIfIdle(promise, selector, comparison);
    return rewrites(selector, comparison)
      .filter(({ before, after }) => collapseWhitespace(before) !== collapseWhitespace(after))
      .map((rewrite) => ({ ...rewrite, place: { ...rewrite.place, promise, retires, found: rewrite.after } }));
  });
  if (changed.length === 0) return [];
  const { compareInstructions } = await import('../../obligations/compare.js');
  const { sayingsIn } = await import('../../obligations/moved.js');
  const { withSecondOpinion } = await import('../../reader/second-opinion.js');
  const read = await Promise.all(
    changed.map(({ before, after }) => comparison.reader?.lossesOf(contract, before, after)),
  );
  return changed.map(({ before, after, place }, index) => {
    const elsewhere = elsewhereThan(place, comparison, sayingsIn);
    // The items of a list often have one text, and one edit to it.
    const key = [place.location && generalPathOf(place.location), before, after].join('\0');
    const found = memoize(comparison, key, () => compareInstructions(before, after, { elsewhere }));
    return { before, after, place, ...(read[index] ? withSecondOpinion(before, found, read[index]) : found) };
  });
}

function rewrites(selector: Selector, comparison: Required<Comparison>): InstructionEdit[] {
  const selections = select(comparison.base.view, selector);
  if (!selectsNodes(comparison.candidate, selector)) {
    const joined = (parts: Selection[]): string => proseOf(parts.map(({ stable }) => stable));
    const place = { path: labelOf(selector), explains: { ranges: selections.flatMap(({ range }) => range ?? []) } };
    return [{ before: joined(selections), after: joined(select(comparison.candidate, selector)), place }];
  }
  return selections.flatMap(({ location, stable }) => {
    const fate = fateOfInstruction(location as Location, comparison);
    if (fate.is === 'projected' || proseOf(stable) === '') return [];
    // An item that was rewritten past recognition may live on in any of its neighbours.
    const now = fate.is === 'kept' ? fate.now : fate.list;
    return [{ before: proseOf(stable), after: now ? proseOf(now.stable) : '', place: { location } }];
  });
}
