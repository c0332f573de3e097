import { stableText } from '../compare/view.js';
import { stableSize } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Capture } from '../model/snapshot.js';
import { formatNumber } from '../model/wording.js';
import { allowedGrowth, OVER_BUDGET } from './shared/budget.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'budget-growth'> = {
  id: 'budget-growth',
  severity: 'fail',
  waivedBy: 'upTo',
  limit: 'budget.growth',
};

export function budgetGrowth(contract: Contract, workload: string, base: Capture, candidate: Capture): Draft[] {
  if (contract.budget.growth === 'off' || stableText(base, contract) === stableText(candidate, contract)) return [];
  return allowedGrowth(contract, workload, base).flatMap(({ metric, before, limit }) => {
    const increase = stableSize(candidate, metric, contract) - before;
    if (increase <= limit) return [];
    return {
      rule: 'budget-growth',
      message: `The output grew by ${formatNumber(increase)} ${metric}, from ${formatNumber(before)}; the budget allows ${formatNumber(limit)}.`,
      next: OVER_BUDGET,
      budget: { metric, limit, measured: increase, increase },
      promise: rule.limit,
    };
  });
}
