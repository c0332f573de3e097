import { formatOf } from '../../formats/document.js';
import { measureMetric, sizesOf, stableSize } from '../../measure/measure.js';
import { type Contract, limitFor } from '../../model/contract.js';
import type { Limit } from '../../model/schemas/contract.js';
import { type Metric, namedMetrics } from '../../model/sizes.js';
import type { Capture } from '../../model/snapshot.js';

export const THREE_OPTIONS =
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

/** One workload's point on the line of size against units. */
export interface UnitPoint {
  workload: string;
  units: number;
  sizes: Partial<Record<Metric, number>>;
}

/** The increase per unit from the workload with the fewest units to the one with the most; the worst of any tie. */
export function costPerUnit(
  points: UnitPoint[],
  metric: Metric,
): { cost: number; from: UnitPoint; to: UnitPoint } | undefined {
  const size = ({ sizes }: UnitPoint): number => sizes[metric] ?? 0;
  const sorted = points.toSorted((a, b) => a.units - b.units || size(a) - size(b));
  const [from, to] = [sorted[0], sorted.at(-1)];
  if (!from || !to || from.units === to.units) return undefined;
  return { cost: (size(to) - size(from)) / (to.units - from.units), from, to };
}
