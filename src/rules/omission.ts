import { type Contract, detailKey, labelOf, promiseId } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Projection, Selector } from '../model/schemas/contract.js';
import type { Snapshot } from '../model/snapshot.js';
import { counted, listed } from '../model/wording.js';
import { decode } from '../output/decode.js';
import { tracePath } from '../output/jsonpath.js';
import { preview } from '../output/preview.js';
import { containsText, select, selectsNodes } from '../output/select.js';
import { type View, viewOf } from '../output/view.js';
import { type Comparison, comparisonOf } from './comparison.js';
import { type Counts, countFault, countsOf, totalOf } from './projection-counts.js';
import {
  type Item,
  type ItemList,
  inferItemIdentity,
  itemsNotIn,
  listsOf,
  viewWithItems,
  withoutRepeats,
} from './projection-items.js';
import { stderrOf } from './run.js';

export interface ProjectionResult {
  drafts: Draft[];
  /** The items that only the detail shows, as a comparison for the content rules, with the list they belong to. */
  hidden: { comparison: Comparison; list: ItemList }[];
}

export function detailView(
  snapshot: Snapshot | undefined,
  projection: Projection,
  contract: Contract,
): View | undefined {
  const format = projection.detail.format ?? contract.format;
  return viewOf(snapshot?.details?.[detailKey(projection)], { format, volatile: contract.volatile });
}

/** `omission-undisclosed` and `omission-unrecoverable` for one projection. Marks the lists it answers for. */
export function omissions(
  projection: Projection,
  comparison: Comparison,
  base: Snapshot | undefined,
  candidate: Snapshot,
): ProjectionResult {
  const check = new ProjectionCheck(projection, comparison, base, candidate);
  check.run();
  const promise = promiseId('projections', projection);
  return { drafts: check.drafts.map((draft) => ({ ...draft, promise, retires: [promise] })), hidden: check.hidden };
}

type Place = Pick<Draft, 'location' | 'path'>;

class ProjectionCheck {
  readonly drafts: Draft[] = [];
  readonly hidden: ProjectionResult['hidden'] = [];
  private readonly detail: View | undefined;
  private readonly baseDetail: View | undefined;
  private isDetailNeeded = false;

  constructor(
    private readonly projection: Projection,
    private readonly comparison: Comparison,
    base: Snapshot | undefined,
    private readonly candidate: Snapshot,
  ) {
    this.baseDetail = detailView(base, projection, comparison.contract);
    this.detail = this.detailFault() ? undefined : detailView(candidate, projection, comparison.contract);
  }

  run(): void {
    const { items, reaches = [] } = this.projection;
    if (items) this.checkLists(items);
    for (const target of reaches) this.checkReach(target);

    const fault = this.detailFault();
    const capture = this.candidate.details?.[detailKey(this.projection)];
    // A view that omits nothing need not print a way back.
    if (!fault || !(capture || this.isDetailNeeded)) return;
    const list = items ? listsOf(this.comparison.candidate, items)[0] : undefined;
    this.drafts.push({
      rule: 'omission-unrecoverable',
      ...(list?.location
        ? { location: list.location, explains: { itemsOf: list.location } }
        : { path: labelOf(items ?? '$') }),
      message: fault,
      ...(capture === undefined
        ? { atMost: 'review', next: "Pass the detail command's output with --detail." }
        : { next: 'Repair the detail command, or put what is omitted back in the view.' }),
      ...(capture && stderrOf(capture)),
    });
  }

  private detailFault(): string | undefined {
    const { contract } = this.comparison;
    const capture = this.candidate.details?.[detailKey(this.projection)];
    if (capture === undefined) return 'The view omits something, and the detail output is not at hand to look for it.';
    if (capture === null)
      return `The view omits something, and prints no detail command at ${labelOf(this.projection.detail.from ?? '$')}.`;
    if (capture.aborted) return `The detail command was aborted: ${capture.aborted}.`;
    if (capture.exit !== 0 && capture.exit !== contract.exit)
      return `The detail command failed with exit code ${capture.exit}.`;
    const decoded = decode(capture, this.projection.detail.format ?? contract.format);
    return 'broken' in decoded ? `The detail command's output cannot be read: ${decoded.broken}.` : undefined;
  }

  private checkReach(target: Selector | { text: string }): void {
    const has = (view: View | undefined): boolean => {
      if (!view) return false;
      if (typeof target === 'object' && 'text' in target) return containsText(view, target.text);
      if (!selectsNodes(view, target)) return select(view, target).length > 0;
      const { gaps, unmatched } = tracePath(target, view.json?.plain ?? null);
      return gaps.length === 0 && !unmatched;
    };
    if (has(this.comparison.candidate)) return;
    this.isDetailNeeded = true;
    if (!this.detail || has(this.detail)) return;
    this.drafts.push({
      rule: 'omission-unrecoverable',
      path: labelOf(target),
      message: "This is neither in the view nor in the detail command's output.",
      next: 'Show it in one of them, or declare the loss in a migration.',
    });
  }

