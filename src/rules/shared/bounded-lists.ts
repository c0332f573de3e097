import { identitiesIn } from '../../compare/align.js';
import type { View } from '../../compare/view.js';
import { labelOf, promiseId } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import type { Location } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { Projection } from '../../model/schemas/contract.js';
import type { Comparison } from './comparison.js';
import { comparisonOf } from './comparison.js';
import { countFault, countsOf, totalOf } from './projection-counts.js';
import { detailFault, detailView } from './projection-detail.js';
import type { Inventory, ItemList, NumberedList, Side } from './projection-items.js';
import { digestNames, listsOf, pairLists, takeInventory, viewWithItems } from './projection-items.js';

/** What became of one list that a projection bounds. */
export interface BoundedList {
  before?: NumberedList;
  now: NumberedList;
  inventory: Inventory;
  /** How many items the view says there are in all. */
  total: number;
  /** How the view's counts mislead, if they do. */
  fault?: string;
  /** How they do so whatever the baseline held. */
  ownFault?: string;
}

export interface ProjectionState {
  baseDetail?: View;
  /** The candidate's detail output, if it is of use. */
  detail?: View;
  lists: BoundedList[];
  /** The baseline's lists that the view no longer has. */
  gone: ItemList[];
}

function projectionState(projection: Projection, comparison: Comparison): ProjectionState {
  return memoize(comparison, promiseId('projections', projection), () => {
    const { contract, candidate, base, snapshots } = comparison;
    const isOfUse = !detailFault(snapshots.candidate, projection, contract);
    const details = {
      baseDetail: detailView(snapshots.base, projection, contract),
      detail: isOfUse ? detailView(snapshots.candidate, projection, contract) : undefined,
    };
    const pairs = projection.items ? pairLists(projection.items, candidate, base) : [];
    return {
      ...details,
      lists: pairs.flatMap(({ before, now }) => (now ? boundedList(projection, comparison, details, before, now) : [])),
      gone: pairs.flatMap(({ before, now }) => (before && !now ? before : [])),
    };
  });
}

/** Runs `check` on each projection, and ties what it finds to that promise. */
export function inProjections(
  comparison: Comparison,
  check: (projection: Projection, state: ProjectionState) => Violation[],
): Violation[] {
  return comparison.contract.projections.flatMap((projection) => {
    const promise = promiseId('projections', projection);
    const found = check(projection, projectionState(projection, comparison));
    return found.map((violation) => ({
      path: labelOf(projection.items ?? '$'),
      ...violation,
      promise,
      retires: [promise],
    }));
  });
}

function boundedList(
  projection: Projection,
  { contract, base, candidate }: Comparison,
  { baseDetail, detail }: Pick<ProjectionState, 'baseDetail' | 'detail'>,
  before: NumberedList | undefined,
  now: NumberedList,
): BoundedList {
  const sideOf = (list: NumberedList | undefined, view: View | undefined): Side => ({
    shown: list?.items ?? [],
    digests: digestNames(base?.view ?? candidate, contract),
    detail: (list && listsOf(view, projection.detail.items ?? projection.items ?? '$')[list.position]?.items) ?? [],
  });
  const declared = now.location && identitiesIn(candidate, contract.identity).find(now.location)?.mark;
  const inventory = takeInventory(sideOf(before, baseDetail), sideOf(now, detail), declared);
  const { distinct, reachable, reachableBefore, lost } = inventory;

  const shown = now.items.length;
  const counts = countsOf(projection, candidate, now.position);
  const countsBefore = before && base ? countsOf(projection, base.view, before.position) : {};
  const totalBefore = Math.max(totalOf(countsBefore, before?.items.length ?? 0) ?? 0, reachableBefore);
  const isAllThere = Boolean(detail && before) && lost.length === 0 && reachable === totalBefore;
  const fault = countFault(projection, counts, countsBefore, { shown, distinct, totalBefore, reachable, isAllThere });
  const ownFault = countFault(
    projection,
    counts,
    {},
    { shown, distinct, totalBefore: 0, reachable, isAllThere: false },
  );
  return { before, now, inventory, total: totalOf(counts, shown) ?? 0, fault, ownFault };
}

/** Items that comparing the two views misses, put in the list's place for the content rules. */
export interface HiddenItems {
  comparison: Comparison;
  list: Location;
  /** For each item of the comparison, its index in the output that it came from. */
  indices: number[];
}

export function hiddenItems(projection: Projection, comparison: Comparison): HiddenItems[] {
  const { contract, workload, base, candidate } = comparison;
  return projectionState(projection, comparison).lists.flatMap(
    ({ before, now: { location }, inventory: { unseen } }) => {
      if (!location || unseen.length === 0) return [];
      const [old, current] = [unseen.flatMap((item) => item.before ?? []), unseen.map(({ now }) => now)];
      const was = base && before?.location && viewWithItems(base.view, before.location, old);
      const forItems = { ...contract, projections: [], schema: undefined };
      return {
        comparison: comparisonOf(forItems, workload, was, viewWithItems(candidate, location, current)),
        list: before?.location ?? location,
        indices: current.map(({ index }) => index),
      };
    },
  );
}
