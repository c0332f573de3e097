import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { formatNumber } from '../model/wording.js';
import type { UnitPoint } from './shared/budget.js';
import { costPerUnit, OVER_BUDGET, unitLimits } from './shared/budget.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'budget-per-unit'> = {
  id: 'budget-per-unit',
  severity: 'fail',
  waivedBy: 'upTo',
  limit: 'budget.perUnit',
};

export function budgetPerUnit(contract: Contract, base: UnitPoint[], candidate: UnitPoint[]): Draft[] {
  return unitLimits(contract).flatMap(({ unit, metric, limit }) => {
    const now = costPerUnit(candidate, metric, unit);
    if (!now || now.cost <= limit) return [];
    const increase = Math.max(0, now.cost - (costPerUnit(base, metric, unit)?.cost ?? limit));
    return {
      rule: 'budget-per-unit',
      id: unit,
      message:
        `Each unit${unit ? ` of ${unit}` : ''} costs ${formatNumber(now.cost)} ${metric} between ${now.from.workload} (${formatNumber(now.from.units)}) and ` +
        `${now.to.workload} (${formatNumber(now.to.units)}); the budget allows ${formatNumber(limit)}.`,
      next: OVER_BUDGET,
      budget: { metric, limit, measured: now.cost, increase },
      promise: rule.limit,
    };
  });
}
