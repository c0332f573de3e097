import type { Draft } from '../model/draft.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'workload-changed'> = { id: 'workload-changed', severity: 'review', waivedBy: 'rule' };

export function workloadChanged(workload: string, isCompared: boolean): Draft {
  return {
    rule: 'workload-changed',
    message: isCompared
      ? `The workload ${workload} was edited, so the candidate was compared with the baseline on the base's copy of it.`
      : `The workload ${workload} was edited, and the outputs could not be compared.`,
    next: 'Make sure that the workload still holds what consumers meet.',
  };
}

export function workloadReplaced(former: string): Draft {
  return {
    ...workloadChanged(former, true),
    message: `This workload takes the place of ${former}, so the candidate was compared with the baseline on the base's copy of ${former}.`,
  };
}
