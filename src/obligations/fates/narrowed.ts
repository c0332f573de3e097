import { kindOf } from '../checks/dropped-facts.js';
import { isCondition, isGated } from '../counterpart.js';
import { stemsOf } from '../edits/echoes.js';
import { isNamedTool } from '../edits/swaps.js';
import { isLiteral, type WordEdit } from '../edits/words.js';
import { findCue } from '../read/clauses.js';
import type { Term } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import { spanOf } from '../signal.js';
import { DISCOUNTS, overlaps, type SentenceCase, type Suspicion } from './suspicion.js';

/** A rule that gained a condition, or that a new sentence lets some cases off. */
export function judgeExemption({ sentence, purpose, edit, grant }: SentenceCase): Suspicion[] {
  if (!grant) return [];
  const { start, end, clauses, opensItem, form } = sentence;
  const binds = opensItem || clauses.some(({ mood }) => mood !== 'descriptive');
  const isOwn = grant === edit?.successor;
  const score = (binds && form !== 'row' ? 1 : -1) - DISCOUNTS[purpose];
  const kind = clauses.some(({ negated, role }) => negated && role === 'main') ? 'prohibition' : 'precondition';
  return [{ kind, start, end, score, isPlain: isOwn && score >= 0 && edit.wordEdits.length === 1 }];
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
      term.clause.role === 'main' &&
      clause.terms.every(({ key }) => term.clause.sentence.terms.some((other) => other.key === key)) &&
      !findCue(term.clause.tokens, 'only');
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

/** Words that were cut from a rule, with nothing in their place or near it. */
export function judgeCuts({ sentence, purpose, edit, edited }: SentenceCase): Suspicion[] {
  if (!edit?.successor) return [];
  const isCut = ({ gone, put }: WordEdit): boolean => gone.length > 0 && put.length * 3 <= gone.length;
  const goneCount = edit.wordEdits.flatMap(({ gone }) => gone).length;
  const putCount = edit.wordEdits.flatMap(({ put }) => put).length;
  return edit.wordEdits.filter(isCut).flatMap(({ gone }) => {
    const range = spanOf(gone);
    const terms = sentence.terms.filter((term) => overlaps(term, range));
    const clause = terms.find((term) => term.clause.mood === 'directive' && term.clause.role !== 'aside')?.clause;
    const stems = stemsOf(edited.before.text, range);
    if (!clause || edit.swaps.some((swap) => overlaps(spanOf(swap.gone), range))) return [];
    const namesTool = gone.some((word, at) => isNamedTool(word, gone[at + 1]));
    // In a few sentences, the weighed evidence knows better what a cut leaves implied.
    if (!edited.isDocument && !namesTool) return [];
    const lead = sentence.text.slice(0, range.start - sentence.start);
    const isRemark = lead.split('(').length > lead.split(')').length && !clause.imperative;
    const score =
      (namesTool || terms.some(isLiteral) ? 1.5 : Math.min(stems.size, 4) * 0.4) -
      0.4 * Math.min(edit.wordEdits.length - 1, 2) -
      (edit.swaps.length > 0 || putCount > goneCount ? 1 : 0) -
      (isRemark || clause.implied ? 1.5 : 0) -
      (clause.force === 'may' ? 1.5 : 0) -
      2 * Math.max(0, edited.echoes.shareIn(stems, edit.gap.addedStems) - 0.4) -
      DISCOUNTS[purpose] -
      0.6;
    const kind =
      namesTool || terms.every(isLiteral) ? 'literal' : kindOf(clause, terms, terms.includes(clause.terms[0] as never));
    return { kind, ...range, score: sentence.foreign ? Math.min(score, -0.1) : score, isPlain: false };
  });
}
