import type { Clause, ReadText, Sentence, Term } from '../read/model.js';

export interface Match {
  term: Term;
  /** 1 for the same word, less for a synonym or an abbreviation. */
  likeness: number;
  /** Another term of the baseline has the better claim to it. */
  shared: boolean;
}

export interface TextAlignment {
  before: ReadText;
  after: ReadText;
  /** From a term of the baseline to the term that stands for it in the candidate. */
  matches: Map<Term, Match>;
  /** From a term of the candidate to the term that it stands for. */
  origins: Map<Term, Term>;
  /** For each sentence of the baseline, the candidate's that resemble it, closest first. */
  neighbours: Map<Sentence, Sentence[]>;
  /** What `imageOf` has found so far. */
  images: Map<Clause, Clause | undefined>;
  unchanged: Set<Sentence>;
  /** The key of every term in the candidate. */
  vocabulary: Set<string>;
}
