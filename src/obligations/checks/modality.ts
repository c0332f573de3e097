import { imageOf, isCondition, type Rewrite } from '../counterpart.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Force } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

const STRENGTH: Record<Force, number> = { must: 2, should: 1, may: 0 };

/** Demands that became advice or permission. */
export function checkModality(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  const reported = new Set<unknown>();
  return sentence.clauses.flatMap((clause) => {
    const image = imageOf(alignment, clause);
    if (!image || clause.role === 'aside') return [];
    const softener = image.softener ?? avoidance(clause, image);
    if (!softener || reported.has(softener) || (image.softener && STRENGTH[image.force] >= STRENGTH[clause.force]))
      return [];
    reported.add(softener);

    const modal =
      findCue(clause.tokens, 'must', 'should') ??
      clause.tokens.find((token) => token.text === 'never' || token.text === 'always');
    // "You may merge only after review" and "you can use at most 3" are as strict as ever.
    const restricted =
      image.force === 'may' &&
      image.statement.some(
        (other) =>
          findCue(other.tokens, 'only', 'atMost', 'not') ||
          (isCondition(other) &&
            other.role !== 'before' &&
            modal === undefined &&
            /^(?:can|may|allowed|permitted)$/.test(softener.text)),
      );
    const facts = {
      softener:
        softener.cue === 'not'
          ? 'avoid'
          : /^(?:can|should)$/.test(softener.text)
            ? softener.text
            : `${softener.cue}Like`,
      restricted,
      stated: modal !== undefined,
      wasSoft: clause.force !== 'must',
      condition: isCondition(clause),
      hadIt: sentence.clauses.some(
        (own) => own.softener?.cue === softener.cue && (imageOf(alignment, own)?.softener ?? softener) === softener,
      ),
      shared: clause.terms.every((term) => alignment.matches.get(term)?.shared !== false),
    };
    const clear = !restricted && !facts.hadIt && !facts.shared && clause.mood !== 'descriptive';
    return [{ test: 'modality', kind: 'modality' as const, span: modal ?? rangeOf(clause), clause, clear, facts }];
  });
}

/** "Avoid" negates, but less firmly than "never". */
function avoidance(clause: Clause, image: Clause): Clause['softener'] {
  const avoid = (side: Clause): Clause['softener'] => side.tokens.find((token) => token.text.startsWith('avoid'));
  return clause.negated && clause.force === 'must' && !avoid(clause.continues ?? clause) ? avoid(image) : undefined;
}
