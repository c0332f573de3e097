import { fromFirstDifference } from '../compare/preview.js';
import { clip, collapseWhitespace } from '../model/wording.js';
import { changedInstructions, EVIDENCE_LENGTH } from './shared/instructions.js';
import type { Rule } from './shared/rule.js';

const readerSays = (why = ''): string => ` Found by the reader${why ? `: ${clip(collapseWhitespace(why), 300)}` : '.'}`;

export const rule: Rule<'obligation-lost'> = {
  id: 'obligation-lost',
  severity: 'fail',
  waivedBy: 'span',
  isAboutWords: true,
  onChange: async (comparison) =>
    (await changedInstructions(comparison)).flatMap(({ lost, place }) =>
      lost.map(({ kind, span, sentence, nearest, by, why }) => ({
        message: `The instruction lost "${collapseWhitespace(span)}" (${kind}).${by ? readerSays(why) : ''}`,
        next: 'Put it back, or declare the loss in a migration (with `restatedAs` if it is only reworded).',
        kind,
        span,
        by,
        ...fromFirstDifference(sentence, nearest, EVIDENCE_LENGTH),
        ...place,
      })),
    ),
};
