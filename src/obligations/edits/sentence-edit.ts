import type { Sentence } from '../read/model.js';
import type { WordEdit } from './words.js';

/** What a hunk holds in place of its sentences that have no successor. */
export interface HunkGap {
  /** How many they are. */
  orphans: number;
  /** The share of their length that no new sentence fills, from 0 to 1. */
  vacancy: number;
  removedStems: Set<string>;
  addedStems: Set<string>;
  /** It has a sentence that is no successor. Otherwise, only successors that grew fill it. */
  hasNewSentence: boolean;
  /** It has a word that it did not have. */
  hasNewWords: boolean;
  /** It has more conditions than it had. */
  gainsConditions: boolean;
  /** It now sends the reader to a file, where they may have gone. */
  pointsAway: boolean;
}

export interface SentenceEdit {
  gap: HunkGap;
  /** The added sentences around its place. */
  nearby: Sentence[];
  /** The sentence that it became, if one in its place is like it. */
  successor: Sentence | undefined;
  /** Its edits, but for those of spelling. */
  wordEdits: WordEdit[];
  swaps: WordEdit[];
  isRespelled: boolean;
}
