import { synonymsOf } from '../english/meaning.js';
import { append } from '../lists.js';
import type { Sentence } from '../read/model.js';
import type { TextAlignment } from './alignment.js';

// These caps keep the work linear in the length of the text.
const MOST_NEIGHBOURS = 6;
const MOST_POSTINGS = 12;
/** A sentence further off than this counts only if it shares this much of what the closest one shares. */
const NEARBY = 6;
const FAINT = 0.4;

/** Pairs identical sentences term by term, and finds the candidate's closest sentences for each of the rest. */
export function alignSentences(alignment: TextAlignment): void {
  const { before, after, neighbours } = alignment;
  const taken = pairIdentical(alignment);
  const indexes = [after.sentences.filter((sentence) => !taken.has(sentence)), [...taken]].map(indexByKey);
  let drift = 0;
  for (const sentence of before.sentences) {
    const [twin] = neighbours.get(sentence) ?? [];
    if (twin) drift = twin.index - sentence.index;
    else neighbours.set(sentence, findNeighbours(sentence, indexes, sentence.index + drift));
  }
}

function pairIdentical({ before, after, matches, origins, neighbours, unchanged }: TextAlignment): Set<Sentence> {
  const wordings = new Map<Sentence | undefined, string>();
  for (const sentence of [...before.sentences, ...after.sentences]) {
    wordings.set(
      sentence,
      sentence.tokens
        .map((token) => (token.quantity ? token.key : token.text))
        .join(' ')
        .replace(/ [.!;,]$/, ''),
    );
  }
  const wording = (sentence: Sentence | undefined): string => wordings.get(sentence) ?? '';
  // A sentence that occurs twice pairs with the copy under the same lead-in, if there is one.
  const inContext = (sentence: Sentence): string => `${wording(sentence.leadIn).slice(0, 80)}\n${wording(sentence)}`;
  const taken = new Set<Sentence>();
  for (const keyOf of [inContext, wording]) {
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

function indexByKey(sentences: Sentence[]): Map<string, Sentence[]> {
  const index = new Map<string, Sentence[]>();
  for (const sentence of sentences.toSorted((a, b) => a.index - b.index)) {
    for (const key of new Set(sentence.terms.map((term) => term.key))) append(index, key, sentence);
  }
  return index;
}

/** A rare word says more than a common one, and an edited sentence (the first index) more than an untouched one. */
function findNeighbours(sentence: Sentence, indexes: Map<string, Sentence[]>[], expected: number): Sentence[] {
  const scores = new Map<Sentence, number>();
  const keys = new Set(sentence.terms.map((term) => term.key));
  indexes.forEach((index, rank) => {
    const vote = (word: string, likeness: number): void => {
      const postings = index.get(word);
      if (!postings) return;
      const weight = likeness / Math.sqrt(postings.length) / (rank + 1);
      for (const other of around(postings, expected)) scores.set(other, (scores.get(other) ?? 0) + weight);
    };
    for (const key of index.size > 0 ? keys : []) {
      vote(key, 1);
      for (const word of synonymsOf(key)) vote(word, 0.4);
    }
  });
  let best = 0;
  for (const score of scores.values()) best = Math.max(best, score);
  const close: [Sentence, number][] = [];
  for (const [other, score] of scores) {
    const distance = Math.abs(other.index - expected);
    if (distance <= NEARBY || score >= FAINT * best) close.push([other, score + 0.1 / (1 + distance)]);
  }
  return close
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
