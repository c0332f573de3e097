import { memoize } from '../../model/memo.js';
import { areOpposites, isKnown, negateEachOther, synonymsOf } from '../english/meaning.js';
import { append } from '../lists.js';
import type { Sentence, Term } from '../read/model.js';
import type { TextAlignment } from './alignment.js';

interface Proposal {
  from: Term;
  to: Term;
  likeness: number;
  score: number;
}

const MOST_PROPOSALS = 6;
const MOST_COMPANY = 10;
const AROUND = [-2, -1, 1, 2];

/** Gives each term of a changed sentence its best partner: one of its own if possible, else one that it shares. */
export function alignTerms(alignment: TextAlignment): void {
  const { matches, origins, neighbours, unchanged } = alignment;
  const proposals = [...neighbours]
    .flatMap(([sentence, others]) => (unchanged.has(sentence) ? [] : propose(sentence, others)))
    .sort((a, b) => b.score - a.score);
  for (const { from, to, likeness } of proposals) {
    if (matches.has(from) || origins.has(to)) continue;
    matches.set(from, { term: to, likeness, shared: false });
    origins.set(to, from);
  }
  for (const { from, to, likeness } of proposals) {
    if (!matches.has(from) && canShare(alignment, from, to)) matches.set(from, { term: to, likeness, shared: true });
  }
}

function propose(sentence: Sentence, neighbours: Sentence[]): Proposal[] {
  const byOpening = new Map<string, Term[]>();
  for (const neighbour of neighbours) for (const term of neighbour.terms) append(byOpening, opening(term.key), term);
  const proposals: Proposal[] = [];
  for (const from of sentence.terms) {
    const own: Proposal[] = [];
    for (const key of openingsOf(from.key)) {
      for (const to of byOpening.get(key)?.slice(0, 4 * MOST_PROPOSALS) ?? []) {
        const likeness = likenessOf(from, to);
        if (likeness > 0) own.push({ from, to, likeness, score: 0 });
      }
    }
    for (const proposal of own.sort((a, b) => b.likeness - a.likeness).slice(0, MOST_PROPOSALS)) {
      const closeness = 1 / (1 + neighbours.indexOf(proposal.to.clause.sentence));
      proposal.score = 3 * proposal.likeness + contextScore(from, proposal.to) + closeness;
      proposals.push(proposal);
    }
  }
  return proposals;
}

function openingsOf(key: string): string[] {
  const synonyms = synonymsOf(key);
  if (synonyms.size === 0) return [opening(key)];
  return memoize(synonyms, key, () => [...new Set([key, ...synonyms].map(opening))]);
}

/** Words can only be forms of each other if they start alike. All numbers do. */
function opening(key: string): string {
  if (/^\d/.test(key)) return '0';
  return (key.length > 4 ? key.replace(/^(?:re|un|non)/, '') : key).slice(0, 3);
}

function likenessOf(a: Term, b: Term): number {
  if (a.key === b.key) return 1;
  if (a.type === 'literal' || b.type === 'literal') return a.text.toLowerCase() === b.text.toLowerCase() ? 1 : 0;
  if (a.quantity || b.quantity) return omitsUnit(a, b) || isSameSize(a, b) ? 0.8 : 0;
  if (a.quoted && b.quoted) return 0;
  // "Unsigned" is "not signed".
  if (negateEachOther(a.key, b.key)) return a.negated === b.negated ? 0 : 0.7;
  if (areOpposites(a.key, b.key)) return 0;
  if (synonymsOf(a.key).has(b.key)) return 0.6;
  return (a.key.length <= b.key.length ? isFormOf(a.key, b.key) : isFormOf(b.key, a.key)) ? 0.7 : 0;
}

/** A list gives its unit once: "20 minutes for some, 40 for others". */
function omitsUnit(a: Term, b: Term): boolean {
  const isBare = ({ quantity, clause, position }: Term): boolean =>
    quantity?.dimension === 'count' && !clause.sentence.tokens[position + 1]?.text.endsWith('s');
  return a.text === b.text && /^\d/.test(a.text) && (isBare(a) || isBare(b));
}

/** A gigabyte is 1,000 or 1,024 megabytes. In one unit, those are two sizes. */
function isSameSize({ quantity: a, text }: Term, { quantity: b, text: other }: Term): boolean {
  const isBinary = (x: number, y: number): boolean => Math.abs(Math.max(x, y) / Math.min(x, y) - 1.024) < 1e-9;
  if (a?.dimension !== 'size' || b?.dimension !== 'size') return false;
  return isBinary(a.value, b.value) && !isBinary(Number(text.replace(',', '')), Number(other.replace(',', '')));
}

/** "Run" and "rerun", "config" and "configure", "suspend" and "suspension". */
function isFormOf(short: string, long: string): boolean {
  if (long === `re${short}` || long.startsWith(`${short}_`)) return true;
  if (short.length >= 6 && !short.includes('_')) return long.startsWith(short.slice(0, -1));
  return long.startsWith(short) && (short.length >= 4 || (short.length === 3 && long.length > 5 && !isKnown(short)));
}

/** How alike the surroundings of two terms are. It decides between several occurrences of a word. */
function contextScore(from: Term, to: Term): number {
  let score = from.negated === to.negated ? 0.3 : 0;
  if ((from.clause.role === 'main') === (to.clause.role === 'main')) score += 0.3;
  const ours = from.clause.sentence.terms;
  const theirs = to.clause.sentence.terms;
  const here = from.index - (ours[0]?.index ?? 0);
  const there = to.index - (theirs[0]?.index ?? 0);
  for (const offset of AROUND) {
    const a = here + offset < 0 ? undefined : ours[here + offset];
    const b = there + offset < 0 ? undefined : theirs[there + offset];
    if (a && b && (a.key === b.key || synonymsOf(a.key).has(b.key)))
      score += (a.clause === from.clause ? 0.8 : 0.3) / Math.abs(offset);
  }
  return score + 1.5 * sharedCompany(from, to);
}

/** The share of a term's clause that its partner's clause has too. This runs for every proposal, so it allocates nothing. */
function sharedCompany(from: Term, to: Term): number {
  const ours = from.clause.terms;
  const theirs = to.clause.terms;
  let company = 0;
  let kept = 0;
  for (let at = 0; at < MOST_COMPANY && at < ours.length; at++) {
    if (ours[at] === from) continue;
    company++;
    let other = Math.min(MOST_COMPANY, theirs.length) - 1;
    while (other >= 0 && (theirs[other] === to || theirs[other]?.key !== ours[at]?.key)) other--;
    if (other >= 0) kept++;
  }
  return kept / (company + 1);
}

/** Merged sentences say a repeated word once. A word with a new one in its place was replaced instead. */
function canShare({ before, after, matches, origins }: TextAlignment, from: Term, to: Term): boolean {
  if (from.key !== to.key && from.negated !== to.negated) return false;
  return ![-1, 1].some((step) => {
    const neighbour = before.terms[from.index + step];
    const anchor = neighbour?.clause === from.clause ? matches.get(neighbour) : undefined;
    const inPlace = anchor && !anchor.shared ? after.terms[anchor.term.index - step] : undefined;
    return (
      inPlace &&
      inPlace.clause === anchor?.term.clause &&
      !origins.has(inPlace) &&
      Math.abs(inPlace.position - anchor.term.position) === 1 &&
      Math.abs(from.position - (neighbour?.position ?? 0)) === 1
    );
  });
}
