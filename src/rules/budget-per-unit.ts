import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { formatNumber } from '../model/wording.js';
import type { UnitPoint } from './shared/budget.js';
import { costPerUnit, limitsFor, THREE_OPTIONS } from './shared/budget.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'budget-per-unit'> = { id: 'budget-per-unit', severity: 'fail', waivedBy: 'upTo' };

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
