import type { Value } from '../model/value.js';
import { counted } from '../model/wording.js';
import type { Rule } from './shared/rule.js';
import { quoteItems, REVIEW, uncoveredChanges } from './shared/uncovered.js';

export const rule: Rule<'items-removed'> = {
  id: 'items-removed',
  severity: 'review',
  waivedBy: 'path',
  isAboutList: true,
  onRemainder: (comparison, earlier) =>
    uncoveredChanges(comparison, earlier, 'items-removed', ({ before, indices = [] }) => ({
      message: `${indices.length} of ${counted((before as Value[]).length, 'item')} left the list.`,
      next: REVIEW,
      before: quoteItems(before, indices),
      lost: { items: indices.map((index) => (before as Value[])[index] as Value), among: before as Value[] },
    })),
};
