import { limitFor } from '../../model/contract.js';
import { groupBy } from '../../model/group.js';
import type { Limit } from '../../model/schemas/contract.js';
import type { Finding } from '../../model/schemas/report.js';
import { type Value, valueAt } from '../../model/value.js';
import type { OwnFailure } from '../../pipeline/case-facts.js';
import type { BrokenContract, OutputKeys, Repair } from './broken-contract.js';

type Excess = OwnFailure & Required<Pick<Finding, 'budget'>>;

/** For what the baseline lacks, as `init` would leave. */
const NEW_HEADROOM = 0.25;

/** Raises each limit that is passed, so that it keeps the headroom that it had in the baseline. */
export function raisedLimits(
  promise: string,
  failures: OwnFailure[],
  output: OutputKeys,
  broken: BrokenContract,
): Repair[] {
  if (promise === 'budget.hard') return [];
  const placeOf = ({ budget, id, selector = id }: Excess): string[] => [
    ...promise.split('.'),
    ...(selector ? [selector] : []),
    budget.metric,
  ];
  const excesses = failures.filter((failure): failure is Excess => failure.budget !== undefined);
  return [...groupBy(excesses, (excess) => placeOf(excess).join('\0')).values()].map((alike) => {
    const at = placeOf(alike[0] as Excess);
    const limit = valueAt(output.contract as Value, at) as Limit;
    const old = (valueAt((broken.baseContract ?? {}) as Value, [...output.at, ...at]) ?? limit) as Limit;
    const raised = (workload?: string): number => {
      const own = alike.filter((excess) => workload === undefined || excess.workload === workload);
      const now = limitFor(limit, workload ?? '') as number;
      if (own.length === 0) return now;
      const size = own.reduce((most, { budget }) => Math.max(most, budget.measured), 0);
      const sizes = formerSizes(own, promise === 'budget.max' && !output.key ? broken : undefined, workload);
      // An earlier run may have raised it already.
      const had = Math.min(now, limitFor(old, workload ?? '') ?? now);
      const headroom = sizes.length > 0 ? had - sizes.reduce((a, b) => Math.max(a, b)) : size * NEW_HEADROOM;
      const wanted = size + Math.max(0, headroom);
      return promise === 'budget.perUnit' ? Math.ceil(wanted * 10 - 1e-9) / 10 : Math.ceil(wanted);
    };
    const value =
      typeof limit === 'number' ? raised() : Object.fromEntries(Object.keys(limit).map((name) => [name, raised(name)]));
    return { at, change: { kind: 'set', value } };
  });
}

/** In the baseline, of all that a limit holds for. The report has them for stdout. */
function formerSizes(excesses: Excess[], broken: BrokenContract | undefined, workload: string | undefined): number[] {
  // What the baseline lacks counts as having been at the limit.
  if (!broken)
    return excesses
      .map(({ budget }) => budget.measured - budget.increase)
      .filter((size) => size !== excesses[0]?.budget.limit);
  const { metric } = (excesses[0] as Excess).budget;
  return broken.cases.flatMap(({ id, base }) =>
    base && (!workload || id.endsWith(`/${workload}`)) ? base[metric] : [],
  );
}
