import type { TextAlignment } from './align/alignment.js';
import { imageOf, isHeavy, partnerOf, type Rewrite, verbOf } from './counterpart.js';
import type { Clause, Term, Token } from './read/model.js';
import { hostOf } from './read/sequence.js';
import type { Facts } from './signal.js';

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

/** How a clause differs from the candidate's clause that stands for it. */
export function recastingOf({ alignment, added }: Rewrite, clause: Clause): Facts {
  const { matches } = alignment;
  const image = imageOf(alignment, clause);
  const change = (trait: (side: Clause) => unknown): string => `${trait(clause)}>${image ? trait(image) : 'none'}`;
  const homes = new Set(
    clause.terms.flatMap((term) => (matches.get(term)?.shared === false ? matches.get(term)?.term.clause : [])),
  );
  const upToThree = (terms: Term[], counts: (term: Term) => unknown): number =>
    Math.min(terms.filter(counts).length, 3);
  return {
    role: change(({ role, implied }) => (implied ? 'label' : role)),
    mood: change(({ mood }) => mood),
    negated: change(({ negated }) => negated),
    force: change(({ force }) => force),
    imperative: change(({ imperative }) => imperative),
    item: change(({ continues }) => continues !== undefined),
    host: image && hostFate(alignment, clause, image),
    ...verbFate(alignment, clause, image),
    homes: Math.min(homes.size, 3),
    missing: upToThree(clause.terms, (term) => !matches.has(term) && isHeavy(term)),
    missingLight: upToThree(clause.terms, (term) => !matches.has(term) && !isHeavy(term)),
    borrowed: upToThree(clause.terms, (term) => matches.get(term)?.shared),
    synonyms: upToThree(clause.terms, (term) => (matches.get(term)?.likeness ?? 1) < 1),
    addedHere: upToThree(added, (term) => homes.has(term.clause) && isHeavy(term)),
    addedElsewhere: upToThree(added, (term) => !homes.has(term.clause) && isHeavy(term)),
  };
}

function hostFate(alignment: TextAlignment, clause: Clause, image: Clause): string | undefined {
  const host = hostOf(clause);
  if (!host) return undefined;
  const [expected, found] = [imageOf(alignment, host), hostOf(image)];
  return expected === found ? 'same' : !expected ? 'gone' : found ? 'other' : 'none';
}

function verbFate({ matches }: TextAlignment, clause: Clause, image: Clause | undefined): Facts {
  const verb = verbOf(clause);
  const match = verb && matches.get(verb);
  if (!match) return { verb: verb && 'gone' };
  const home = match.term.clause;
  return {
    verb: match.shared ? 'shared' : match.term === verbOf(home) ? 'verb' : home === image ? 'demoted' : 'elsewhere',
    verbFlipped: match.term.negated !== verb.negated,
    verbIn: `${home.role}/${home.mood}`,
  };
}
