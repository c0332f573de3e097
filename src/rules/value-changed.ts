import { evidenceOf } from '../compare/preview.js';
import type { Rule } from './shared/rule.js';
import { REVIEW, uncoveredChanges } from './shared/uncovered.js';

export const rule: Rule<'value-changed'> = {
  id: 'value-changed',
  severity: 'review',
  waivedBy: 'path',
  onRemainder: (comparison, earlier) =>
    uncoveredChanges(comparison, earlier, 'altered', ({ before, after }) => ({
      message: 'A value changed.',
      next: `${REVIEW} If it differs in every run, list it under \`volatile\`.`,
      ...evidenceOf(before, after),
    })),
};
