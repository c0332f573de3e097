import type { Change } from '../compare/align.js';
import { evidenceOf, fromFirstDifference, preview, previewItems, typeName } from '../compare/preview.js';
import { proseOf, select, selectsNodes } from '../compare/select.js';
import type { View } from '../compare/view.js';
import type { Draft } from '../model/draft.js';
import { generalPathOf, type Location, type LocationTree, treeOf } from '../model/location.js';
import type { Value } from '../model/value.js';
import { counted } from '../model/wording.js';
import type { Comparison } from './comparison.js';

export const REVIEW = 'Make sure that no consumer relies on it, then record it with `contract update`.';

/** The changes in a JSON output that no promise covers and no finding in `earlier` accounts for. */
export function uncoveredChanges({ base, candidate, contract }: Required<Comparison>, earlier: Draft[]): Draft[] {
  const subtrees = treeOf(earlier.flatMap(({ explains }) => (explains?.subtree ? [explains.subtree] : [])));
  const lists = treeOf(earlier.flatMap(({ explains }) => (explains?.itemsOf ? [explains.itemsOf] : [])));
  const instructionsIn = (view: View): Location[] =>
    contract.instructions
      .filter((selector) => selectsNodes(view, selector))
      .flatMap((selector) => select(view, selector).map(({ location }) => location ?? []));
  const prose = treeOf(instructionsIn(base.view));
  const inCandidate = new Set(instructionsIn(candidate).map(generalPathOf));
  return base.alignment
    .allChanges()
    .filter((change) => !subtrees.covers(change.location) && !isRewording(change, prose))
    .filter(({ kind, location }) => !(kind === 'items-removed' && lists.find(location)?.mark))
    .map((change) => ({
      location: change.location,
      found: change.after,
      ...(newInstructions(change, inCandidate) ?? describe(change)),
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

/** An instruction that is new, or that traded places with another, has no old text for the instruction rules to read. */
function newInstructions(
  { kind, location, before, after = null }: Change,
  paths: ReadonlySet<string>,
): Draft | undefined {
  const isOfSteps =
    (kind === 'reordered' || kind === 'items-added') && (after as Value[]).every((step) => typeof step === 'string');
  if (paths.size === 0 || !(isOfSteps || kind === 'key-added')) return undefined;
  if (!paths.has(generalPathOf(isOfSteps ? [...location, 0] : location)) || proseOf(after) === '') return undefined;
  return {
    rule: 'instruction-changed',
    message: kind === 'reordered' ? 'The instructions are in another order.' : 'There is a new instruction.',
    next: 'Make sure that it agrees with the others, and that they still come in the right order.',
    ...fromFirstDifference(proseOf(before ?? null), proseOf(after), 600),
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
