import { kindOf } from '../checks/dropped-facts.js';
import { stemsOf } from '../edits/echoes.js';
import { isNamedTool } from '../edits/swaps.js';
import { isLiteral, type WordEdit } from '../edits/words.js';
import { isOrder } from '../read/mood.js';
import { spanOf } from '../signal.js';
import { supportFor, type WeighedEvidence } from './reworded.js';
import { DISCOUNTS, overlaps, type SentenceCase, type Suspicion } from './suspicion.js';

/** A rule that gained a condition, or that a new sentence lets some cases off. */
export function judgeExemption({ sentence, purpose, edit, grant }: SentenceCase): Suspicion[] {
  if (!grant) return [];
  const { start, end, clauses, opensItem, form } = sentence;
  const binds = opensItem || clauses.some(({ mood }) => mood !== 'descriptive');
  const isOwn = grant === edit?.successor;
  // A condition in a heading holds for all that stands under it.
  const score =
    (binds && form !== 'row' ? 1 : -1) - (purpose === 'heading' && sentence.terms.length > 1 ? 0 : DISCOUNTS[purpose]);
  const kind = clauses.some(({ negated, role }) => negated && role === 'main') ? 'prohibition' : 'precondition';
  return [{ kind, start, end, score, isPlain: isOwn && score >= 0 && edit.wordEdits.length === 1 }];
}

/** Two words that took each other's place, and nothing else: "from staging to production" turned round. */
export function judgeTrade({ sentence, purpose, edit }: SentenceCase): Suspicion[] {
  const [was, is] = [sentence.tokens, edit?.successor?.tokens ?? []];
  const changed = was.flatMap((token, at) => (token.key === is[at]?.key ? [] : at));
  const [first = 0, second = 0] = changed;
  const word = was[first];
  if (!word || was.length !== is.length || changed.length !== 2 || word.type !== 'word') return [];
  const isTraded = word.key === is[second]?.key && was[second]?.key === is[first]?.key;
  // The items of a list, and two adjectives, come in any order.
  const isListed =
    second === first + 1 || was.slice(first, second).some(({ text, cue }) => /^(?:and|or|[,/])$/.test(cue ?? text));
  if (!isTraded || isListed || !sentence.clauses.some(isOrder)) return [];
  return [{ kind: 'scope', start: word.start, end: word.end, score: 1 - DISCOUNTS[purpose], isPlain: false }];
}

/** Words that were cut from a rule, with nothing in their place or near it. */
export function judgeCuts({ sentence, purpose, edit, edited }: SentenceCase, weighed: WeighedEvidence[]): Suspicion[] {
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
    const kept = edited.echoes.shareIn(stems, edit.gap.addedStems);
    // A sentence that was split in two cut nothing.
    if (kept === 1 && stems.size > 2) return [];
    const lead = sentence.text.slice(0, range.start - sentence.start);
    const isRemark = lead.split('(').length > lead.split(')').length && !clause.imperative;
    const score =
      (namesTool ? 0 : supportFor(range, weighed)) +
      (namesTool || terms.some(isLiteral) ? 1.5 : Math.min(stems.size, 4) * 0.4) -
      0.4 * Math.min(edit.wordEdits.length - 1, 2) -
      (edit.swaps.length > 0 || putCount > goneCount ? 1 : 0) -
      (isRemark || clause.implied ? 1.5 : 0) -
      (clause.force === 'may' ? 1.5 : 0) -
      2 * Math.max(0, kept - 0.4) -
      DISCOUNTS[purpose] -
      0.6;
    const kind =
      namesTool || terms.every(isLiteral) ? 'literal' : kindOf(clause, terms, terms.includes(clause.terms[0] as never));
    return { kind, ...range, score: sentence.foreign ? Math.min(score, -0.1) : score, isPlain: false };
  });
}
