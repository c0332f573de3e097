import type { Alignment } from '../align.js';
import { contextOf, imageOf, isCondition } from '../counterpart.js';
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
  const [earlier, later] = [imageOf(alignment, ordering.earlier), imageOf(alignment, ordering.later)];
  if (!earlier || !later) return undefined;
  const sentence = rangeOf(ordering.earlier).start === span.start ? ordering.earlier.sentence : ordering.later.sentence;
  const isStated = (clause: Clause): boolean =>
    sequenced.has(clause) ||
    (isCondition(clause) && clause.role !== 'while') ||
    findCue(clause.tokens, 'first') !== undefined;
  const stated = isStated(earlier) || isStated(later);
  const tokens = [earlier, later].flatMap((clause) => [
    ...clause.sentence.tokens,
    ...(clause.sentence.leadIn?.tokens ?? []),
  ]);
  const ownTokens = [ordering.earlier, ordering.later].flatMap((clause) => clause.sentence.tokens);
  const lifted = findCue(tokens, 'anyOrder') !== undefined && !findCue(ownTokens, 'anyOrder');
  const firm = Math.min(retention(alignment, ordering.earlier, earlier), retention(alignment, ordering.later, later));
  const facts = {
    source,
    stated,
    firm: firm >= 0.99 ? 'fully' : firm >= 0.5 ? 'mostly' : 'barely',
    negated: earlier.negated || later.negated || ordering.earlier.negated || ordering.later.negated,
  };
  const signal = { kind: 'order' as const, span, sentence };

  if (
    lifted ||
    ([earlier, later].some((clause) => clause.role === 'while') && !findCue(ownTokens, 'while') && source !== 'listed')
  ) {
    return { ...signal, test: 'orderLifted', clear: lifted, facts };
  }
  if (earlier.time > later.time) {
    const pending = later.sentence === earlier.sentence.leadIn && later.role === 'before';
    if (pending) return undefined;
    const conditional = [earlier, later].some((clause) => clause.role === 'if' || clause.role === 'unless');
    return {
      ...signal,
      test: 'orderReversed',
      clear: firm >= 0.5 && source !== 'listed' && !conditional,
      facts: { ...facts, conditional },
    };
  }
  if (stated || source === 'listed' || (alignment.unchanged.has(earlier.sentence) && source !== 'steps'))
    return undefined;
  const wasWorded = source === 'before' || source === 'after';
  const sameClause = earlier === later;
  const only = contextOf(later).some(
    (clause) =>
      findCue(clause.tokens, 'only', 'must') || clause.terms.some((term) => /^(?:requir|need)$/.test(term.key)),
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
    clear: wasWorded && !sameClause && !only && firm >= 0.5,
    facts: { ...facts, joint, only },
  };
}

/** The share of a clause's terms that went to one clause of the candidate. */
function retention({ matches }: Alignment, clause: Clause, image: Clause): number {
  return clause.terms.filter((term) => matches.get(term)?.term.clause === image).length / clause.terms.length;
}
