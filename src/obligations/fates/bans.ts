import { isCondition, isGated } from '../counterpart.js';
import { stemsOf } from '../edits/echoes.js';
import { areOpposites } from '../english/meaning.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { isOrder } from '../read/mood.js';
import { rangeOf } from '../read/sequence.js';
import { spanOf } from '../signal.js';
import { FORBIDS, restatedShare } from './restated.js';
import { supportFor, type WeighedEvidence } from './reworded.js';
import { DISCOUNTS, type SentenceCase, type Suspicion } from './suspicion.js';

/** A ban that nothing in the candidate answers to, whatever else became of its sentence. */
export function judgeBans(subject: SentenceCase, weighed: WeighedEvidence[]): Suspicion[] {
  const { sentence, purpose, edit, edited, evidence } = subject;
  if (!edit || sentence.foreign) return [];
  const { echoes, before, after } = edited;
  const { gap, nearby } = edit;
  return sentence.clauses.filter(isBan).flatMap((clause) => {
    const range = spanOf(sentence.clauses.filter((own) => own === clause || own.continues === clause).map(rangeOf));
    const stems = stemsOf(before.text, range);
    if (stems.size < 2 || evidence.some((item) => item.clause === clause && item.isExcused)) return [];
    const isOpposite = ({ key }: Term): boolean =>
      !gap.removedStems.has(key) && clause.terms.some((term) => areOpposites(term.key, key));
    // With no new word in its place, it cannot have been said the other way round.
    const isGutted =
      !gap.hasNewWords && gap.removedStems.size <= 2 * stems.size && echoes.shareIn(stems, gap.addedStems) < 0.5;
    // In a few sentences, the weighed evidence knows better what a rewording does.
    if ((!edited.isDocument && !isGutted) || nearby.some(({ terms }) => terms.some(isOpposite))) return [];
    const bans = nearby.filter(({ text, leadIn }) => FORBIDS.test(text) || FORBIDS.test(leadIn?.text ?? ''));
    const answered = Math.max(
      restatedShare(stems, edited, true) - 0.2,
      ...bans.map((ban) => echoes.shareIn(stems, stemsOf(after.text, ban))),
    );
    const standing = isGutted && bans.length === 0 ? 1.5 : 0.5 + Math.min(0, supportFor(range, weighed));
    return {
      kind: 'prohibition' as const,
      ...range,
      score: standing - 4 * answered - DISCOUNTS[purpose],
      isPlain: false,
    };
  });
}

function isBan(clause: Clause): boolean {
  const { negated, continues, imperative, tokens } = clause;
  const isWorded = findCue(tokens, 'not', 'banned') && (imperative || findCue(tokens, 'must'));
  return isOrder(clause) && negated && !continues && Boolean(isWorded);
}

/** A flat ban whose verb a new sentence gives as an order: "do not guess" and "guess if it is unclear". */
export function judgeReversal({ sentence, purpose, edit, edited }: SentenceCase): Suspicion[] {
  if (!edit || sentence.foreign) return [];
  const opens = findCue(sentence.tokens, 'not');
  if (
    !opens ||
    !/^(?:never|don't|not)$/.test(opens.text) ||
    sentence.clauses.some((clause) => isCondition(clause) && !clause.implied)
  )
    return [];
  return sentence.clauses.flatMap((clause) => {
    const isBan =
      clause.negated && clause.role === 'main' && (clause.continues ?? clause).imperative && !isGated(clause);
    const verb = isBan ? clause.terms[0] : undefined;
    if (!verb) return [];
    const uses = edited.addedTerms.get(verb.key) ?? [];
    const isOrdered = (term: Term): boolean =>
      term.clause.terms[0] === term &&
      term.text === verb.text &&
      term.clause.role === 'main' &&
      clause.terms.every(({ key }) => term.clause.sentence.terms.some((other) => other.key === key)) &&
      !findCue(term.clause.tokens, 'only') &&
      !FORBIDS.test(term.clause.sentence.text.replace(/\bonly\b/g, ''));
    if (uses.some(({ negated }) => negated) || !uses.some(isOrdered)) return [];
    return {
      kind: 'prohibition' as const,
      start: sentence.start,
      end: rangeOf(clause).end,
      score: 1 - DISCOUNTS[purpose],
      isPlain: false,
    };
  });
}
