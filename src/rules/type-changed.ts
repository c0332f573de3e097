import { evidenceOf, typeName } from '../compare/preview.js';
import type { Rule } from './shared/rule.js';
import { REVIEW, uncoveredChanges } from './shared/uncovered.js';

export const rule: Rule<'type-changed'> = {
  id: 'type-changed',
  severity: 'review',
  waivedBy: 'path',
  onRemainder: (comparison, earlier) =>
    uncoveredChanges(comparison, earlier, 'retyped', ({ before = null, after = null }) => ({
      message: `This was ${typeName(before)} and is now ${typeName(after)}.`,
      next: REVIEW,
      ...evidenceOf(before, after),
    })),
};
