import type { Draft } from '../model/draft.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'baseline-unusable'> = {
  id: 'baseline-unusable',
  severity: 'fail',
  waivedBy: 'rule',
  isFixed: true,
  distinctBy: 'message',
};

export function baselineUnusable(cause: string): Draft {
  return {
    rule: 'baseline-unusable',
    message: `The baseline cannot be used in full: ${cause}`,
    next: 'Repair the base, or accept that with `contract accept`, so that a reviewer knows what went unchecked.',
  };
}
