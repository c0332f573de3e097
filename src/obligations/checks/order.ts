import type { Alignment } from '../align.js';
import { contextOf, imageOf, isCondition } from '../counterpart.js';
import type { Cue } from '../english/cues.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Ordering } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

/** Stated orders that the candidate reverses, lifts or no longer states. */
export function checkOrder(alignment: Alignment): Signal[] {
  const sequenced = new Set(
    alignment.after.orderings.flatMap(({ earlier, later, source }) => (source === 'listed' ? [] : [earlier, later])),
  );
  return alignment.before.orderings.flatMap((ordering) => checkOrdering(alignment, ordering, sequenced) ?? []);
}

function checkOrdering(alignment: Alignment, ordering: Ordering, sequenced: Set<Clause>): Signal | undefined {
  const { source, span } = ordering;
  if (
    source === 'listed' &&
    ordering.earlier.sentence === ordering.later.sentence &&
    alignment.unchanged.has(ordering.later.sentence)
  )
    return undefined;
  const [earlier, later] = [
    imageOf(alignment, ordering.earlier, ordering.later),
    imageOf(alignment, ordering.later, ordering.earlier),
  ];
  if (!earlier || !later) return undefined;
  const clause = rangeOf(ordering.earlier).start === span.start ? ordering.earlier : ordering.later;
  const isStated = (clause: Clause): boolean =>
    sequenced.has(clause) ||
    (isCondition(clause) && clause.role !== 'while') ||
    findCue(clause.tokens, 'first') !== undefined;
  const stated = isStated(earlier) || isStated(later);
  const gained = (cue: Cue): boolean => [earlier, later].some((side) => mentions(side, cue)) && !mentions(clause, cue);
  const lifted = gained('anyOrder');
  const firm = Math.min(retention(alignment, ordering.earlier, earlier), retention(alignment, ordering.later, later));
  const facts = {
    source,
    stated,
    firm: firm >= 0.99 ? 'fully' : firm >= 0.5 ? 'mostly' : 'barely',
    negated: earlier.negated || later.negated || ordering.earlier.negated || ordering.later.negated,
  };
  const signal = { kind: 'order' as const, span, clause };

  if (
    lifted ||
    ([earlier, later].some((clause) => clause.role === 'while') && gained('while') && source !== 'listed')
  ) {
    return { ...signal, test: 'orderLifted', clear: lifted || firm >= 0.99, facts };
  }
  if (earlier.time > later.time) {
    const pending =
      later.role === 'before' &&
      later.sentence !== earlier.sentence &&
      /^(?:bullet|step|code)$/.test(earlier.sentence.form) &&
      later.sentence.form !== earlier.sentence.form;
    const gate =
      later.negated && later.statement === earlier.statement && later.statement.some((other) => other.role === 'until');
    const isTopic = later.implied && source === 'before';
    const recast = later.role === 'if' && ordering.later.negated;
    if (pending || gate || isTopic || recast || /^(?:until|unless|without|except)$/.test(earlier.role))
      return undefined;
    const conditional = [earlier, later].some(
      (clause) => (clause.role === 'if' && !clause.implied) || clause.role === 'unless',
    );
    return {
      ...signal,
      test: 'orderReversed',
      clear: (firm >= 0.5 || (stated && source === 'first')) && source !== 'listed' && !conditional && !earlier.negated,
      facts: { ...facts, conditional, restated: source === 'listed' && stated },
    };
  }
  if (stated || source === 'listed' || (alignment.unchanged.has(earlier.sentence) && source !== 'steps'))
    return undefined;
  const wasWorded = source === 'before' || source === 'after';
  const sameClause = earlier === later;
  const coordinated =
    earlier.statement === later.statement &&
    (joinedBy(later, 'and', 'or') || (sameClause && later.statement.some((other) => other.continues === later)));
  const only = contextOf(later).some(
    (clause) => findCue(clause.tokens, 'only') || clause.terms.some((term) => /^(?:requir|need)$/.test(term.key)),
  );
  const joint = sameClause
    ? 'none'
    : joinedBy(later, 'or')
      ? 'or'
      : joinedBy(later, 'and')
        ? 'and'
        : earlier.sentence === later.sentence
          ? 'mark'
          : later.sentence.form;
  return {
    ...signal,
    test: 'orderUnstated',
    clear: wasWorded && (!sameClause || coordinated) && !only && firm >= 0.5,
    facts: { ...facts, joint, only, worded: wasWorded && coordinated },
  };
}

/** The share of a clause's terms that went to one clause of the candidate. */
function retention({ matches }: Alignment, clause: Clause, image: Clause): number {
  return clause.terms.filter((term) => matches.get(term)?.term.clause === image).length / clause.terms.length;
}

function mentions({ sentence }: Clause, cue: Cue): boolean {
  return (findCue(sentence.tokens, cue) ?? findCue(sentence.leadIn?.tokens ?? [], cue)) !== undefined;
}
