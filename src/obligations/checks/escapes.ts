import { contextOf, imageOf, isCondition, isGated, listOf, partnerOf, type Rewrite } from '../counterpart.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

type WayOut = 'alternative' | 'item' | 'exception' | 'gate' | 'label' | 'condition' | 'setting' | 'permission';

/** New exceptions, conditions and alternatives: ways out of an obligation whose own words all survive. */
export function checkEscapes(rewrite: Rewrite): Signal[] {
  const additions = new Set(rewrite.added.map((term) => term.clause));
  return [...additions].flatMap((addition) => checkAddition(rewrite, addition) ?? []);
}

function checkAddition(rewrite: Rewrite, addition: Clause): Signal | undefined {
  const { alignment, sentence } = rewrite;
  const wayOut = wayOutOf(addition);
  const fresh = addition.terms.filter((term) => !alignment.origins.has(term));
  if (!wayOut || fresh.length * 2 < addition.terms.length || addition.role === 'aside') return undefined;
  const listed = wayOut === 'alternative' || wayOut === 'item';
  const previous = alignment.after.terms[(addition.terms[0]?.index ?? 0) - 1]?.clause;
  const target =
    (listed ? listOf(addition).find((item) => item !== addition) : hostOf(addition)) ??
    (wayOut === 'setting' ? addition.statement[1] : previous);
  const clause = target?.terms
    .map((term) => alignment.origins.get(term)?.clause)
    .find((origin) => origin?.sentence === sentence);
  if (!clause) return undefined;

  const isMostlyGone = ({ terms }: Clause): boolean =>
    terms.filter((term) => !partnerOf(alignment, term)).length * 2 >= Math.max(1, terms.length);
  const only = contextOf(clause).some((own) => findCue(own.tokens, 'only'));
  const facts = {
    wayOut,
    replaces: sentence.clauses.some(
      (own) => own.mood !== 'descriptive' && isMostlyGone(own) && (wayOut !== 'exception' || own.role !== 'while'),
    ),
    only: only && wayOut,
    prohibition: clause.negated && wayOut,
    inCondition: isCondition(clause) && wayOut,
    restates:
      isCondition(addition) &&
      sentence.clauses.some((own) => isCondition(own) && (imageOf(alignment, own) ?? addition) === addition),
    alsoIf: wayOut === 'item' && clause.role === 'if' && joinedBy(addition, 'and') && !only,
    hadLike: sentence.clauses.some((own) => wayOutOf(own) === wayOut),
    missing: Math.min(rewrite.missing.length, 3),
  };
  const widens: Partial<Record<WayOut, boolean>> = {
    exception: true,
    permission: true,
    setting: rewrite.missing.length === 0,
    gate: clause.negated && clause.role === 'main' && !isGated(clause) && target?.negated,
    alternative: !clause.negated && (clause.role !== 'if' || only),
    // One more thing that must hold before a duty applies, or one more thing that "only" lets through.
    item: only
      ? !addition.imperative && !sentence.clauses.some(isCondition)
      : facts.alsoIf && rewrite.missing.length === 0,
    condition: !findCue(addition.tokens, 'only') && !/^(?:on|where)$/.test(addition.tokens[0]?.text ?? ''),
  };
  const clear = widens[wayOut] === true && !facts.replaces && !facts.restates;
  const kind = clause.negated ? 'prohibition' : listed ? 'scope' : 'precondition';
  return { test: 'escape', kind, span: rangeOf(clause), clause, clear, facts };
}

function wayOutOf(clause: Clause): WayOut | undefined {
  if (joinedBy(clause, '/')) return undefined;
  if (clause.continues) return joinedBy(clause, 'or') ? 'alternative' : 'item';
  if (clause.role === 'unless' || clause.role === 'except') return 'exception';
  if (clause.role === 'without' || clause.role === 'until') return 'gate';
  // "In shared buckets, ..."
  const fronted = clause === clause.statement[0] && joinedBy(clause.statement[1], ',');
  if (fronted && /^(?:in|on|for|at)$/.test(clause.tokens[0]?.text ?? '') && !findCue(clause.tokens, 'every'))
    return 'setting';
  if (clause.role === 'if' || clause.role === 'while') return clause.implied ? 'label' : 'condition';
  const permits = clause.force === 'may' && (clause.imperative || !hasOtherSubject(clause));
  const skips = /^(?:skip|ignore)$/.test(clause.terms[0]?.text ?? '');
  if (clause.role === 'main' && !clause.negated && (permits || skips)) return 'permission';
  return joinedBy(clause, 'or') ? 'alternative' : undefined;
}

/** "The author may have pushed" gives a reason, not a permission. */
function hasOtherSubject({ tokens, softener }: Clause): boolean {
  return (
    /^(?:may|can|could|might)$/.test(softener?.text ?? '') &&
    !tokens.some(
      (token, at) =>
        (token.text === 'you' && tokens[at + 1] === softener) ||
        (token === softener && tokens[at + 1]?.text === 'be' && tokens[at + 2]?.text.endsWith('ed')),
    )
  );
}
