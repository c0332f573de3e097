import { formatOf } from '../../formats/document.js';
import { measureMetric, sizesOf, stableSize } from '../../measure/measure.js';
import { type Contract, limitFor } from '../../model/contract.js';
import { groupBy } from '../../model/group.js';
import type { Limit } from '../../model/schemas/contract.js';
import { METRICS, type Metric, namedMetrics, type Units } from '../../model/sizes.js';
import type { Capture } from '../../model/snapshot.js';
import { canonicalJson } from '../../model/value.js';

export const OVER_BUDGET =
  'Remove what is redundant, bound the view with a projection, or justify the increase with `contract accept`.';

type Limits = Partial<Record<Metric, Limit>>;

export function limitsFor(limits: Limits | undefined, contract: Contract, workload: string): [Metric, number][] {
  return namedMetrics(limits).flatMap(([metric, limit]) => {
    const amount = limitFor(limit, workload);
    return amount === undefined || (metric === 'compactChars' && !formatOf(contract).compact) ? [] : [[metric, amount]];
  });
}

/** `percent` alone would limit nothing, so it then applies to tokens. */
export function growthLimits({ budget: { growth } }: Contract): Limits & { percent: number } {
  if (growth === undefined || growth === 'off') return { percent: 0 };
  return { percent: 0, ...(namedMetrics(growth).length === 0 && { tokens: 0 }), ...growth };
}

/** The size of stdout as the consumer got it. */
export function rawSize(capture: Capture, metric: Metric, contract: Contract): number {
  return capture.raw === undefined ? sizesOf(capture, contract)[metric] : measureMetric(capture.raw, metric, contract);
}

/** How much each metric may grow from the baseline's size, `before`. */
export function allowedGrowth(
  contract: Contract,
  workload: string,
  base: Capture,
): { metric: Metric; before: number; limit: number }[] {
  const limits = growthLimits(contract);
  return limitsFor(limits, contract, workload).map(([metric, amount]) => {
    const before = stableSize(base, metric, contract);
    return { metric, before, limit: Math.max(amount, Math.floor((before * limits.percent) / 100)) };
  });
}

/** The sections of `budget.perUnit`: the one for a plain count, which has no name, then each named unit's. */
export function unitSections({ budget: { perUnit = {} } }: Contract): [unit: string | undefined, Limits][] {
  const named = Object.entries(perUnit).filter(([key]) => !METRICS.includes(key as Metric));
  return [[undefined, perUnit], ...(named as [string, Limits][])];
}

export function unitLimits(contract: Contract): { unit?: string; metric: Metric; limit: number }[] {
  return unitSections(contract).flatMap(([unit, limits]) =>
    limitsFor(limits, contract, '').map(([metric, limit]) => ({ unit, metric, limit })),
  );
}

/** One workload's point on the line of size against units. */
export interface UnitPoint<Count extends Units = Units> {
  workload: string;
  units: Count;
  sizes: Partial<Record<Metric, number>>;
}

/**
 * The increase per unit from the workload with the fewest units to the one with the most; the worst of any tie.
 * A named unit is measured between workloads that are equal in all the others.
 */
export function costPerUnit(
  points: UnitPoint[],
  metric: Metric,
  unit?: string,
): { cost: number; from: UnitPoint<number>; to: UnitPoint<number> } | undefined {
  const size = ({ sizes }: UnitPoint): number => sizes[metric] ?? 0;
  const counted = points.flatMap((point) => {
    const { [unit ?? '']: units, ...others } = typeof point.units === 'number' ? { '': point.units } : point.units;
    return units === undefined ? [] : { ...point, units, line: canonicalJson(others) };
  });
  const slopes = [...groupBy(counted, ({ line }) => line).values()].flatMap((line) => {
    const sorted = line.toSorted((a, b) => a.units - b.units || size(a) - size(b));
    const [from, to] = [sorted[0], sorted.at(-1)];
    if (!from || !to || from.units === to.units) return [];
    return { cost: (size(to) - size(from)) / (to.units - from.units), from, to };
  });
  return slopes.sort((a, b) => b.cost - a.cost)[0];
}
