import { areOpposites, isKnown, synonymsOf } from './english/meaning.js';
import { NARROWING } from './english/words.js';
import type { Clause, Reading, Sentence, Term } from './read/model.js';

export interface Match {
  term: Term;
  /** 1 for the same word, less for a synonym or an abbreviation. */
  likeness: number;
  /** Another term of the baseline has the better claim to it. */
  shared: boolean;
}

export interface Alignment {
  before: Reading;
  after: Reading;
  /** From a term of the baseline to the term that stands for it in the candidate. */
  matches: Map<Term, Match>;
  /** From a term of the candidate to the term that it stands for. */
  origins: Map<Term, Term>;
  /** For each sentence of the baseline, the candidate's that resemble it, closest first. */
  neighbours: Map<Sentence, Sentence[]>;
  unchanged: Set<Sentence>;
  /** The key of every term in the candidate. */
  vocabulary: Set<string>;
}

interface Proposal {
  from: Term;
  to: Term;
  likeness: number;
  score: number;
}

// These caps keep the work linear in the length of the text.
const MOST_NEIGHBOURS = 6;
const MOST_POSTINGS = 12;
const MOST_PROPOSALS = 6;

/** Pairs identical sentences first, then each remaining term with its best counterpart in a similar sentence. */
export function align(before: Reading, after: Reading): Alignment {
  const alignment: Alignment = {
    before,
    after,
    matches: new Map(),
    origins: new Map(),
    neighbours: new Map(),
    unchanged: new Set(),
    vocabulary: new Set(after.terms.map((term) => term.key)),
  };
  const taken = pairIdentical(alignment);
  const edited = indexByKey(after.sentences.filter((sentence) => !taken.has(sentence)));
  const untouched = indexByKey([...taken]);
  const proposals: Proposal[] = [];
  let drift = 0;
  for (const sentence of before.sentences) {
    const [twin] = alignment.neighbours.get(sentence) ?? [];
    if (twin) drift = twin.index - sentence.index;
    else {
      const neighbours = findNeighbours(sentence, [edited, untouched], sentence.index + drift);
      alignment.neighbours.set(sentence, neighbours);
      proposals.push(...propose(sentence, neighbours));
    }
  }
  proposals.sort((a, b) => b.score - a.score);
  for (const shared of [false, true]) {
    for (const { from, to, likeness } of proposals) {
      if (
        alignment.matches.has(from) ||
        alignment.origins.has(to) !== shared ||
        (shared && !canShare(alignment, from, to))
      )
        continue;
      alignment.matches.set(from, { term: to, likeness, shared });
      if (!shared) alignment.origins.set(to, from);
    }
  }
  for (const term of before.terms.filter((from) => isStray(alignment, from))) {
    const match = alignment.matches.get(term);
    if (match && !match.shared) alignment.origins.delete(match.term);
    alignment.matches.delete(term);
  }
  for (const [sentence, neighbours] of alignment.neighbours)
    if (!alignment.unchanged.has(sentence)) matchAcronyms(alignment, sentence, neighbours);
  return alignment;
}

