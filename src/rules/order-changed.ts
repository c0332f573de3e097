import type { Rule } from './shared/rule.js';
import { uncoveredChanges, uncoveredLines } from './shared/uncovered.js';

export const rule: Rule<'order-changed'> = {
  id: 'order-changed',
  severity: 'note',
  waivedBy: 'path',
  onRemainder: (comparison, earlier) =>
    uncoveredLines(comparison, earlier).isReordered
      ? [{ message: 'The lines are in another order.' }]
      : uncoveredChanges(comparison, earlier, 'reordered', () => ({ message: 'The items are in another order.' })),
};
