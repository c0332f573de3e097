import type { CaseInput } from '../../judge/judge.js';
import { sizesOf, stableSize } from '../../measure/measure.js';
import type { Contract } from '../../model/contract.js';
import type { Metric, Units } from '../../model/sizes.js';
import {
  allowedGrowth,
  costPerUnit,
  limitsFor,
  rawSize,
  type UnitPoint,
  unitLimits,
} from '../../rules/shared/budget.js';

export interface Headroom {
  key: keyof Contract['budget'];
  metric: Metric;
  limit: number;
  /** A size, or a growth. */
  measured: number;
  /** Negative past the limit. */
  headroom: number;
}

export interface UnitCost {
  contract: string;
  /** If the workloads name theirs. */
  unit?: string;
  metric: Metric;
  cost: number;
  from: { workload: string; units: number };
  to: { workload: string; units: number };
  limit?: number;
  headroom?: number;
}

/** How much room a case has under each of its limits. */
export function headroomOf({ contract, workload, base, candidate, rerun = candidate }: CaseInput): Headroom[] {
  const room = (key: Headroom['key'], metric: Metric, limit: number, measured: number): Headroom => ({
    key,
    metric,
    limit,
    measured,
    headroom: limit - measured,
  });
  const { max, hard } = contract.budget;
  const growth = base && !base.aborted ? allowedGrowth(contract, workload, base) : [];
  return [
    ...limitsFor(max, contract, workload).map(([metric, limit]) =>
      room('max', metric, limit, sizesOf(candidate, contract)[metric]),
    ),
    ...growth.map(({ metric, limit, before }) =>
      room('growth', metric, limit, stableSize(rerun, metric, contract) - before),
    ),
    ...limitsFor(hard, contract, workload).map(([metric, limit]) =>
      room('hard', metric, limit, rawSize(candidate, metric, contract)),
    ),
  ];
}

function unitMetrics(contract: Contract): Set<Metric> {
  return new Set(['tokens', 'chars', ...unitLimits(contract).map(({ metric }) => metric)]);
}

export function unitPointOf({ contract, workload, candidate }: CaseInput, units: Units): UnitPoint {
  const sizes = [...unitMetrics(contract)].map((metric) => [metric, stableSize(candidate, metric, contract)]);
  return { workload, units, sizes: Object.fromEntries(sizes) };
}

/** The cost of each unit in tokens, in characters, and in any other metric that the contract limits. */
export function unitCosts(name: string, contract: Contract, points: UnitPoint[]): UnitCost[] {
  const end = ({ workload, units }: UnitPoint<number>): UnitCost['from'] => ({ workload, units });
  const names = new Set(points.flatMap(({ units }) => (typeof units === 'number' ? [undefined] : Object.keys(units))));
  return [...names].flatMap((unit) =>
    [...unitMetrics(contract)].flatMap((metric) => {
      const slope = costPerUnit(points, metric, unit);
      if (!slope) return [];
      const { cost, from, to } = slope;
      const { limit } = unitLimits(contract).find((each) => each.unit === unit && each.metric === metric) ?? {};
      const headroom = limit === undefined ? undefined : limit - cost;
      return { contract: name, unit, metric, cost, from: end(from), to: end(to), limit, headroom };
    }),
  );
}
