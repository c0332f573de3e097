import { clip, counted } from '../model/wording.js';
import { changedInstructions, EVIDENCE_LENGTH, quoted, shownPlace } from './shared/instructions.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'instruction-moved'> = {
  id: 'instruction-moved',
  severity: 'review',
  waivedBy: 'path',
  isAboutWords: true,
  onChange: async (comparison) =>
    (await changedInstructions(comparison)).flatMap(({ moved, place }) =>
      moved.map(({ sentences, to, ...where }) => ({
        message:
          sentences.length > 1
            ? `${counted(sentences.length, 'sentence')} left this instruction, and stand in ${to}.`
            : `${quoted(sentences.join())} left this instruction, and stands in ${to}.`,
        next: 'Make sure that whoever read it here also reads it there.',
        span: sentences[0],
        ...shownPlace(where),
        before: clip(sentences.join('\n'), EVIDENCE_LENGTH),
        ...place,
      })),
    ),
};
