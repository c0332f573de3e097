import { isVerb } from '../english/meaning.js';
import { AUXILIARIES, isActor } from '../english/words.js';
import { findCue, joinedBy } from './clauses.js';
import type { Clause, Mood, Sentence } from './model.js';
import { hostOf } from './sequence.js';

const DEMANDS = /^(?:should|shouldn't|needs?|requires?|may_not|mustn't|expected|responsible|exempt|belongs?|goes|go)$/;
const SUBJECTS = /^(?:this|it|we|i|they|the|these|our|that|there|those|some|many|most|people|its|their)$/;
const PREDICTS = /^(?:will|would|won't|could|might|can|cannot|can't|may|tends?|often|usually|sometimes|we'll|you'll)$/;

/** Tells the clauses that instruct from those that explain. A subordinate clause goes with its host. */
export function markMood(sentence: Sentence): void {
  for (const [at, clause] of sentence.clauses.entries()) {
    if (clause.role !== 'main') continue;
    const previous = sentence.clauses[at - 1];
    const own = sentence.form === 'code' ? 'directive' : ownMood(clause);
    const source =
      clause.continues ??
      (previous ? (joinedBy(clause, ';', '—') ? undefined : previous) : sentence.leadIn?.clauses.at(-1));
    // "Floats round and totals drift" explains throughout, though "totals" could be a verb.
    const explains =
      previous?.mood === 'descriptive' && joinedBy(clause, 'and') && !findCue(clause.tokens, 'must', 'not');
    clause.mood = explains
      ? 'descriptive'
      : own === 'fragment' && source?.role === 'main' && (previous || source.mood === 'directive')
        ? source.mood
        : own;
  }
  for (const clause of sentence.clauses) {
    if (clause.role === 'main') continue;
    clause.mood = clause.role === 'aside' ? 'descriptive' : (hostOf(clause)?.mood ?? 'fragment');
  }
  // "A powerful, flexible tool is ..." starts a list that only its end shows to be a description.
  for (const clause of sentence.clauses) {
    if (clause.continues?.mood === 'fragment' && clause.role === 'main') clause.continues.mood = clause.mood;
  }
}

function ownMood(clause: Clause): Mood {
  const { tokens } = clause;
  const restricts = findCue(tokens, 'only', 'atMost', 'atLeast') !== undefined && !/ing$/.test(tokens[0]?.text ?? '');
  // "Opening new branches confuses reviewers": an action as the subject of a remark.
  const remarks =
    /\w{3}ing$/.test(tokens[0]?.text ?? '') && clause.sentence.clauses[0] === clause && clause.terms.length > 3;
  if (
    clause.imperative ||
    joinedBy(clause, 'arrow') ||
    findCue(tokens, 'must', 'banned') ||
    tokens.some((token) => DEMANDS.test(token.text))
  )
    return 'directive';
  // "The owner signs it" says who must act.
  const assigns = clause.terms
    .slice(0, 3)
    .some(
      (term, at) =>
        isActor(term) && /[^s]s$/.test(clause.terms[at + 1]?.text ?? '') && isVerb(clause.terms[at + 1]?.key ?? ''),
    );
  const finite = tokens.some(
    (token, at) =>
      AUXILIARIES.has(token.text) ||
      PREDICTS.test(token.text) ||
      (token.type === 'word' &&
        /[^su]s$/.test(token.text) &&
        isVerb(token.key) &&
        (at === 0
          ? tokens.length > 2
          : tokens[at + 1]?.type === 'glue' &&
            tokens[at - 1]?.type !== 'glue' &&
            /^(?:an?|the|it|them|you|us)$/.test(tokens[at + 1]?.text ?? ''))),
  );
  return (finite || remarks || (SUBJECTS.test(tokens[0]?.text ?? '') && clause.terms.length > 2)) &&
    !restricts &&
    !assigns
    ? 'descriptive'
    : 'fragment';
}

/** Whether a clause says what will or may follow, as a reason does. */
export function predicts(clause: Clause): boolean {
  return clause.statement.some(
    (other) => other.role === 'main' && other.tokens.some((token) => PREDICTS.test(token.text)),
  );
}
