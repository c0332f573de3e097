import type { TextAlignment } from '../align/alignment.js';
import { contextOf, imageOf, isCondition, partnersOf } from '../counterpart.js';
import type { Cue } from '../english/cues.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Ordering } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import type { Signal, SignalOutcome } from '../signal.js';

/** An ordering of the baseline, with the candidate's clauses that stand for its two steps. */
interface Carried {
  ordering: Ordering;
  earlier: Clause;
  later: Clause;
  /** The candidate orders at least one of the two in so many words. */
  stated: boolean;
  /** The share of its terms that the less well kept step kept together. */
  retained: number;
  /** Some words of the steps are still in the old order. */
  straddles: boolean;
}

/** Stated orders that the candidate reverses, lifts or no longer states. */
export function checkOrder(alignment: TextAlignment): Signal[] {
  const { before, after, unchanged } = alignment;
  const sequenced = new Set(
    after.orderings.flatMap(({ earlier, later, source }) => (source === 'listed' ? [] : [earlier, later])),
  );
  const isStated = (clause: Clause): boolean =>
    sequenced.has(clause) ||
    (isCondition(clause) && clause.role !== 'while') ||
    findCue(clause.tokens, 'first') !== undefined;

  return before.orderings.flatMap((ordering) => {
    const { source, span } = ordering;
    if (ordering.earlier.sentence === ordering.later.sentence && unchanged.has(ordering.later.sentence)) return [];
    const earlier = imageOf(alignment, ordering.earlier, ordering.later);
    const later = imageOf(alignment, ordering.later, ordering.earlier);
    if (!earlier || !later) return [];
    const stated = isStated(earlier) || isStated(later);
    const retained = Math.min(
      retention(alignment, ordering.earlier, earlier),
      retention(alignment, ordering.later, later),
    );
    const times = (step: Clause): number[] =>
      partnersOf(
        alignment,
        step.terms.filter((term) => !alignment.matches.get(term)?.shared),
      ).map((term) => term.clause.time);
    const straddles =
      Math.max(...times(ordering.later)) > earlier.time || Math.min(...times(ordering.earlier)) < later.time;
    const carried = { ordering, earlier, later, stated, retained, straddles };
    const verdict =
      judgeLifted(carried) ?? (earlier.time > later.time ? judgeReversed(carried) : judgeUnstated(carried));
    if (!verdict) return [];
    const facts = {
      ...verdict.facts,
      source,
      stated,
      firm: retained === 1 ? 'fully' : retained >= 0.5 ? 'mostly' : 'barely',
      negated: [earlier, later, ordering.earlier, ordering.later].some((clause) => clause.negated),
    };
    const clause = rangeOf(ordering.earlier).start === span.start ? ordering.earlier : ordering.later;
    return { ...verdict, facts, kind: 'order', span, clause } as const;
  });
}

function judgeLifted({ ordering, earlier, later, retained }: Carried): SignalOutcome | undefined {
  const gained = (cue: Cue): boolean =>
    [earlier, later].some((side) => mentions(side, cue)) &&
    ![ordering.earlier, ordering.later].some((side) => mentions(side, cue));
  if (gained('anyOrder')) return { test: 'orderLifted', clear: true, facts: {} };
  const overlap =
    ordering.source !== 'listed' && (earlier.role === 'while' || later.role === 'while') && gained('while');
  return overlap ? { test: 'orderLifted', clear: retained >= 0.5, facts: {} } : undefined;
}

function judgeReversed(carried: Carried): SignalOutcome | undefined {
  if (isFronted(carried)) return undefined;
  const { ordering, earlier, later, stated, retained, straddles } = carried;
  const listed = ordering.source === 'listed';
  const conditional = [earlier, later].some(
    (clause) => (clause.role === 'if' && !clause.implied) || clause.role === 'unless',
  );
  const recognised = retained >= 0.5 || (stated && ordering.source === 'first');
  return {
    test: 'orderReversed',
    clear: recognised && !(straddles && retained <= 0.5) && !listed && !conditional && !earlier.negated,
    facts: { conditional, straddles, restated: listed && stated },
  };
}

/** Wordings that name the later step first: "before X:" over a list, "don't X until Y", "X: first Y". */
function isFronted({ ordering, earlier, later }: Carried): boolean {
  const { form } = earlier.sentence;
  return (
    (later.role === 'before' && later.sentence.form !== form && /^(?:bullet|step|code)$/.test(form)) ||
    (later.negated && later.statement === earlier.statement && later.statement.some(({ role }) => role === 'until')) ||
    (later.implied && ordering.source === 'before') ||
    (later.role === 'if' && ordering.later.negated) ||
    /^(?:until|unless|without|except)$/.test(earlier.role)
  );
}

function judgeUnstated({ ordering, earlier, later, stated, retained }: Carried): SignalOutcome | undefined {
  const { source } = ordering;
  if (stated || source === 'listed') return undefined;
  const twice = source === 'first' && !ordering.later.imperative && joinedBy(ordering.later, 'next');
  const stressed = twice || (source !== 'steps' && /\bonly (?:then|after that)\b/i.test(ordering.later.sentence.text));
  const wasWorded = source === 'before' || source === 'after' || stressed;
  const merged = earlier === later;
  const coordinated =
    earlier.statement === later.statement &&
    (joinedBy(later, 'and', 'or') || (merged && later.statement.some((other) => other.continues === later)));
  const only = contextOf(later).some(
    (clause) => findCue(clause.tokens, 'only') || clause.terms.some((term) => /^(?:requir|need)$/.test(term.key)),
  );
  const facts = { only, stressed, worded: wasWorded && coordinated, joint: jointBetween(earlier, later) };
  return { test: 'orderUnstated', clear: wasWorded && (!merged || coordinated) && !only && retained >= 0.5, facts };
}

function jointBetween(earlier: Clause, later: Clause): string {
  if (earlier === later) return 'none';
  return findCue(later.joint, 'or', 'and')?.cue ?? (earlier.sentence === later.sentence ? 'mark' : later.sentence.form);
}

/** The share of a clause's terms that went to one clause of the candidate. */
function retention({ matches }: TextAlignment, clause: Clause, image: Clause): number {
  return clause.terms.filter((term) => matches.get(term)?.term.clause === image).length / clause.terms.length;
}

function mentions({ sentence }: Clause, cue: Cue): boolean {
  return (findCue(sentence.tokens, cue) ?? findCue(sentence.leadIn?.tokens ?? [], cue)) !== undefined;
}
