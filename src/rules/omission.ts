import { identitiesIn } from '../compare/align.js';
import { previewItems } from '../compare/preview.js';
import type { View } from '../compare/view.js';
import { labelOf, promiseId } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Location } from '../model/location.js';
import type { Projection, Selector } from '../model/schemas/contract.js';
import type { Snapshot } from '../model/snapshot.js';
import { counted } from '../model/wording.js';
import { type Comparison, comparisonOf } from './comparison.js';
import { countFault, countsOf, totalOf } from './projection-counts.js';
import { detailFault, detailView } from './projection-detail.js';
import { type Inventory, type ItemList, listsOf, type Side, takeInventory, viewWithItems } from './projection-items.js';
import { required } from './required.js';

/** Items that comparing the two views misses, put in the list's place for the content rules. */
export interface HiddenItems {
  comparison: Comparison;
  list: Location;
  /** For each item of the comparison, its index in the output that it came from. */
  indices: number[];
}

/** `omission-undisclosed` and `omission-unrecoverable` for one projection. Marks the lists that it answers for. */
export function omissions(
  projection: Projection,
  comparison: Comparison,
  base: Snapshot | undefined,
  candidate: Snapshot,
): { drafts: Draft[]; hidden: HiddenItems[] } {
  const { contract } = comparison;
  const fault = detailFault(candidate, projection, contract);
  const check = new ProjectionCheck(
    projection,
    comparison,
    detailView(base, projection, contract),
    fault ? undefined : detailView(candidate, projection, contract),
  );
  if (projection.items) check.checkLists(projection.items);
  for (const target of projection.reaches ?? []) check.checkReach(target);

  // A view that omits nothing need not print a way back.
  if (fault && (check.isDetailNeeded || !fault.isAbsent)) {
    const list = projection.items ? listsOf(comparison.candidate, projection.items)[0]?.location : undefined;
    check.drafts.push({
      ...fault.draft,
      location: list,
      path: labelOf(projection.items ?? '$'),
      explains: { itemsOf: list },
    });
  }
  const promise = promiseId('projections', projection);
  return { drafts: check.drafts.map((draft) => ({ ...draft, promise, retires: [promise] })), hidden: check.hidden };
}

/** One of the lists that `items` selects. Its counts and its detail's list are those at the same position. */
interface NumberedList extends ItemList {
  position: number;
}

class ProjectionCheck {
  readonly drafts: Draft[] = [];
  readonly hidden: HiddenItems[] = [];
  isDetailNeeded = false;

  constructor(
    private readonly projection: Projection,
    private readonly comparison: Comparison,
    private readonly baseDetail: View | undefined,
    private readonly detail: View | undefined,
  ) {}

  checkReach(target: Selector | { text: string }): void {
    const { contract, workload, base, candidate } = this.comparison;
    // To be reached is to be kept, as `require` means it, by one of the two outputs.
    const keeps = (before: View | undefined, now: View | undefined): boolean =>
      now !== undefined &&
      required(comparisonOf({ ...contract, require: [target] }, workload, before, now)).length === 0;
    const source = [this.baseDetail, base?.view].find((view) => keeps(undefined, view));
    const keptBy = (now: View | undefined): boolean =>
      keeps(Boolean(source?.json) === Boolean(now?.json) ? source : undefined, now);
    if (keptBy(candidate)) return;
    this.isDetailNeeded = true;
    if (!this.detail || keptBy(this.detail)) return;
    this.drafts.push({
      rule: 'omission-unrecoverable',
      path: labelOf(target),
      message: "Neither the view nor the detail command's output has all of this.",
      next: 'Show it in one of them, or declare the loss in a migration.',
    });
  }

  checkLists(selector: Selector): void {
    const { base, candidate } = this.comparison;
    const numbered = (view: View | undefined): NumberedList[] =>
      listsOf(view, selector).map((list, position) => ({ ...list, position }));
    const unpaired = new Map(numbered(candidate).map((list) => [JSON.stringify(list.location), list]));
    for (const before of numbered(base?.view)) {
      const followed = before.location && base?.alignment.follow(before.location);
      const key = JSON.stringify(followed && 'to' in followed ? followed.to : followed);
      const now = unpaired.get(key);
      unpaired.delete(key);
      if (now) this.checkList(selector, before, now);
      else this.drafts.push(listGone(before));
    }
    for (const now of unpaired.values()) this.checkList(selector, undefined, now);
  }

