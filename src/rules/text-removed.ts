import { counted } from '../model/wording.js';
import type { Rule } from './shared/rule.js';
import { quoteLines, REVIEW, uncoveredLines } from './shared/uncovered.js';

export const rule: Rule<'text-removed'> = {
  id: 'text-removed',
  severity: 'review',
  waivedBy: 'rule',
  distinctBy: 'path',
  onRemainder(comparison, earlier) {
    const { removed, added } = uncoveredLines(comparison, earlier);
    if (removed.length === 0) return [];
    const message = `${counted(removed.length, 'line')} of the baseline ${removed.length === 1 ? 'is' : 'are'} gone, changed, indented differently or under another heading.`;
    return [
      {
        message,
        next: REVIEW,
        lost: { items: removed.map(({ text }) => text), among: [] },
        before: quoteLines(removed),
        ...(added.length > 0 && { after: quoteLines(added) }),
      },
    ];
  },
};
