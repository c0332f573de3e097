import { fromFirstDifference } from '../compare/preview.js';
import type { Violation } from '../model/draft.js';
import type { Loss } from '../model/obligation.js';
import { collapseWhitespace, listed, oneLine } from '../model/wording.js';
import { changedInstructions, EVIDENCE_LENGTH, quoted, shownPlace } from './shared/instructions.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'obligation-lost'> = {
  id: 'obligation-lost',
  severity: 'fail',
  waivedBy: 'span',
  isAboutWords: true,
  onChange: async (comparison) =>
    (await changedInstructions(comparison)).flatMap(({ lost, place }) =>
      lost.map((loss) => ({
        message: messageOf(loss) + (loss.by ? readerSays(loss.why) : ''),
        next: 'Restore it, or accept the loss with `contract accept`.',
        kind: loss.kind,
        span: loss.span,
        parts: loss.parts?.map(({ span }) => span),
        lost: whatWent(loss),
        by: loss.by,
        ...shownPlace(loss),
        ...fromFirstDifference(loss.sentence, loss.nearest, EVIDENCE_LENGTH),
        ...place,
      })),
    ),
};

const readerSays = (why = ''): string => ` Found by the reader${why ? `: ${oneLine(why, 300)}` : '.'}`;

/** A sentence that is still there has more to lose, so a migration names what went, or how it reads now. */
function whatWent({ fate, parts, nearest, by }: Loss): Violation['lost'] {
  if (fate === 'removed' || by || nearest === '') return undefined;
  const items = fate === 'exempted' || !parts?.length ? [nearest] : parts.map(({ span }) => span);
  return { items: items.map(collapseWhitespace), among: [] };
}

function messageOf({ kind, span, parts, fate }: Loss): string {
  if (fate === 'exempted') return `${quoted(span)} gained a condition or an exception (${kind}).`;
  const named = fate === 'removed' || !parts ? [{ kind, span }] : parts;
  return `The instruction lost ${listed(
    named.map((part) => `${quoted(part.span)} (${part.kind})`),
    4,
  )}.`;
}
