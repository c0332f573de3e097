import { stableText } from '../compare/view.js';
import { measureMetric, sizesOf, stableSize } from '../measure/measure.js';
import { type Contract, isJsonFormat, limitFor } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Limit } from '../model/schemas/contract.js';
import { type Metric, namedMetrics } from '../model/sizes.js';
import type { Capture } from '../model/snapshot.js';
import { formatNumber } from '../model/wording.js';

const THREE_OPTIONS =
  'Remove what is redundant, bound the view with a projection, or justify the increase in a migration.';

type Limits = Partial<Record<Metric, Limit>>;

export function limitsFor(limits: Limits | undefined, { format }: Contract, workload: string): [Metric, number][] {
  return namedMetrics(limits).flatMap(([metric, limit]) => {
    const amount = limitFor(limit, workload);
    return amount === undefined || (metric === 'compactChars' && !isJsonFormat(format)) ? [] : [[metric, amount]];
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

export function hardLimit(contract: Contract, workload: string, candidate: Capture): Draft[] {
  const { hard } = contract.budget;
  return limitsFor(hard, contract, workload).flatMap(([metric, limit]) => {
    const measured = rawSize(candidate, metric, contract);
    if (measured <= limit) return [];
    return {
      rule: 'hard-limit',
      message: `${formatNumber(measured)} ${metric} is past the hard limit of ${formatNumber(limit)}. Its source: ${hard?.source}`,
      next: 'Remove what is redundant, or bound the view with a projection. No migration can justify passing a hard limit.',
      budget: { metric, limit, measured, increase: measured - limit },
      promise: 'budget.hard',
    };
  });
}

export function budgetExceeded(
  contract: Contract,
  workload: string,
  base: Capture | undefined,
  candidate: Capture,
): Draft[] {
  return limitsFor(contract.budget.max, contract, workload).flatMap(([metric, limit]) => {
    const measured = sizesOf(candidate, contract)[metric];
    if (measured <= limit) return [];
    return {
      rule: 'budget-exceeded',
      message: `${formatNumber(measured)} ${metric} is ${formatNumber(measured - limit)} over the maximum of ${formatNumber(limit)}.`,
      next: `${THREE_OPTIONS.slice(0, -1)} and raise \`budget.max\`.`,
      budget: {
        metric,
        limit,
        measured,
        increase: Math.max(0, measured - (base ? sizesOf(base, contract)[metric] : limit)),
      },
      promise: 'budget.max',
    };
  });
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

export function budgetGrowth(contract: Contract, workload: string, base: Capture, candidate: Capture): Draft[] {
  if (contract.budget.growth === 'off' || stableText(base, contract) === stableText(candidate, contract)) return [];
  return allowedGrowth(contract, workload, base).flatMap(({ metric, before, limit }) => {
    const increase = stableSize(candidate, metric, contract) - before;
    if (increase <= limit) return [];
    return {
      rule: 'budget-growth',
      message: `The output grew by ${formatNumber(increase)} ${metric}, from ${formatNumber(before)}; the budget allows ${formatNumber(limit)}.`,
      next: THREE_OPTIONS,
      budget: { metric, limit, measured: increase, increase },
      promise: 'budget.growth',
    };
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

export function budgetPerUnit(contract: Contract, base: UnitPoint[], candidate: UnitPoint[]): Draft[] {
  return limitsFor(contract.budget.perUnit, contract, '').flatMap(([metric, limit]) => {
    const now = costPerUnit(candidate, metric);
    if (!now || now.cost <= limit) return [];
    const increase = Math.max(0, now.cost - (costPerUnit(base, metric)?.cost ?? limit));
    return {
      rule: 'budget-per-unit',
      message:
        `Each unit costs ${formatNumber(now.cost)} ${metric} between ${now.from.workload} (${formatNumber(now.from.units)}) and ` +
        `${now.to.workload} (${formatNumber(now.to.units)}); the budget allows ${formatNumber(limit)}.`,
      next: THREE_OPTIONS,
      budget: { metric, limit, measured: now.cost, increase },
      promise: 'budget.perUnit',
    };
  });
}
