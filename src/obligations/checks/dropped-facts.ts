import type { ObligationKind } from '../../model/obligation.js';
import { imageOf, isCondition, isHeavy, type Rewrite } from '../counterpart.js';
import { fieldFate } from '../english/fields.js';
import { areOpposites, areRelated, isVerb } from '../english/meaning.js';
import { EVIDENCE, GESTURES, isActor, LIMITING, NARROWING, NEGATIVE, STOPPING } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { hostOf } from '../read/sequence.js';
import type { Facts } from '../signal.js';

/** What holds of the missing words, whether or not the rest of their clause survives. */
export function droppedFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const { added, alignment } = rewrite;
  const heavy = missing.filter(isHeavy);
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  const image = imageOf(alignment, clause);
  // Only a word that acts as a verb names a duty: "review it", not "the review".
  const duties = heavy.filter(
    (term) => (term === clause.terms[0] && clause.imperative) || /(?:ed|ing)$/.test(term.text),
  );
  const fates = duties.map((term) =>
    fieldFate(
      term.key,
      added.map((other) => other.key),
    ),
  );
  const deficit = rewrite.missing.filter(isHeavy).length - added.filter(isHeavy).length;
  return {
    heavy: Math.min(heavy.length, 4),
    role: clause.implied ? 'label' : isCondition(clause) ? 'condition' : clause.role,
    prohibition: clause.negated && clause.role === 'main',
    soft: clause.force !== 'must',
    deficit: Math.min(deficit + 2, 6),
    alone: rewrite.missing.filter(isHeavy).length === heavy.length && heavy.length > 0,
    narrowing: any(NARROWING),
    saidHere: heavy.length > 0 && heavy.every((term) => rewrite.tokens.some((token) => token.key === term.key)),
    // "Skip it" became "don't review it", or "don't drop it" became "keep it".
    saidByNegation:
      missing[0] === clause.terms[0] &&
      !clause.continues &&
      image !== undefined &&
      image.negated !== clause.negated &&
      (clause.negated ? added : missing).some((term) => NEGATIVE.has(term.key)),
    // "Limit it to" became "only", and "the same language as the post" became "the post's language".
    saidByCue:
      (any(LIMITING) && findCue(rewrite.tokens, 'only', 'atMost') !== undefined) ||
      (missing.some((term) => term.text === 'same') &&
        rewrite.tokens.some((token) => /'s$|^(?:that|whoever|its|their|own)$/.test(token.text))),
    // `a && b` says "stop if a fails".
    chained:
      missing.some((term) => /^(?:fail|succe|stop|pass)/.test(term.key)) &&
      rewrite.counterparts.some(({ text }) => text.includes('&&')),
    fieldKept: fates.includes('kept'),
    fieldLeft: fates.includes('left') && !fates.includes('kept') && !clause.negated && image?.negated !== true,
    gesture:
      !any(GESTURES) &&
      missing.some((term) => isHeavy(term) && isVerb(term.key)) &&
      added.some((term) => GESTURES.has(term.key) && !missing.some((own) => areRelated(own.key, term.key))),
    nowDescribes: clause.imperative && missing[0] === clause.terms[0] && image?.mood === 'descriptive',
    same: missing.some((term) => /^(?:same|exact|verbatim|identical)$/.test(term.text)),
    actor: missing.some(isActor),
    evidence: any(EVIDENCE),
    stopping: any(STOPPING),
    opposite: missing.some((term) =>
      added.some((other) => areOpposites(term.key, other.key) && term.negated === other.negated),
    ),
    saidElsewhere: heavy.length > 0 && heavy.every((term) => alignment.vocabulary.has(term.key)),
    inLiteral: missing.some((term) => added.some((other) => other.type === 'literal' && other.key.includes(term.key))),
    withLiteral: missing.some((term) => term.type !== 'word'),
    only: findCue(clause.tokens, 'only') !== undefined,
    must: findCue(clause.tokens, 'must') !== undefined && clause.mood === 'directive',
  };
}

export function kindOf(clause: Clause, missing: Term[], includesVerb: boolean): ObligationKind {
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  if (clause.role === 'until') return hostOf(clause)?.negated ? 'precondition' : 'stop';
  if (clause.role === 'before' && includesVerb) return 'order';
  if (!includesVerb && missing.some(isActor)) return 'actor';
  if (isCondition(clause)) return 'precondition';
  if (clause.negated) return 'prohibition';
  if (includesVerb && clause.imperative ? EVIDENCE.has(missing[0]?.key ?? '') : any(EVIDENCE)) return 'evidence';
  if (!includesVerb || (clause.continues && !clause.imperative)) return 'scope';
  return any(STOPPING) ? 'stop' : 'action';
}
