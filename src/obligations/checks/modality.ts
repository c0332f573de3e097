import { imageOf, isCondition, isHeavy, type Rewrite } from '../counterpart.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Force, Sentence } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

const STRENGTH: Record<Force, number> = { must: 2, should: 1, may: 0 };

/** Demands that became advice or permission. */
export function checkModality(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  const reported = new Set<unknown>();
  const signals = sentence.clauses.flatMap((clause) => {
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
          findCue(other.tokens, 'only', 'atMost') ||
          (other.negated && (other === image || other.role !== 'main')) ||
          (isCondition(other) &&
            other.role !== 'before' &&
            modal === undefined &&
            !(
              other.role === 'if' &&
              !clause.negated &&
              !clause.statement.some((own) => findCue(own.tokens, 'only') || own.role === 'after')
            ) &&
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
  return signals.length > 0 ? signals : checkNewSoftener(rewrite);
}

/** A softener that is new to the sentence, but not in the clause that holds the rule's words: "..., ideally". */
function checkNewSoftener({ alignment, sentence, counterparts }: Rewrite): Signal[] {
  const softeners = (sides: Sentence[]): Clause[] =>
    sides.flatMap((side) => side.clauses).filter((other) => findCue(other.tokens, 'should', 'may', 'hedge'));
  const clause = sentence.clauses.find(
    (own) => own.role === 'main' && own.mood !== 'descriptive' && own.terms.length > 0,
  );
  const holder = softeners(counterparts).find((other) =>
    other.terms.every((term) => (alignment.origins.get(term)?.clause.sentence ?? sentence) === sentence),
  );
  const softener = holder && findCue(holder.tokens, 'should', 'may', 'hedge');
  if (!clause || !holder || !softener || softeners([sentence]).length > 0) return [];
  const modal = /^(?:can|could|may|might)$/.test(softener.text);
  const fresh = holder.terms.filter((term) => !alignment.origins.has(term) && isHeavy(term)).length;
  const restricted = holder.negated || holder.statement.some((other) => findCue(other.tokens, 'only', 'atMost'));
  const replaced = !imageOf(alignment, clause);
  const facts = { softener: modal ? 'modal' : softener.cue, fresh: Math.min(fresh, 3), restricted, replaced };
  const clear = !modal && !restricted && (fresh === 0 || replaced) && holder.role !== 'aside';
  return [
    {
      test: 'softened',
      kind: 'modality',
      span: findCue(sentence.tokens, 'must') ?? rangeOf(clause),
      clause,
      clear,
      facts,
    },
  ];
}

/** "Avoid" negates, but less firmly than "never". */
function avoidance(clause: Clause, image: Clause): Clause['softener'] {
  const avoid = (side: Clause): Clause['softener'] => side.tokens.find((token) => token.text.startsWith('avoid'));
  return clause.negated && clause.force === 'must' && !avoid(clause.continues ?? clause) ? avoid(image) : undefined;
}
