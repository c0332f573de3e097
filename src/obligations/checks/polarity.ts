import { contextOf, imageOf, isCondition, isGated, isHeavy, partnerOf, type Rewrite, verbOf } from '../counterpart.js';
import { areOpposites, negateEachOther } from '../english/meaning.js';
import { NEGATIVE } from '../english/words.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Term, Token } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

/** Clauses whose words survive with a negation lost, gained or moved. */
export function checkPolarity(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  return sentence.clauses.flatMap((clause) => {
    const image = imageOf(alignment, clause);
    if (!image || clause.role === 'aside' || image.role === 'aside') return [];
    const pairs = clause.terms.flatMap((term): [Term, Term][] => {
      const partner = partnerOf(alignment, term);
      return partner?.clause === image ? [[term, partner]] : [];
    });
    const flipped = pairs.filter(
      ([term, partner]) => (isDenied(term) !== isDenied(partner)) !== negateEachOther(term.key, partner.key),
    );
    const [term] = flipped[0] ?? [];
    if (
      !term ||
      (clause.negated && image.negated && isCondition(clause) === isCondition(image) && flipped.length < pairs.length)
    )
      return [];
    // "Refundable" became "non-refundable".
    const prefixed =
      clause.negated === image.negated &&
      clause.role === image.role &&
      !clause.negated &&
      flipped.some(([word, partner]) => word.key === partner.key);
    if (!prefixed && isCondition(clause) && isCondition(image) && effectOf(clause) === effectOf(image)) return [];

    const own = clause.terms.filter((word) => !alignment.matches.has(word));
    const added = contextOf(image)
      .flatMap((other) => other.terms)
      .filter((word) => !alignment.origins.has(word));
    const positive = isDenied(term) ? image : clause;
    const facts = {
      direction: isDenied(term) ? 'lost' : 'gained',
      gated: (isGated(clause) && keepsGate(rewrite, clause, image)) || isGated(image),
      negativeWord:
        (isDenied(term) ? added : own).some((word) => NEGATIVE.has(word.key)) ||
        positive.tokens.some((token) => token.text === 'out'),
      opposite: own.some((word) => added.some((other) => areOpposites(word.key, other.key))),
      only: contextOf(positive).some((other) => findCue(other.tokens, 'only', 'atMost', 'below')),
      shared: flipped.every(([word]) => alignment.matches.get(word)?.shared),
      verbFlipped: term === clause.terms[0] && alignment.matches.get(term)?.likeness === 1,
      intact: !own.some(isHeavy) && image.terms.every((word) => alignment.origins.has(word)),
      // "Never overwrite it" became "overwrite it only when space is low".
      newGate:
        isDenied(term) &&
        !isGated(clause) &&
        !clause.statement.some(isCondition) &&
        term === clause.terms[0] &&
        image.statement.some(
          (other) => hostOf(other) === image && other.terms.every((word) => !alignment.origins.has(word)),
        ),
      roles: `${isCondition(clause) ? 'condition' : 'main'}To${isCondition(image) ? 'condition' : 'main'}`,
      inferred: [clause, image].some((side) => side.negated && !findCue(side.tokens, 'not', 'banned')),
      // With as many negations as before, one was more likely misread than lost.
      balanced: negations(rewrite.tokens) === negations(sentence.tokens),
      crossed: sentence.clauses.some(
        (other) =>
          other !== clause && other.negated !== clause.negated && imageOf(alignment, other)?.negated === clause.negated,
      ),
      // An item that was listed under "Don't:".
      relisted:
        isDenied(term) && sentence.leadIn?.clauses.at(-1)?.negated && !image.statement.some((other) => other.negated),
      instead: [clause, image].some((side) => side.role === 'instead' || side.role === 'without'),
      otherwise: [clause, image].some((side) => side.sentence.clauses.some((other) => joinedBy(other, 'otherwise'))),
      prefixed,
      foil: !verbOf(clause) && clause !== clause.statement[0] && clause.tokens[1]?.type === 'glue',
      permitted: image.force === 'may',
    };
    const cutOut =
      rewrite.surgical &&
      rewrite.added.length === 0 &&
      findCue(clause.tokens, 'not') !== undefined &&
      negations(rewrite.tokens) < negations(sentence.tokens) &&
      !facts.shared &&
      !findCue(
        rewrite.tokens.filter((token) => !sentence.tokens.some((own) => own.text === token.text)),
        'only',
        'atMost',
        'atLeast',
      );
    const plain =
      !facts.gated &&
      !facts.negativeWord &&
      !facts.opposite &&
      !facts.only &&
      !facts.shared &&
      !facts.otherwise &&
      !(facts.balanced && !facts.crossed && !facts.intact) &&
      isCondition(clause) === isCondition(image) &&
      (facts.verbFlipped || facts.intact || facts.relisted === true);
    const kind = isCondition(clause) ? 'precondition' : clause.negated ? 'prohibition' : 'action';
    return [
      {
        test: 'polarity',
        kind,
        span: rangeOf(clause),
        clause,
        clear: cutOut || plain || (prefixed && own.length === 0) || facts.newGate,
        facts,
      },
    ];
  });
}

/** "Unless it passes" and "without asking" speak of the thing not happening. */
function isDenied({ negated, clause }: Term): boolean {
  return (
    negated !==
    (clause.role === 'unless' || clause.role === 'except' || (clause.role === 'without' && !hostOf(clause)?.negated))
  );
}

/** Whether the condition's holding lets its host happen or keeps it from happening. */
function effectOf(condition: Clause): boolean {
  const excepts = /^(?:unless|except|until|without)$/.test(condition.role);
  return (condition.negated !== excepts) === Boolean(hostOf(condition)?.negated);
}

function negations(tokens: Token[]): number {
  return tokens.filter((token) => /^(?:not|banned|without|instead|unless|except)$/.test(token.cue ?? '')).length;
}

function keepsGate({ alignment }: Rewrite, clause: Clause, image: Clause): boolean {
  const limited = image.sentence.tokens.some((token) =>
    /^(?:only|first|next|after|before|atMost|below|must|every|arrow)$/.test(token.cue ?? ''),
  );
  const gates = clause.statement.filter(isCondition);
  if (gates.length === 0)
    return (
      limited || image.terms.some((term) => term.quantity) || clause.terms.some((term) => !alignment.matches.has(term))
    );
  return (
    limited ||
    gates.every((gate) => gate.terms.filter((term) => alignment.matches.has(term)).length * 2 > gate.terms.length)
  );
}