  private checkLists(selector: Selector): void {
    const { base, candidate } = this.comparison;
    const lists = listsOf(candidate, selector);
    const baseLists = listsOf(base?.view, selector);
    const pairedWith = baseLists.map(({ location }, index) => {
      const followed = location && base?.alignment.follow(location);
      if (!followed) return index;
      return 'to' in followed ? lists.findIndex((list) => list.location?.join('\0') === followed.to.join('\0')) : -1;
    });
    for (const [index, list] of lists.entries())
      this.checkList(selector, list, index, baseLists, pairedWith.indexOf(index));

    for (const [index, { location, items }] of baseLists.entries()) {
      if (pairedWith[index] !== -1) continue;
      const message = `The bounded list of ${counted(items.length, 'item')} is gone, which reads as "there is nothing".`;
      this.drafts.push({
        rule: 'omission-undisclosed',
        location,
        message,
        next: 'Keep the list in the view, even when it is empty.',
        explains: { subtree: location },
      });
    }
  }

  private checkList(selector: Selector, list: ItemList, index: number, baseLists: ItemList[], baseIndex: number): void {
    const { projection, comparison } = this;
    const detailItems = (view: View | undefined, at: number): Item[] =>
      listsOf(view, projection.detail.items ?? selector)[at]?.items ?? [];
    const baseList = baseLists[baseIndex];
    const [shownBefore, detailBefore, detailNow] = [
      baseList?.items ?? [],
      detailItems(this.baseDetail, baseIndex),
      detailItems(this.detail, index),
    ];
    const declared =
      (baseList?.location && comparison.base?.alignment.identityAt(baseList.location)) ||
      declaredIdentity(comparison, list);
    const identity =
      declared ?? inferItemIdentity([detailBefore, shownBefore, list.items].filter(({ length }) => length > 0));
    const allBefore = [...shownBefore, ...withoutRepeats(itemsNotIn(detailBefore, shownBefore, identity), identity)];
    const hiddenBefore = itemsNotIn(allBefore, list.items, identity);
    const hiddenNow = withoutRepeats(itemsNotIn(withoutRepeats(detailNow, identity), list.items, identity), identity);
    const lost = this.detail ? itemsNotIn(hiddenBefore, hiddenNow, identity) : [];

    const location = baseList?.location ?? list.location;
    const place: Place = location ? { location } : { path: labelOf(selector) };
    if (baseList?.location) comparison.projected.reach(baseList.location).mark = true;

    const counts = countsOf(projection, comparison.candidate, index);
    const countsBefore: Counts =
      comparison.base && baseList ? countsOf(projection, comparison.base.view, baseIndex) : {};
    const total = totalOf(counts, list.items.length);
    const reachable = withoutRepeats(list.items, identity).length + hiddenNow.length;
    const totalBefore = Math.max(totalOf(countsBefore, shownBefore.length) ?? 0, allBefore.length);
    this.isDetailNeeded ||= hiddenBefore.length > 0 || (total ?? 0) > list.items.length;

    const fault = countFault(projection, counts, countsBefore, {
      shown: list.items.length,
      totalBefore,
      reachable,
      isAllThere: Boolean(this.detail && baseList) && lost.length === 0 && reachable === totalBefore,
    });
    if (fault)
      this.drafts.push({
        rule: 'omission-undisclosed',
        ...place,
        message: fault,
        next: 'Print counts that describe all the items, not only those shown.',
      });

    const unreachable =
      lost.length > 0
        ? `${counted(lost.length, 'item')} of the baseline can be reached neither in the view nor in the detail.`
        : `The view counts ${total} items, but only ${reachable} can be reached in it and in the detail.`;
    if (lost.length > 0 || (this.detail && !fault && reachable < (total ?? 0))) {
      this.drafts.push({
        rule: 'omission-unrecoverable',
        ...place,
        message: unreachable,
        next: 'Make the detail command print every item, or declare the loss in a migration.',
        ...(lost.length > 0 && {
          before: listed(
            lost.slice(0, 3).map(({ exact }) => preview(exact, 100)),
            3,
            '\n',
          ),
        }),
        explains: { itemsOf: location },
      });
    }

    if (!list.location || hiddenNow.length === 0) return;
    const kept = itemsNotIn(hiddenBefore, lost, identity);
    const before =
      comparison.base && baseList?.location && viewWithItems(comparison.base.view, baseList.location, kept);
    this.hidden.push({
      list: { ...list, location },
      comparison: comparisonOf(
        comparison.contract,
        comparison.workload,
        before,
        viewWithItems(comparison.candidate, list.location, hiddenNow),
      ),
    });
  }
}

function declaredIdentity({ contract, candidate }: Comparison, { location }: ItemList): string[] | undefined {
  return location && comparisonOf(contract, '', candidate, candidate).base?.alignment.identityAt(location);
}
