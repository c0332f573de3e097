import type { Range } from '../../model/draft.js';
import type { Passage } from '../document/model.js';
import { CUE_OF } from '../english/cues.js';
import { synonymsOf } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import { GLUE } from '../english/words.js';
import { append } from '../lists.js';
import type { SplitText } from './hunks.js';

/** A word in more passages than this tells nothing about any of them. */
const MOST_POSTINGS = 100;

/** The stems of a passage's content words. It is far cheaper than reading the passage. */
export function stemsOf(text: string, { start, end }: Range): Set<string> {
  const stems = new Set<string>();
  for (const word of text
    .slice(start, end)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu) ?? []) {
    if (!GLUE.has(word) && !CUE_OF.has(word)) stems.add(stem(word.replace(/['’].*/, '')));
  }
  return stems;
}

/** Finds where in a text the words of another's passage still stand. */
export class Echoes {
  private readonly postings = new Map<string, Passage[]>();

  constructor({ text, passages }: SplitText) {
    for (const passage of passages) for (const word of stemsOf(text, passage)) append(this.postings, word, passage);
  }

  /** The passages that hold most of the words, each with its share of them. A rare word counts for more. */
  closest(stems: Set<string>, most: number): [Passage, number][] {
    const shares = new Map<Passage, number>();
    const total = this.weightOf(stems);
    for (const word of stems) {
      const postings = this.postings.get(word) ?? [];
      const share = this.weightOf([word]) / total;
      for (const passage of postings.slice(0, MOST_POSTINGS)) shares.set(passage, (shares.get(passage) ?? 0) + share);
    }
    return [...shares].sort((a, b) => b[1] - a[1]).slice(0, most);
  }

  /** The share of the words that `others` has too, or has a synonym for. */
  shareIn(stems: Set<string>, others: { has(word: string): boolean } = this.postings): number {
    const found = [...stems].filter(
      (word) => others.has(word) || [...synonymsOf(word)].some((like) => others.has(like)),
    );
    return stems.size === 0 ? 1 : this.weightOf(found) / this.weightOf(stems);
  }

  private weightOf(stems: Iterable<string>): number {
    let sum = 0;
    for (const word of stems) sum += 1 / Math.log2(2 + (this.postings.get(word)?.length ?? 0));
    return sum;
  }
}
