import type { Line } from '../compare/lines.js';
import { counted, keepsWords } from '../model/wording.js';
import type { Rule } from './shared/rule.js';
import { quoteLines, REVIEW, uncoveredLines } from './shared/uncovered.js';

const MOST_PAIRS = 5000;

export const rule: Rule<'text-removed'> = {
  id: 'text-removed',
  severity: 'review',
  waivedBy: 'rule',
  distinctBy: 'path',
  onRemainder(comparison, earlier) {
    const { removed, added } = uncoveredLines(comparison, earlier);
    if (removed.length === 0) return [];
    const gainedWords = ({ text }: Line): boolean =>
      added.some((now) => keepsWords(text, now.text) && !keepsWords(now.text, text));
    const longer = removed.length * added.length > MOST_PAIRS ? 0 : removed.filter(gainedWords).length;
    const gone = removed.length - longer;
    const message = [
      gone > 0 &&
        `${counted(gone, 'line')} of the baseline ${gone === 1 ? 'is' : 'are'} gone, changed, indented differently or under another heading.`,
      longer > 0 && `${counted(longer, 'line')} only gained words.`,
    ]
      .filter(Boolean)
      .join(' ');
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
