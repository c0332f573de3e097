import type { TextAlignment } from '../align/alignment.js';
import { partnerOf, type Rewrite } from '../counterpart.js';
import { RISKS, STOPPING } from '../english/duties.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Token } from '../read/model.js';
import { type Signal, spanOf } from '../signal.js';

/** "Your branch" and "this session" that became "the branch" and "any session". */
export function checkOwn({ alignment, tokens }: Rewrite, clause: Clause): Signal | undefined {
  for (const [at, pointer] of clause.tokens.entries()) {
    if (!/^(?:your|this|that|its|their)$/.test(pointer.text)) continue;
    const noun = clause.terms.find((term) => term.start === clause.tokens[at + 1]?.start);
    const now = determinerNow(alignment, clause, pointer);
    const opened = /^(?:any|an?|every|all|each|another|whichever)$/.test(now);
    if (
      !noun ||
      !(opened || (now === 'the' && pointer.text === 'your' && !tokens.some((token) => token.text === 'you')))
    )
      continue;
    const facts = {
      from: pointer.text === 'your' ? 'your' : 'this',
      to: now.startsWith('an') && now !== 'any' ? 'a' : /^(?:a|any|the)$/.test(now) ? now : 'every',
      negated: clause.negated,
    };
    return {
      test: 'pointer',
      kind: 'scope',
      span: spanOf([pointer, noun]),
      clause,
      clear: now === 'any' && !clause.negated,
      facts,
    };
  }
  return undefined;
}

/** "The tabs you opened" that became "the open tabs". */
export function checkYours({ alignment, sentence, tokens }: Rewrite, clause: Clause): Signal | undefined {
  const you = clause.tokens.find(
    ({ text }, at) =>
      /^you(?:'ve)?$/.test(text) &&
      /^(?:word|literal)$/.test(clause.tokens[at - (clause.tokens[at - 1]?.text === 'that' ? 2 : 1)]?.type ?? ''),
  );
  const deed = you && clause.terms.find((term) => term.start > you.start);
  if (!you || !deed || !/(?:ed|^(?:made|took|wrote|built|set|ran|own|hold))$/.test(deed.text) || clause.role !== 'main')
    return undefined;
  if (tokens.some(({ text }) => /^(?:you|your|own)/.test(text))) return undefined;
  const facts = {
    deedKept: alignment.matches.has(deed),
    risk: RISKS.has(clause.terms[0]?.key ?? '') || STOPPING.has(clause.terms[0]?.key ?? ''),
    only: findCue(sentence.tokens, 'only') !== undefined,
    negated: clause.negated,
  };
  return {
    test: 'yours',
    kind: 'scope',
    span: spanOf([you, deed]),
    clause,
    clear: !facts.negated && (facts.risk || facts.only),
    facts,
  };
}

/** The word that now stands before the noun that a determiner stood before. */
export function determinerNow(alignment: TextAlignment, clause: Clause, determiner: Token): string {
  const partner = partnerOf(
    alignment,
    clause.terms.find((term) => term.start > determiner.start),
  );
  const before = partner?.clause.tokens.filter((token) => token.start < partner.start && token.text !== 'of') ?? [];
  return (before.at(-1)?.text === 'the' && before.at(-2)?.cue ? before.at(-2) : before.at(-1))?.text ?? '';
}
