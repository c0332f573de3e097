import { contextOf, imageOf, isCondition, partnerOf, type Rewrite, verbOf } from '../counterpart.js';
import { isActor } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

/** Rules that keep every word, but in a place where the words ask for something else. */
export function checkMoves(rewrite: Rewrite): Signal[] {
  return rewrite.sentence.clauses.flatMap((clause) => {
    const image = imageOf(rewrite.alignment, clause);
    if (!image || clause.role !== 'main') return [];
    return [movedStep(rewrite, clause, image), movedOnly(rewrite, clause, image)].filter(
      (signal) => signal !== undefined,
    );
  });
}

/** The labels and conditions that stand before a step. */
function guardsOf(step: Clause): Clause[] {
  const { start } = rangeOf(step);
  return contextOf(step).filter((other) => other.role === 'if' && rangeOf(other).start < start);
}

/** "Planner: extends deadlines" became "Worker: extends deadlines". */
function movedStep({ alignment }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const own = guardsOf(clause);
  const guards = guardsOf(image);
  const stayed = own.some((guard) => guards.includes(imageOf(alignment, guard) ?? clause));
  const isReader = ({ implied, tokens }: Clause): boolean =>
    implied && tokens.length === 1 && tokens[0]?.text === 'you';
  const borrowed = guards.find(
    (guard) =>
      (isReader(guard) && own.length > 0 && !own.some(isReader)) ||
      guard.terms.some((term) => {
        const origin = alignment.origins.get(term)?.clause;
        return origin && isCondition(origin) && !contextOf(clause).includes(origin);
      }),
  );
  const held = clause.terms.filter((term) => alignment.matches.get(term)?.shared === false);
  if (stayed || !borrowed || held.length * 2 <= clause.terms.length) return undefined;
  const facts = {
    wasFree: own.length === 0,
    label: borrowed.implied,
    actor: [borrowed, ...own].some(({ terms }) => terms.some(isActor)),
  };
  const kind = facts.label && facts.actor ? 'actor' : 'precondition';
  return { test: 'stepMoved', kind, span: rangeOf(clause), clause, clear: !facts.wasFree || !facts.label, facts };
}

/** "Pick only fixes onto the branch" became "pick fixes only onto the branch". */
function movedOnly({ alignment }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const [only, now] = [findCue(clause.tokens, 'only'), findCue(image.tokens, 'only')];
  const focusOf = ({ terms }: Clause, end: number): Term | undefined => terms.find((term) => term.start >= end);
  const [focus, newFocus] = [only && focusOf(clause, only.end), now && focusOf(image, now.end)];
  const partner = partnerOf(alignment, focus);
  const origin = newFocus && alignment.origins.get(newFocus);
  if (!only || !focus || !newFocus || !partner || !origin || partner === newFocus) return undefined;
  // "Only edit the docs" and "edit only the docs" are one rule.
  const acrossVerb = focus === verbOf(clause) || newFocus === verbOf(image);
  const passed = partner.clause !== image || partner.index < newFocus.index;
  return {
    test: 'onlyMoved',
    kind: 'scope',
    span: { start: only.start, end: focus.end },
    clause,
    clear: !acrossVerb,
    facts: { acrossVerb, passed },
  };
}
