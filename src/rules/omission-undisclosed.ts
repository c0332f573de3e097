import type { Violation } from '../model/draft.js';
import { startsWith } from '../model/location.js';
import { counted } from '../model/wording.js';
import type { BoundedList } from './shared/bounded-lists.js';
import { inProjections } from './shared/bounded-lists.js';
import type { Comparison } from './shared/comparison.js';
import type { ItemList } from './shared/projection-items.js';
import { RESTORE } from './shared/required-paths.js';
import { unmetRequirements } from './shared/requirements.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'omission-undisclosed'> = {
  id: 'omission-undisclosed',
  severity: 'fail',
  waivedBy: 'path',
  isAboutList: true,
  onOutput,
};

function onOutput(comparison: Comparison): Violation[] {
  const inViews = inProjections(comparison, (_, { lists, gone }) => [
    ...gone.map(listGone),
    ...lists.flatMap(miscounted),
  ]);
  // A required value that is gone, emptied or retyped also leaves no list to count.
  const { missing, emptied, retyped, omitted } = unmetRequirements(comparison);
  const isOutranked = ({ location }: Violation): boolean =>
    [...missing, ...emptied, ...retyped].some(
      ({ explains }) => location && explains?.subtree && startsWith(location, explains.subtree),
    );
  // Only a command's stdout can have a projection.
  const left = comparison.contract.protocol ? omitted.map((each) => ({ ...each, next: RESTORE })) : omitted;
  return [...left, ...inViews.filter((violation) => !isOutranked(violation))];
}

function listGone({ location, items }: ItemList): Violation {
  return {
    location,
    message: `The bounded list of ${counted(items.length, 'item')} is gone, which reads as "there is nothing".`,
    next: 'Keep the list in the view, or accept the loss with `contract accept`.',
    explains: { subtree: location },
  };
}

function miscounted({ before, now, fault, ownFault }: BoundedList): Violation[] {
  const next = 'Print counts that describe all the items, not only those shown.';
  const blocked = ownFault && `no migration can make wrong counts right. ${ownFault.slice(0, -1)}`;
  return fault ? [{ location: before?.location ?? now.location, message: fault, next, blocked }] : [];
}
