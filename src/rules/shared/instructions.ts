import { proseOf, type Selection, select, selectsNodes } from '../../compare/select.js';
import { labelOf, promiseId } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import type { Location } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { InstructionComparison } from '../../model/obligation.js';
import type { Selector } from '../../model/schemas/contract.js';
import { collapseWhitespace } from '../../model/wording.js';
import type { Comparison } from './comparison.js';
import { fateOfInstruction } from './input-schemas.js';

export const EVIDENCE_LENGTH = 4000;

interface Rewrite {
  before: string;
  after: string;
  place: Omit<Violation, 'message'>;
}

/** Each instruction whose words changed, with what the built-in reader and the contract's make of it. */
export async function changedInstructions(
  comparison: Required<Comparison>,
): Promise<(Rewrite & InstructionComparison)[]> {
  const { contract, candidate } = comparison;
  const changed = memoize(comparison, 'rewrites', () =>
    contract.instructions.flatMap((selector) => {
      const promise = promiseId('instructions', selector);
      const retires = select(candidate, selector).length === 0 ? [promise] : [];
      return rewrites(selector, comparison)
        .filter(({ before, after }) => collapseWhitespace(before) !== collapseWhitespace(after))
        .map((rewrite) => ({ ...rewrite, place: { ...rewrite.place, promise, retires, found: rewrite.after } }));
    }),
  );
  if (changed.length === 0) return [];
  const { compareInstructions } = await import('../../obligations/compare.js');
  const { withSecondOpinion } = await import('../../reader/second-opinion.js');
  const read = await Promise.all(
    changed.map(({ before, after }) => comparison.reader?.lossesOf(contract, before, after)),
  );
  return changed.map(({ before, after, place }, index) => {
    const found = memoize(candidate, `${before}\0${after}`, () => compareInstructions(before, after));
    return { before, after, place, ...(read[index] ? withSecondOpinion(before, found, read[index]) : found) };
  });
}

function rewrites(selector: Selector, comparison: Required<Comparison>): Rewrite[] {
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
