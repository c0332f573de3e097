import { unmetRequirements } from './shared/requirements.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'required-emptied'> = {
  id: 'required-emptied',
  severity: 'fail',
  waivedBy: 'path',
  onOutput: (comparison) => unmetRequirements(comparison).emptied,
};
