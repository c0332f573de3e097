import { type Selection, select } from '../compare/select.js';
import { type View, viewOf } from '../compare/view.js';
import { printedAt } from '../formats/document.js';
import { measureMetric } from '../measure/measure.js';
import { type Location, pathOf } from '../model/location.js';
import { formatNumber } from '../model/wording.js';
import { limitsFor } from './shared/budget.js';
import { comparisonOf } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'budget-each'> = {
  id: 'budget-each',
  severity: 'fail',
  waivedBy: 'upTo',
  limit: 'budget.each',
  onSize({ contract, workload, base, candidate }) {
    const entries = Object.entries(contract.budget.each ?? {});
    const view = entries.length > 0 ? viewOf(candidate, contract) : undefined;
    if (!view) return [];
    const old = viewOf(base, contract);
    // From the candidate to the baseline, to find what each value was.
    const backwards = old && comparisonOf(contract, workload, view, old).base?.alignment;
    const formerPlace = ({ location }: Selection): Location | undefined => {
      const followed = location && backwards?.follow(location);
      return followed && 'to' in followed ? followed.to : undefined;
    };
    return entries.flatMap(([path, limits]) =>
      select(view, path).flatMap((selection) =>
        limitsFor(limits, contract, workload).flatMap(([metric, limit]) => {
          const measured = measureMetric(textOf(selection, view), metric, contract);
          if (measured <= limit) return [];
          const location = formerPlace(selection);
          const before = old && location ? measureMetric(printedAt(old, location), metric, contract) : limit;
          return {
            location,
            path: pathOf(selection.location ?? []),
            message: `${formatNumber(measured)} ${metric} is ${formatNumber(measured - limit)} over the limit of ${formatNumber(limit)} for each of ${path}.`,
            next: 'Shorten it, or justify the increase with `contract accept`.',
            budget: { metric, limit, measured, increase: Math.max(0, measured - before) },
            promise: rule.limit,
            selector: path,
          };
        }),
      ),
    );
  },
};

function textOf({ location, value }: Selection, view: View): string {
  return location ? printedAt(view, location) : String(value);
}
