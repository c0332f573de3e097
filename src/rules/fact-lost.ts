import { clip } from '../model/wording.js';
import { changedFacts } from './shared/facts.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'fact-lost'> = {
  id: 'fact-lost',
  severity: 'fail',
  waivedBy: 'span',
  distinctBy: 'path',
  onUnexplained: (comparison, earlier) =>
    changedFacts(comparison, earlier)
      .filter(({ isReplaced }) => !isReplaced)
      .map(({ fact, now, span, about }) => ({
        message: `The ${fact.kind} "${clip(span, 200)}" is gone${now ? `; "${clip(now.text, 200)}" stands in its place` : ''}.`,
        next: 'Print it whole again, in any wording.',
        span,
        ...about,
      })),
};