/** Merged sentences say a repeated word once. A word with a new one in its place was replaced instead. */
function canShare({ before, after, matches, origins }: Alignment, from: Term, to: Term): boolean {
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

/** A word that survives only in a sentence about something else has not survived. */
function isStray({ matches, origins }: Alignment, term: Term): boolean {
  const match = matches.get(term);
  if (!match) return false;
  const { clause } = match.term;
  const went = (mates: Term[]): Clause[] =>
    mates.flatMap((mate) => (mate === term ? [] : (matches.get(mate)?.term.clause ?? [])));
  const clauseMates = went(term.clause.terms);
  if (match.shared && (match.likeness < 1 || term.quantity))
    return !clauseMates.includes(clause) || NARROWING.has(term.key);
  if (
    match.likeness < 1 &&
    clauseMates.length > 1 &&
    !clauseMates.some((other) => other.statement === clause.statement)
  )
    return true;
  const home = term.clause.sentence;
  const sentenceMates = went(home.terms);
  if (home.terms.length === 1 && (!match.shared || term.type === 'literal')) return false;
  const moved = home.terms.some(
    (mate) => matches.get(mate)?.shared === false && matches.get(mate)?.term.clause.sentence === clause.sentence,
  );
  // A sentence that took none of ours can still say the same, but then it has most of the clause's words.
  if (!moved)
    return (
      (clauseMates.filter((other) => other.statement === clause.statement).length + 1) * 3 <
        term.clause.terms.length * 2 ||
      sentenceMates.filter((other) => other.sentence === clause.sentence).length * 2 < home.terms.length - 1
    );
  if (sentenceMates.some((other) => other.sentence === clause.sentence)) return false;

  const nextDoor = sentenceMates.some((other) => Math.abs(other.sentence.index - clause.sentence.index) === 1);
  return !nextDoor && clause.terms.filter((other) => origins.has(other)).length > 2;
}

/** "Estimated time of arrival" is "ETA". */
function matchAcronyms({ after, matches, origins }: Alignment, sentence: Sentence, neighbours: Sentence[]): void {
  for (const acronym of neighbours.slice(0, 2).flatMap((neighbour) => neighbour.terms)) {
    if (origins.has(acronym) || !/^[A-Z]{2,5}s?$/.test(after.text.slice(acronym.start, acronym.end))) continue;
    for (const skipped of [/^$/, /^(?:of|and|the)$/]) {
      const words = sentence.tokens.filter((token) => !skipped.test(token.text));
      const at = words
        .map((token) => token.text.charAt(0))
        .join('')
        .indexOf(after.text.slice(acronym.start, acronym.end).replace(/s$/, '').toLowerCase());
      const starts = at < 0 ? [] : words.slice(at, at + acronym.key.length).map((token) => token.start);
      const spelled = sentence.terms.filter((term) => starts.includes(term.start));
      if (spelled.length < 2 || spelled.some((term) => matches.has(term))) continue;
      for (const term of spelled) {
        matches.set(term, { term: acronym, likeness: 0.7, shared: false });
        origins.set(acronym, term);
      }
    }
  }
}

function pairIdentical({ before, after, matches, origins, neighbours, unchanged }: Alignment): Set<Sentence> {
  const wording = (sentence: Sentence | undefined): string =>
    sentence?.tokens.map((token) => (token.type === 'number' ? token.key : token.text)).join(' ') ?? '';
  const taken = new Set<Sentence>();
  // A sentence that occurs twice pairs with the copy under the same lead-in, if there is one.
  for (const keyOf of [
    (sentence: Sentence) => `${wording(sentence.leadIn).slice(0, 80)}\n${wording(sentence)}`,
    wording,
  ]) {
    const waiting = new Map<string, Sentence[]>();
    for (const sentence of after.sentences.toReversed())
      if (!taken.has(sentence)) append(waiting, keyOf(sentence), sentence);
    for (const sentence of before.sentences) {
      const twin = unchanged.has(sentence) ? undefined : waiting.get(keyOf(sentence))?.pop();
      if (!twin) continue;
      taken.add(twin);
      unchanged.add(sentence);
      neighbours.set(sentence, [twin]);
      for (const [at, from] of sentence.terms.entries()) {
        const term = twin.terms[at];
        if (!term) continue;
        matches.set(from, { term, likeness: 1, shared: false });
        origins.set(term, from);
      }
    }
  }
  return taken;
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function indexByKey(sentences: Sentence[]): Map<string, Sentence[]> {
  const index = new Map<string, Sentence[]>();
  for (const sentence of sentences.toSorted((a, b) => a.index - b.index)) {
    for (const key of new Set(sentence.terms.map((term) => term.key))) append(index, key, sentence);
  }
  return index;
}

function findNeighbours(sentence: Sentence, indexes: Map<string, Sentence[]>[], expected: number): Sentence[] {
  const scores = new Map<Sentence, number>();
  for (const [rank, index] of indexes.entries()) {
    for (const key of new Set(sentence.terms.map((term) => term.key))) {
      for (const word of [key, ...synonymsOf(key)]) {
        const postings = index.get(word);
        if (!postings) continue;
        const weight = (word === key ? 1 : 0.4) / Math.sqrt(postings.length) / (rank + 1);
        for (const other of around(postings, expected)) scores.set(other, (scores.get(other) ?? 0) + weight);
      }
    }
  }
  return [...scores]
    .map(([other, score]): [Sentence, number] => [other, score + 0.1 / (1 + Math.abs(other.index - expected))])
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_NEIGHBOURS)
    .map(([other]) => other);
}

/** The postings closest to where the sentence would be had nothing moved. */
function around(postings: Sentence[], expected: number): Sentence[] {
  if (postings.length <= MOST_POSTINGS) return postings;
  let [low, high] = [0, postings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((postings[middle]?.index ?? 0) < expected) low = middle + 1;
    else high = middle;
  }
  const start = Math.max(0, low - MOST_POSTINGS / 2);
  return postings.slice(start, start + MOST_POSTINGS);
}

function propose(sentence: Sentence, neighbours: Sentence[]): Proposal[] {
  const byOpening = new Map<string, Term[]>();
  for (const neighbour of neighbours) for (const term of neighbour.terms) append(byOpening, opening(term), term);
  return sentence.terms.flatMap((from) => {
    const openings = new Set([opening(from), ...[...synonymsOf(from.key)].map(openingOf)]);
    return [...openings]
      .flatMap((key) => byOpening.get(key)?.slice(0, 4 * MOST_PROPOSALS) ?? [])
      .map((to) => ({ from, to, likeness: likenessOf(from, to), score: 0 }))
      .filter(({ likeness }) => likeness > 0)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MOST_PROPOSALS)
      .map((proposal) => ({
        ...proposal,
        score:
          3 * proposal.likeness +
          contextScore(from, proposal.to) +
          1 / (1 + neighbours.indexOf(proposal.to.clause.sentence)),
      }));
  });
}

