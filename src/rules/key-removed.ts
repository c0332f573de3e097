import { preview } from '../compare/preview.js';
import type { Rule } from './shared/rule.js';
import { REVIEW, uncoveredChanges } from './shared/uncovered.js';

export const rule: Rule<'key-removed'> = {
  id: 'key-removed',
  severity: 'review',
  waivedBy: 'path',
  onRemainder: (comparison, earlier) =>
    uncoveredChanges(comparison, earlier, 'key-removed', ({ before }) => ({
      message: 'A key is gone.',
      next: REVIEW,
      before: preview(before),
    })),
};
