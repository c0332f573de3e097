import { Alignment, identitiesIn } from '../../compare/align.js';
import { locationsOf, subtreeRoot } from '../../compare/jsonpath.js';
import { nodeAt, type Selection, select } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import type { Contract } from '../../model/contract.js';
import { type Location, type LocationTree, treeOf } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { LossReader } from '../../model/reader.js';
import type { Selector } from '../../model/schemas/contract.js';
import type { Snapshot } from '../../model/snapshot.js';
import { valueAt } from '../../model/value.js';
import { detailView } from './projection-detail.js';
import { digestNames, identityFor, listsOf, pairLists } from './projection-items.js';

/** One case's two runs, undecoded. */
export interface CaseRuns {
  contract: Contract;
  workload: string;
  base?: Snapshot;
  candidate: Snapshot;
}

/** What the content rules read: two decoded outputs under one contract. */
export interface Comparison {
  contract: Contract;
  workload: string;
  candidate: View;
  /** Absent when there is nothing to compare with, and only the contract's absolute promises apply. */
  base?: { view: View; alignment: Alignment };
  /** Where the projections' detail outputs are. Empty for two views that no process printed. */
  snapshots: { base?: Snapshot; candidate?: Snapshot };
  reader: LossReader | undefined;
}

export function comparisonOf(
  contract: Contract,
  workload: string,
  base: View | undefined,
  candidate: View,
  snapshots: Comparison['snapshots'] = {},
): Comparison {
  return {
    contract,
    workload,
    candidate,
    base: base && {
      view: base,
      alignment: new Alignment(base, candidate, identitiesOf(base, contract, snapshots.base), formsIn(base, contract)),
    },
    snapshots,
    reader: undefined,
  };
}

function formsIn(base: View, { forms, rules }: Contract): ((location: Location) => boolean) | undefined {
  const paths = forms.filter((selector) => typeof selector === 'string');
  if (paths.length === 0 || (rules['form-changed'] ?? 'fail') !== 'fail') return undefined;
  let places: LocationTree<true> | undefined;
  return (location) => {
    places ??= treeOf(paths.flatMap((path) => locationsOf(subtreeRoot(path), base.json?.plain ?? null)));
    return places.covers(location);
  };
}

/** A bounded list is paired by identity. Similarity would pair an item that left the view with one that came. */
function identitiesOf(base: View, contract: Contract, snapshot: Snapshot | undefined): LocationTree<string[]> {
  const identities = identitiesIn(base, contract.identity);
  for (const projection of contract.projections) {
    if (!projection.items) continue;
    const details = listsOf(detailView(snapshot, projection, contract), projection.detail.items ?? projection.items);
    for (const [position, { items, location }] of listsOf(base, projection.items).entries()) {
      const [node, detail] = [location && identities.reach(location), details[position]?.items];
      if (node && detail)
        node.mark = identityFor({ shown: items, detail, digests: digestNames(base, contract) }, node.mark);
    }
  }
  return identities;
}

/** Whether a projection answers for the items that left this list of the baseline. */
export function isProjected(list: Location, comparison: Comparison): boolean {
  const lists = memoize(comparison, 'projected', () =>
    treeOf(
      comparison.contract.projections
        .flatMap(({ items }) => (items ? pairLists(items, comparison.candidate, comparison.base) : []))
        .flatMap(({ before, now }) => (now && before?.location ? [before.location] : [])),
    ),
  );
  return lists.find(list)?.mark === true;
}

export type Fate =
  | { is: 'kept'; now: Selection }
  /** With the candidate's list, if the location was an item that left it. */
  | { is: 'gone'; list?: Selection }
  /** Its item left a bounded view; the projection looks for it in the detail. */
  | { is: 'projected' };

/** What became of a location of the baseline. */
export function fateOf(location: Location, comparison: Required<Comparison>): Fate {
  const { base, candidate } = comparison;
  const followed = base.alignment.follow(location);
  if ('to' in followed) return { is: 'kept', now: nodeAt(candidate, followed.to) };
  const parent = followed.goneAt.slice(0, -1);
  if (isProjected(parent, comparison)) return { is: 'projected' };
  const list = base.alignment.follow(parent);
  const leftList =
    followed.goneAt.length === location.length && 'to' in list && Array.isArray(valueAt(candidate.masked, list.to));
  return leftList ? { is: 'gone', list: nodeAt(candidate, list.to) } : { is: 'gone' };
}

/** A migration may drop a promise only once it selects nothing. Before that, it still protects something. */
export function retiredIfIdle(promise: string, selector: Selector, { candidate }: Comparison): string[] {
  return select(candidate, selector).length === 0 ? [promise] : [];
}

export function hasBase(comparison: Comparison): comparison is Required<Comparison> {
  return comparison.base !== undefined;
}
