import { fromFirstDifference } from '../compare/preview.js';
import { collapseWhitespace } from '../model/wording.js';
import { changedInstructions, EVIDENCE_LENGTH } from './shared/instructions.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'obligation-lost'> = {
  id: 'obligation-lost',
  severity: 'fail',
  waivedBy: 'span',
  isAboutWords: true,
  onChange: async (comparison) =>
    (await changedInstructions(comparison)).flatMap(({ lost, place }) =>
      lost.map(({ kind, span, sentence, nearest }) => ({
        message: `The instruction lost "${collapseWhitespace(span)}" (${kind}).`,
        next: 'Put it back, or declare the loss in a migration (with `restatedAs` if it is only reworded).',
        kind,
        span,
        ...fromFirstDifference(sentence, nearest, EVIDENCE_LENGTH),
        ...place,
      })),
    ),
};
