import type { Draft } from '../model/draft.js';
import { formatNumber } from '../model/wording.js';
import { limitsFor, rawSize } from './shared/budget.js';
import type { CaseRuns } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'hard-limit'> = {
  id: 'hard-limit',
  severity: 'fail',
  waivedBy: 'never',
  limit: 'budget.hard',
  isFixed: true,
  onRun: hardLimit,
};

export function hardLimit({ contract, workload, candidate }: CaseRuns): Draft[] {
  const { hard } = contract.budget;
  return limitsFor(hard, contract, workload).flatMap(([metric, limit]) => {
    const measured = rawSize(candidate, metric, contract);
    if (measured <= limit) return [];
    return {
      rule: rule.id,
      message: `${formatNumber(measured)} ${metric} is past the hard limit of ${formatNumber(limit)}. Its source: ${hard?.source}`,
      next: 'Remove what is redundant, or bound the view with a projection. No migration can justify passing a hard limit.',
      budget: { metric, limit, measured, increase: measured - limit },
      promise: rule.limit,
    };
  });
}
