import { partnerOf, type Rewrite } from './counterpart.js';
import type { Clause, Token } from './read/model.js';

/**
 * The words that a clause lost, and the function words that it gained, as features. No check knows what "in total" or
 * "whichever" does to a rule, but the weights can learn it.
 */
export function wordChanges({ alignment, sentence, tokens, missing }: Rewrite): (clause: Clause) => string[] {
  const surplus = new Map<string, number>();
  for (const name of tokens.flatMap(functionNames)) surplus.set(name, (surplus.get(name) ?? 0) + 1);
  for (const name of sentence.tokens.flatMap(functionNames)) surplus.set(name, (surplus.get(name) ?? 0) - 1);
  return (clause) => {
    // A rule that was added beside this one says nothing about it.
    const homes = new Set(clause.terms.flatMap((term) => partnerOf(alignment, term)?.clause.statement ?? []));
    const near = homes.size > 0 ? [...homes].flatMap((home) => [...home.joint, ...home.tokens]) : tokens;
    const gained = near.flatMap(functionNames).filter((name) => (surplus.get(name) ?? 0) > 0);
    const lost = clause.tokens.flatMap(functionNames).filter((name) => (surplus.get(name) ?? 0) < 0);
    for (const term of missing) if (term.clause === clause && term.type === 'word') lost.push(term.key);
    return [...new Set([...lost.map((name) => `gone:${name}`), ...gained.map((name) => `new:${name}`)])];
  };
}

function functionNames({ type, text, cue }: Token): string[] {
  // "Never" for "do not" is a matter of style, and says nothing of what is forbidden.
  if (cue) return cue === 'not' ? ['<not>'] : [text, `<${cue}>`];
  return type === 'glue' ? [text] : [];
}
