import type { Range } from '../../model/draft.js';
import { findCue, joinedBy } from './clauses.js';
import type { Clause, Ordering, Sentence } from './model.js';

/** Sets each clause's time, and lists the orders that the text states. */
export function findOrderings(sentences: Sentence[]): Ordering[] {
  const clauses = sentences.flatMap((sentence) => sentence.clauses);
  for (const [at, clause] of clauses.entries()) clause.time = at;
  const orderings: Ordering[] = [];
  const add = (
    earlier: Clause | undefined,
    later: Clause | undefined,
    source: Ordering['source'],
    span: Range,
  ): void => {
    if (earlier?.terms.length && later?.terms.length && earlier !== later)
      orderings.push({ earlier, later, source, span });
  };

  let lastStep: Clause | undefined;
  let pending: { first?: Clause; next?: Range } = {};
  for (const clause of clauses) {
    pending.next ??= findCue(clause.joint, 'next', 'arrow');
    const host = hostOf(clause);
    if (host) {
      const precedesHost = comesBeforeHost(clause, host);
      if (precedesHost !== undefined) clause.time = timeBeside(clause, host, precedesHost);
      if (precedesHost !== undefined && clause.role !== 'if' && clause.role !== 'unless' && !isOnBothSides(clause)) {
        add(
          precedesHost ? clause : host,
          precedesHost ? host : clause,
          clause.role === 'before' ? 'before' : 'after',
          rangeOf(clause),
        );
      }
    }
    if (!isStep(clause) && !opensChain(clause)) continue;
    const first =
      findCue(clause.tokens, 'first') ??
      findCue(
        clause.statement[0]?.terms.length === 0 && clause === clause.statement[1] ? clause.statement[0].tokens : [],
        'first',
      );
    const previous = clause.statement[clause.statement.indexOf(clause) - 1];
    const conditional = previous?.role === 'if' && !opensChain(previous);
    if (pending.first) add(pending.first, clause, 'first', rangeOf(pending.first));
    else if (pending.next && !conditional && (!clause.negated || clause.imperative))
      add(lastStep, clause, 'next', withCue(clause, pending.next));
    else if (
      lastStep?.sentence === clause.sentence &&
      (clause.continues || (lastStep.imperative && clause.imperative)) &&
      !clause.negated
    ) {
      add(lastStep, clause, isProcedure(clause) ? 'steps' : 'listed', rangeOf(clause));
    }
    // "Delete it, but back it up first" looks back; "Back it up first, then delete it" looks ahead.
    const looksBack =
      first &&
      lastStep?.sentence === clause.sentence &&
      (joinedBy(clause, 'but', '(') || clause === clause.sentence.clauses.at(-1)) &&
      !joinedBy(clause, 'and');
    if (looksBack && lastStep) {
      clause.time = lastStep.time - 0.5;
      add(clause, lastStep, 'first', rangeOf(clause));
    }
    pending = { first: first && !looksBack ? clause : undefined };
    lastStep = clause;
  }
  for (const sentence of sentences) {
    const step = sentence.clauses.find(isStep);
    if (!step) continue;
    const previous = sentences[sentence.index - 1];
    const follows = previous?.form === sentence.form && previous.leadIn === sentence.leadIn;
    const last = follows ? previous.clauses.findLast(isStep) : undefined;
    if (sentence.previousStep) add(sentence.previousStep.clauses.find(isStep), step, 'steps', rangeOf(step));
    else if (
      sentence.form === 'code' ||
      /\b(?:in|this|following|exact) (?:order|sequence)\b/i.test(sentence.leadIn?.text ?? '')
    )
      add(last, step, 'steps', rangeOf(step));
    else if (sentence.form === 'prose' && step.imperative && last?.imperative && !step.negated && !last.negated)
      add(last, step, 'listed', rangeOf(step));
  }
  return orderings;
}

/** "Count the rows before and after the join" states no order. */
function isOnBothSides({ statement }: Clause): boolean {
  return statement.some((clause, at) => {
    const next = statement[at + 1];
    return (
      clause.role === 'before' &&
      next?.role === 'after' &&
      joinedBy(next, 'and', '/') &&
      (clause.terms.length === 0 || next.terms.length === 0)
    );
  });
}

/** "A, B, then C" and "in this order: A, B" put every step in order. */
function isProcedure({ statement, imperative }: Clause): boolean {
  const endsWithThen = imperative && statement.length > 2 && joinedBy(statement.findLast(isStep), 'next');
  return (
    endsWithThen ||
    statement.some(
      ({ tokens }) => /^(?:in_order|order|sequence)$/.test(tokens.at(-1)?.text ?? '') && !tokens.some(({ cue }) => cue),
    )
  );
}

function withCue(clause: Clause, cue: Range): Range {
  const { start, end } = rangeOf(clause);
  return cue.start < clause.sentence.start
    ? { start, end }
    : { start: Math.min(cue.start, start), end: Math.max(cue.end, end) };
}

/** The first of three links, as in "brake -> cut power -> open", is a step even if its verb is not known. */
function opensChain(clause: Clause): boolean {
  const [first, second, third] = clause.statement;
  return clause === first && clause.implied && joinedBy(second, 'arrow') && joinedBy(third, 'arrow');
}

function isStep(clause: Clause): boolean {
  return (
    clause.role === 'main' &&
    clause.terms.length > 0 &&
    (clause.imperative || !clause.continues || clause.terms[0]?.code !== undefined)
  );
}

export function rangeOf({ tokens }: Pick<Clause, 'tokens'>): Range {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}

/** The main clause that a subordinate one qualifies. */
export function hostOf(clause: Clause): Clause | undefined {
  if (clause.role === 'main' || clause.role === 'aside') return undefined;
  const head = clause.continues ?? clause;
  const at = clause.statement.indexOf(head);
  const isMain = (other: Clause): boolean => other.role === 'main' && other.terms.length > 0;
  const earlier = clause.statement.slice(0, at).findLast(isMain);
  const later = clause.statement.slice(at).find(isMain);
  const host = joinedBy(head, 'and', 'but', 'next') ? (later ?? earlier) : (earlier ?? later);
  return host && (host.imperative ? host : (host.continues ?? host));
}

function comesBeforeHost(clause: Clause, host: Clause): boolean | undefined {
  switch (clause.role) {
    case 'after':
    case 'if':
      return true;
    case 'before':
      return host.negated || (clause.continues ?? clause).negated;
    case 'until':
    case 'unless':
    case 'without':
      return host.negated || undefined;
    default:
      return undefined;
  }
}

function timeBeside(clause: Clause, host: Clause, precedes: boolean): number {
  if (precedes) return Math.min(clause.time, host.time - 0.25);
  if (clause.time > host.time) return clause.time;
  // "Before X, do A and B": X waits for every step up to a "then", and for the items of a list below.
  const steps = clause.statement.slice(clause.statement.indexOf(host));
  const until = steps.findIndex((step) => joinedBy(step, 'next'));
  return host.time + (until > 0 ? until : steps.length) - 0.5;
}
