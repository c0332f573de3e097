import { evidenceOf } from '../compare/preview.js';
import { clip } from '../model/wording.js';
import { changedFacts } from './shared/facts.js';
import type { Rule } from './shared/rule.js';
import { REVIEW, uncoveredChanges } from './shared/uncovered.js';

const NEXT = `${REVIEW} If it differs in every run, that also lists it under \`volatile\`, with the migration that a new mask needs.`;

export const rule: Rule<'value-changed'> = {
  id: 'value-changed',
  severity: 'review',
  waivedBy: 'path',
  isPinned: true,
  // In a structured output, the changed value itself is reported.
  onUnexplained: (comparison, earlier) =>
    (comparison.candidate.json ? [] : changedFacts(comparison, earlier))
      .filter(({ isReplaced }) => isReplaced)
      .map(({ fact, now, span, about }) => ({
        message: `The ${fact.kind} "${clip(span, 200)}" gave way to "${clip(now?.text ?? '', 200)}".`,
        next: NEXT,
        ...about,
      })),
  onRemainder: (comparison, earlier) =>
    uncoveredChanges(comparison, earlier, 'altered', ({ before, after }) => ({
      message: 'A value changed.',
      next: NEXT,
      ...evidenceOf(before, after),
    })),
};
