import { preview } from '../compare/preview.js';
import { counted } from '../model/wording.js';
import type { Rule } from './shared/rule.js';
import { quoteItems, quoteLines, uncoveredChanges, uncoveredLines } from './shared/uncovered.js';

export const rule: Rule<'content-added'> = {
  id: 'content-added',
  severity: 'note',
  waivedBy: 'path',
  onRemainder(comparison, earlier) {
    const { removed, added, gained } = uncoveredLines(comparison, earlier);
    const message = `The output gained ${counted(gained, 'line')}.`;
    if (gained > 0) return [{ message, ...(removed.length === 0 && { after: quoteLines(added) }) }];
    return [
      ...uncoveredChanges(comparison, earlier, 'key-added', ({ after }) => ({
        message: 'A key was added.',
        after: preview(after),
      })),
      ...uncoveredChanges(comparison, earlier, 'items-added', ({ after, indices = [] }) => ({
        message: `The list gained ${counted(indices.length, 'item')}.`,
        after: quoteItems(after, indices),
      })),
    ];
  },
};
