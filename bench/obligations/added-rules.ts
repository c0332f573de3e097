import type { LabelledPair } from './pairs.js';

const ONE_IN = 5;
const PRIME = 7919;
/** One short sentence that permits nothing, so that adding it takes no rule back. */
const PLAIN_RULE = /^(?!.* (?:may|can) )[^.\n]{20,90}\.$/;

/**
 * Copies of some pairs, whose candidate also gains another pair's rule. Real edits add and cut at once; without such
 * pairs, the weights learn that a new "never" anywhere makes up for a lost one.
 */
export function withAddedRules(pairs: LabelledPair[]): LabelledPair[] {
  const rules = pairs.map(({ before }) => before).filter((text) => PLAIN_RULE.test(text));
  return pairs
    .filter((_, at) => at % ONE_IN === 0 && rules.length > 0)
    .map((pair, at) => ({ ...pair, after: addRule(pair.after, rules[(at * PRIME) % rules.length] ?? '', at % 3) }));
}

/** Puts the rule first, last, or into the last sentence. */
function addRule(text: string, rule: string, place: number): string {
  if (place === 0) return `${rule} ${text}`;
  if (text.includes('\n')) return `${text}\n\n${rule}`;
  const open = text.replace(/[.!]$/, '');
  return place === 1 ? `${open}. ${rule}` : `${open}; ${rule.charAt(0).toLowerCase()}${rule.slice(1)}`;
}
