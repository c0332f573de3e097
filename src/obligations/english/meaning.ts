import { CONTRASTS } from './contrasts.js';
import { NOUN_SENSES } from './nouns.js';
import { entries, stemPhrase, stemSet } from './stem.js';
import { OTHER_VERBS, VERB_SENSES } from './verbs.js';

function lines(table: string): string[] {
  return table.trim().split('\n');
}

function relate(relation: Map<string, Set<string>>, from: Iterable<string>, to: ReadonlySet<string>): void {
  for (const word of from) {
    const related = relation.get(word) ?? new Set<string>();
    for (const other of to) if (other !== word) related.add(other);
    relation.set(word, related);
  }
}

const SYNONYMS = new Map<string, Set<string>>();
for (const sense of [...lines(VERB_SENSES), ...lines(NOUN_SENSES)].map(stemSet)) relate(SYNONYMS, sense, sense);

const OPPOSITES = new Map<string, Set<string>>();
for (const sides of lines(CONTRASTS).map((line) => line.split('|').map(stemSet))) {
  for (const side of sides) for (const other of sides) if (other !== side) relate(OPPOSITES, side, other);
}

const VERBS: ReadonlySet<string> = new Set(entries(`${VERB_SENSES} ${OTHER_VERBS}`).map(stemPhrase));
const NONE: ReadonlySet<string> = new Set();

/** Stemmed phrases that count as one word, such as "pull request". */
export const PHRASES: ReadonlySet<string> = new Set(
  [...SYNONYMS.keys(), ...OPPOSITES.keys()].filter((key) => key.includes('_')),
);

export function synonymsOf(stem: string): ReadonlySet<string> {
  return SYNONYMS.get(stem) ?? NONE;
}

export function areOpposites(a: string, b: string): boolean {
  return OPPOSITES.get(a)?.has(b) || negateEachOther(a, b);
}

/** "Unparseable" and "parse", "invalid" and "valid". */
function isNegatedForm(stem: string, base: string): boolean {
  const [, prefix, rest = ''] = /^(un|non|dis|de|in|im)(.+)/.exec(stem) ?? [];
  return prefix === 'un' || prefix === 'non'
    ? base.length > 2 && rest.startsWith(base)
    : base.length > 3 && rest === base;
}

export function negateEachOther(a: string, b: string): boolean {
  return isNegatedForm(a, b) || isNegatedForm(b, a);
}

export function isVerb(stem: string): boolean {
  return VERBS.has(stem) || (stem.startsWith('re') && VERBS.has(stem.slice(2)));
}

export function isKnown(stem: string): boolean {
  return SYNONYMS.has(stem) || OPPOSITES.has(stem) || VERBS.has(stem);
}

/** Whether two words have a synonym in common. */
export function areRelated(a: string, b: string): boolean {
  const theirs = synonymsOf(b);
  return !areOpposites(a, b) && [...synonymsOf(a)].some((word) => theirs.has(word));
}
