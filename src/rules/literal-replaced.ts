import { fromFirstDifference } from '../compare/preview.js';
import { changedInstructions, EVIDENCE_LENGTH, quoted, shownPlace } from './shared/instructions.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'literal-replaced'> = {
  id: 'literal-replaced',
  severity: 'review',
  waivedBy: 'path',
  isAboutWords: true,
  onChange: async (comparison) =>
    (await changedInstructions(comparison)).flatMap(({ replaced, place }) =>
      replaced.map(({ from, to, count, sentence, nearest, ...where }) => ({
        message: `The instruction has ${quoted(to)} where it had ${quoted(from)}.`,
        next: 'Make sure that the new one exists, and that it is meant.',
        span: from,
        count,
        ...shownPlace(where),
        ...fromFirstDifference(sentence, nearest, EVIDENCE_LENGTH),
        ...place,
      })),
    ),
};
