import { imageOf, isHeavy, type Rewrite } from '../counterpart.js';
import { CHECKING, SAID_BY_CUES } from '../english/duties.js';
import { areOpposites } from '../english/meaning.js';
import { NEGATIVE } from '../english/words.js';
import { countCues } from '../read/clauses.js';
import type { Clause, Term, Token } from '../read/model.js';
import type { Facts } from '../signal.js';

const SAYS_SAME =
  /'s$|^(?:that|this|those|it|them|whoever|its|their|own|there)$|^(?:preserv|keep|retain|match|mismatch|compar|equal|reus|shar)/;
const DEMONSTRATIVE = /^(?:that|this|these|those|such)$/;

/** Ways in which the candidate may still say what the missing words said. */
export function restatedFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const { added, alignment, sentence, tokens } = rewrite;
  const heavy = missing.filter(isHeavy);
  const all = (holds: (term: Term) => boolean): boolean => heavy.length > 0 && heavy.every(holds);
  const image = imageOf(alignment, clause);
  return {
    saidHere: all((term) => tokens.some((token) => token.key === term.key)),
    saidElsewhere: all((term) => alignment.vocabulary.has(term.key)),
    repeated: all((term) => sentence.terms.some((other) => other !== term && other.key === term.key)),
    refersBack: missing.every((term) => DEMONSTRATIVE.test(sentence.tokens[term.position - 1]?.text ?? '')),
    inLiteral: missing.some((term) => added.some((other) => other.type === 'literal' && other.key.includes(term.key))),
    // "Skip it" became "don't review it", or "don't drop it" became "keep it".
    saidByNegation:
      missing[0] === clause.terms[0] &&
      !clause.continues &&
      image !== undefined &&
      image.negated !== clause.negated &&
      (clause.negated ? added : missing).some((term) => NEGATIVE.has(term.key)),
    // A "first" somewhere else does not say "before continuing".
    saidByCue: clause.role !== 'before' && isSaidByCue(rewrite, missing),
    // A line that says what the command below it does.
    glossesCode:
      clause.role === 'main' && !clause.negated && alignment.before.sentences[sentence.index + 1]?.form === 'code',
    // `a && b` says "stop if a fails".
    chained:
      missing.some((term) => /^(?:fail|succe|stop|pass|halt|abort)/.test(term.key)) &&
      rewrite.counterparts.some(({ text }) => text.includes('&&')),
    // The "not Y" of "X, not Y" and of "X rather than Y".
    foil:
      clause.negated &&
      !clause.imperative &&
      (clause.role === 'instead' || (clause.tokens[0]?.text === 'not' && clause !== clause.statement[0])),
    converse: clause.negated && asksOpposite(rewrite, missing),
    checksForBranch: clause.imperative && CHECKING.has(clause.terms[0]?.key ?? '') && branchesAfter(rewrite, clause),
    // Handing over, or a limit on tries, stops the work too.
    stopImplied:
      missing.length === 1 &&
      /^(?:stop|halt)$/.test(missing[0]?.text ?? '') &&
      (tokens.some(({ key, cue }) => cue === 'atMost' || cue === 'until' || /^(?:hand|escal|exit|abort)/.test(key)) ||
        added.some(({ negated, key }) => negated && /^(?:continu|proceed|further|carri_on)$/.test(key))),
  };
}

/** "Limit it to" became "only", and "the same language as the post" became "the post's language". */
function isSaidByCue({ alignment, sentence, tokens }: Rewrite, missing: Term[]): boolean {
  const isNew = ({ text }: Token): boolean => !sentence.tokens.some((own) => own.text === text);
  if (
    missing.some((term) => term.text === 'same') &&
    tokens.some((token) => SAYS_SAME.test(token.text) && isNew(token))
  )
    return true;
  if (missing.every(({ text }) => text === 'own') && tokens.some(({ text }) => text === 'your')) return true;
  const cues = SAID_BY_CUES.flatMap(([words, own]) => (missing.some((term) => words.has(term.key)) ? own : []));
  if (cues.length === 0) return false;
  // A sentence that is gone may have been folded into the one before it.
  const previous = alignment.before.sentences[sentence.index - 1];
  const folded = previous && alignment.neighbours.get(previous)?.[0];
  const count = (list: Token[]): number => countCues(list, ...cues);
  return (
    count(tokens) > count(sentence.tokens) ||
    (sentence.terms.length < 4 && folded !== undefined && count(folded.tokens) > count(previous?.tokens ?? []))
  );
}

/** "Quote it. Do not paraphrase it." forbids the opposite of what it asks. */
function asksOpposite({ alignment, sentence }: Rewrite, missing: Term[]): boolean {
  return [alignment.before.sentences[sentence.index - 1] ?? sentence, sentence].some((own) =>
    alignment.neighbours
      .get(own)?.[0]
      ?.terms.some((other) => !other.negated && missing.some((term) => areOpposites(term.key, other.key))),
  );
}

/** "Check that it exists. If not, create it" is "create it if it is missing". */
function branchesAfter({ alignment, sentence }: Rewrite, clause: Clause): boolean {
  const next =
    sentence.clauses[sentence.clauses.indexOf(clause) + 1] ??
    alignment.before.sentences[sentence.index + 1]?.clauses[0];
  return next?.role === 'if' && next.terms.length < 2 && !alignment.unchanged.has(next.sentence);
}
