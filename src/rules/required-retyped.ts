import { unmetRequirements } from './shared/requirements.js';
import type { Rule } from './shared/rule.js';
import { unwrappedStrings } from './shared/unwrapped.js';

export const rule: Rule<'required-retyped'> = {
  id: 'required-retyped',
  severity: 'fail',
  waivedBy: 'path',
  onOutput: (comparison) => unmetRequirements(comparison).retyped,
  onChange: unwrappedStrings,
};