/** Words can only be forms of each other if they start alike. */
function opening(term: Term): string {
  return term.quantity || /^\d/.test(term.key) ? '0' : openingOf(term.key);
}

function openingOf(key: string): string {
  return key.replace(/^re(?=.{3})/, '').slice(0, 3);
}

export function likenessOf(a: Term, b: Term): number {
  if (a.key === b.key) return 1;
  if (a.type === 'literal' || b.type === 'literal') return a.text.toLowerCase() === b.text.toLowerCase() ? 1 : 0;
  // A list gives its unit once: "20 minutes for some, 40 for others".
  if (a.quantity && b.quantity)
    return a.text === b.text && /^\d/.test(a.text) && [a, b].some((side) => side.quantity?.dimension === 'count')
      ? 0.8
      : 0;
  if (a.quantity || b.quantity || areOpposites(a.key, b.key)) return 0;
  if (synonymsOf(a.key).has(b.key)) return 0.6;
  const [short, long] = a.key.length <= b.key.length ? [a.key, b.key] : [b.key, a.key];
  return long === `re${short}` ||
    long.startsWith(`${short}_`) ||
    (long.startsWith(short) && (short.length >= 4 || (short.length === 3 && long.length > 5 && !isKnown(short)))) ||
    sharesRoot(short, long)
    ? 0.7
    : 0;
}

/** "Suspend" and "suspension". */
function sharesRoot(short: string, long: string): boolean {
  return short.length >= 6 && !short.includes('_') && long.startsWith(short.slice(0, -1));
}

function contextScore(from: Term, to: Term): number {
  let score = from.negated === to.negated ? 0.3 : 0;
  if ((from.clause.role === 'main') === (to.clause.role === 'main')) score += 0.3;
  const [ours, theirs] = [from.clause.sentence.terms, to.clause.sentence.terms];
  const [here, there] = [from.index - (ours[0]?.index ?? 0), to.index - (theirs[0]?.index ?? 0)];
  for (const offset of [-2, -1, 1, 2]) {
    const [a, b] = [ours[here + offset], theirs[there + offset]];
    if (a && b && (a.key === b.key || synonymsOf(a.key).has(b.key)))
      score += (a.clause === from.clause ? 0.8 : 0.3) / Math.abs(offset);
  }
  const company = from.clause.terms.slice(0, 10).filter((term) => term !== from);
  const others = to.clause.terms.slice(0, 10);
  const kept = company.filter((term) => others.some((other) => other !== to && other.key === term.key));
  return score + (1.5 * kept.length) / (company.length + 1);
}
