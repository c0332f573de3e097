import { sizesOf } from '../measure/measure.js';
import { formatNumber } from '../model/wording.js';
import { limitsFor, OVER_BUDGET } from './shared/budget.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'budget-exceeded'> = {
  id: 'budget-exceeded',
  severity: 'fail',
  waivedBy: 'upTo',
  limit: 'budget.max',
  onSize({ contract, workload, base, candidate }) {
    return limitsFor(contract.budget.max, contract, workload).flatMap(([metric, limit]) => {
      const measured = sizesOf(candidate, contract)[metric];
      if (measured <= limit) return [];
      return {
        message: `${formatNumber(measured)} ${metric} is ${formatNumber(measured - limit)} over the maximum of ${formatNumber(limit)}.`,
        next: OVER_BUDGET,
        budget: {
          metric,
          limit,
          measured,
          increase: Math.max(0, measured - (base ? sizesOf(base, contract)[metric] : limit)),
        },
        promise: rule.limit,
      };
    });
  },
};
