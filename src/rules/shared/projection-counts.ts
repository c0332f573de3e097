import { preview } from '../../compare/preview.js';
import { select, selectsNodes } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import { labelOf } from '../../model/contract.js';
import type { Projection } from '../../model/schemas/contract.js';
import type { Value } from '../../model/value.js';

const COUNT_NAMES = ['total', 'returned', 'omitted'] as const;

/** The counts that a view prints about its list, valid or not. */
export type Counts = Partial<Record<(typeof COUNT_NAMES)[number], Value>>;

const isCount = (value: Value | undefined): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

export function countsOf(projection: Projection, view: View, listIndex: number): Counts {
  const counts: Counts = {};
  for (const name of COUNT_NAMES) {
    const selector = projection[name];
    const value = selector && select(view, selector)[listIndex]?.value;
    if (selector === undefined || value === undefined) continue;
    const isWritten = !selectsNodes(view, selector) && /^\d[\d,_]*$/.test(String(value));
    counts[name] = isWritten ? Number(String(value).replace(/\D/g, '')) : value;
  }
  return counts;
}

export function totalOf({ total, omitted }: Counts, shown: number): number | undefined {
  if (isCount(total)) return total;
  return isCount(omitted) ? shown + omitted : undefined;
}

interface ProjectionCounts {
  shown: number;
  /** Fewer than `shown` if the view repeats an item. */
  distinct: number;
  /** In the view and the detail together. */
  reachable: number;
  totalBefore: number;
  /** The reachable items are exactly the baseline's. */
  isAllThere: boolean;
}

/** The first way in which the counts mislead, if any. */
export function countFault(
  projection: Projection,
  counts: Counts,
  countsBefore: Counts,
  actual: ProjectionCounts,
): string | undefined {
  const { shown, distinct, reachable, totalBefore, isAllThere } = actual;
  const total = totalOf(counts, shown);
  const omitsSomething = Math.max(total ?? 0, reachable, totalBefore) > shown;
  for (const name of COUNT_NAMES) {
    const [selector, count] = [projection[name], counts[name]];
    if (selector === undefined || isCount(count)) continue;
    if (count !== undefined) return `The count at ${labelOf(selector)} is ${preview(count)}, not a whole number.`;
    if (omitsSomething || countsBefore[name] !== undefined)
      return `The view does not print its count at ${labelOf(selector)}.`;
  }
  if (isCount(counts.returned) && counts.returned !== shown)
    return `The view says that it returns ${counts.returned} items, but it lists ${shown}.`;
  if (distinct < shown && omitsSomething) return `The view lists ${shown} items, but only ${distinct} different ones.`;
  if (total === undefined) return undefined;
  if (isCount(counts.omitted) && shown + counts.omitted !== total) {
    return `The counts do not add up: ${shown} listed and ${counts.omitted} omitted, but a total of ${total}.`;
  }
  if (total < totalBefore)
    return `The view counts ${total} items in all, but the baseline has ${totalBefore} on the same workload.`;
  if (total < reachable || (total > reachable && isAllThere))
    return `The view counts ${total} items in all, but it and the detail hold ${reachable}.`;
  return undefined;
}
