import { isCondition } from '../counterpart.js';
import { GUARDS } from '../english/duties.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { boundOf } from '../read/quantities.js';
import { hostOf } from '../read/sequence.js';

export type LimitSide = 'low' | 'high';

/**
 * The side of a number on which the reader may go on unhindered. "At most 5", "never over 5", "reject it if it is
 * over 5" and "more than 5 need approval" all leave the low side free, so a smaller number is stricter in each.
 */
export function freeSide(term: Term): LimitSide | undefined {
  const { clause } = term;
  const bound = boundOf(term);
  const host = hostOf(clause) ?? clause;
  if (bound === 'plain' || bound === 'roughly')
    return isCondition(clause) && guards(host) ? countedUp(term) : undefined;
  const triggers = isCondition(clause)
    ? isTrigger(term, host)
    : !term.negated &&
      /^(?:above|below)$/.test(limitWord(term) ?? '') &&
      !findCue(clause.tokens, 'only') &&
      !clause.tokens.some(({ text }) => text === 'within') &&
      clause.statement.some(guards);
  if (triggers === undefined) return undefined;
  // `boundOf` turns "never over 5" round, but not "never send 5 or more".
  const forbidden = !isCondition(clause) && term.negated && clause.tokens.some(({ text }) => /^or_/.test(text));
  return (bound === 'atMost') !== (triggers !== forbidden) ? 'low' : 'high';
}

/** Whether the condition describes the cases that are hindered, if its host shows which those are. */
function isTrigger({ clause, negated }: Term, host: Clause): boolean | undefined {
  const excepts = /^(?:unless|except|until|without)$/.test(clause.role);
  if (host.negated || guards(host)) return excepts === negated;
  if (excepts) return !negated;
  const permits = host.force === 'may' || clause.role === 'while' || findCue(clause.tokens, 'only') !== undefined;
  return permits ? negated : undefined;
}

/** "Stop after 3 failures" is stricter with 2. */
function countedUp({ clause }: Term): LimitSide | undefined {
  return /^(?:if|after)$/.test(clause.role) && !clause.negated ? 'low' : undefined;
}

function guards(clause: Clause): boolean {
  return clause.role === 'main' && !clause.negated && clause.terms.some((term) => GUARDS.has(term.key));
}

export function limitWord(term: Term): string | undefined {
  return findCue(term.clause.tokens, 'above', 'below', 'atMost', 'atLeast')?.cue;
}
