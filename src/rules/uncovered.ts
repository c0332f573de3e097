import type { Draft } from '../model/draft.js';
import { type LocationTree, treeOf } from '../model/location.js';
import type { Value } from '../model/value.js';
import { counted } from '../model/wording.js';
import type { Change } from '../output/align.js';
import { evidenceOf, fromFirstDifference, preview, previewItems, typeName } from '../output/preview.js';
import { proseOf, select, selectsNodes } from '../output/select.js';
import type { Comparison } from './comparison.js';

export const REVIEW = 'Make sure that no consumer relies on it, then record it with `contract update`.';

/** The changes in a JSON output that no promise covers and no finding in `earlier` accounts for. */
export function uncoveredChanges({ base, contract }: Required<Comparison>, earlier: Draft[]): Draft[] {
  const subtrees = treeOf(earlier.flatMap(({ explains }) => (explains?.subtree ? [explains.subtree] : [])));
  const lists = treeOf(earlier.flatMap(({ explains }) => (explains?.itemsOf ? [explains.itemsOf] : [])));
  const prose = treeOf(
    contract.instructions
      .filter((selector) => selectsNodes(base.view, selector))
      .flatMap((selector) => select(base.view, selector).map(({ location }) => location ?? [])),
  );
  return base.alignment
    .allChanges()
    .filter((change) => !subtrees.covers(change.location) && !isRewording(change, prose))
    .filter(({ kind, location }) => !(kind === 'items-removed' && lists.find(location)?.mark))
    .map((change) => ({
      location: change.location,
      found: change.after,
      ...(reorderedSteps(change, prose) ?? describe(change)),
    }));
}

/** The instruction rules judge the words of an instruction. */
function isRewording({ kind, location, before, indices = [] }: Change, prose: LocationTree<true>): boolean {
  if (kind === 'altered') return typeof before === 'string' && before !== '' && prose.covers(location);
  const isProse = (index: number): boolean =>
    Boolean(typeof (before as Value[])[index] === 'string' && (before as Value[])[index]) &&
    prose.covers([...location, index]);
  return kind === 'items-removed' && indices.every(isProse);
}

/** Where each string of a list is an instruction of its own, nothing else sees their order. */
function reorderedSteps({ kind, location, before, after }: Change, prose: LocationTree<true>): Draft | undefined {
  if (kind !== 'reordered' || prose.covers(location)) return undefined;
  const steps = before as Value[];
  if (!steps.every((step, index) => typeof step === 'string' && prose.covers([...location, index]))) return undefined;
  return {
    rule: 'instruction-changed',
    message: 'The instructions are in another order.',
    next: 'Make sure that none of them has to follow another.',
    ...fromFirstDifference(proseOf(steps), proseOf(after as Value), 600),
  };
}

function describe({ kind, before = null, after = null, indices = [] }: Change): Draft {
  const items = (list: Value): string => previewItems(indices.map((index) => (list as Value[])[index]));
  switch (kind) {
    case 'key-removed':
      return { rule: 'key-removed', message: 'A key is gone.', next: REVIEW, before: preview(before) };
    case 'retyped':
      return {
        rule: 'type-changed',
        message: `This was ${typeName(before)} and is now ${typeName(after)}.`,
        next: REVIEW,
        ...evidenceOf(before, after),
      };
    case 'altered':
      return {
        rule: 'value-changed',
        message: 'A value changed.',
        next: `${REVIEW} If it differs in every run, list it under \`volatile\`.`,
        ...evidenceOf(before, after),
      };
    case 'items-removed':
      return {
        rule: 'items-removed',
        message: `${indices.length} of ${counted((before as Value[]).length, 'item')} left the list.`,
        next: REVIEW,
        before: items(before),
      };
    case 'key-added':
      return { rule: 'content-added', message: 'A key was added.', after: preview(after) };
    case 'items-added':
      return {
        rule: 'content-added',
        message: `The list gained ${counted(indices.length, 'item')}.`,
        after: items(after),
      };
    case 'reordered':
      return { rule: 'order-changed', message: 'The items are in another order.' };
  }
}