  private checkList(selector: Selector, before: NumberedList | undefined, now: NumberedList): void {
    const { projection, comparison } = this;
    const sideOf = (list: NumberedList | undefined, detail: View | undefined): Side => ({
      shown: list?.items ?? [],
      detail: (list && listsOf(detail, projection.detail.items ?? selector)[list.position]?.items) ?? [],
    });
    const declared =
      now.location && identitiesIn(comparison.candidate, comparison.contract.identity).find(now.location)?.mark;
    const inventory = takeInventory(sideOf(before, this.baseDetail), sideOf(now, this.detail), declared);
    const { distinct, reachable, reachableBefore, hiddenCount } = inventory;
    const lost = this.detail ? inventory.lost : [];
    if (before?.location) comparison.projected.reach(before.location).mark = true;

    const shown = now.items.length;
    const counts = countsOf(projection, comparison.candidate, now.position);
    const countsBefore = before && comparison.base ? countsOf(projection, comparison.base.view, before.position) : {};
    const total = totalOf(counts, shown) ?? 0;
    const totalBefore = Math.max(totalOf(countsBefore, before?.items.length ?? 0) ?? 0, reachableBefore);
    this.isDetailNeeded ||= hiddenCount > 0 || total > shown;

    const place = { location: before?.location ?? now.location, path: labelOf(selector) };
    const isAllThere = Boolean(this.detail && before) && lost.length === 0 && reachable === totalBefore;
    const fault = countFault(projection, counts, countsBefore, { shown, distinct, totalBefore, reachable, isAllThere });
    const ownFault = countFault(
      projection,
      counts,
      {},
      { shown, distinct, totalBefore: 0, reachable, isAllThere: false },
    );
    const next = 'Print counts that describe all the items, not only those shown.';
    const blocked = ownFault && `no migration can make wrong counts right. ${ownFault.slice(0, -1)}`;
    if (fault) this.drafts.push({ rule: 'omission-undisclosed', ...place, message: fault, next, blocked });
    if (lost.length > 0 || (this.detail && !fault && reachable < total)) {
      this.drafts.push({ ...unreachable(inventory, total), ...place, explains: { itemsOf: place.location } });
    }
    if (now.location) this.addHidden(inventory, before?.location, now.location);
  }

  private addHidden({ unseen }: Inventory, baseList: Location | undefined, list: Location): void {
    if (unseen.length === 0) return;
    const { contract, workload, base, candidate } = this.comparison;
    const before =
      base &&
      baseList &&
      viewWithItems(
        base.view,
        baseList,
        unseen.flatMap((item) => item.before ?? []),
      );
    const after = viewWithItems(
      candidate,
      list,
      unseen.map(({ now }) => now),
    );
    this.hidden.push({
      comparison: comparisonOf(contract, workload, before, after),
      list: baseList ?? list,
      indices: unseen.map(({ now }) => now.index),
    });
  }
}

function listGone({ location, items }: ItemList): Draft {
  return {
    rule: 'omission-undisclosed',
    location,
    message: `The bounded list of ${counted(items.length, 'item')} is gone, which reads as "there is nothing".`,
    next: 'Keep the list in the view, or declare the loss in a migration.',
    explains: { subtree: location },
  };
}

function unreachable({ lost, reachable }: Inventory, total: number): Draft {
  const next = 'Make the detail command print every item, or declare the loss in a migration.';
  if (lost.length === 0) {
    return {
      rule: 'omission-unrecoverable',
      message: `The view counts ${total} items, but only ${reachable} can be reached in it and in the detail.`,
      next,
    };
  }
  return {
    rule: 'omission-unrecoverable',
    message: `${counted(lost.length, 'item')} of the baseline can be reached neither in the view nor in the detail.`,
    next: `${next} If they only changed, name the member that identifies them under \`identity\`.`,
    before: previewItems(lost.map(({ exact }) => exact)),
  };
}
