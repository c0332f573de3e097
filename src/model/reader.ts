import type { Contract } from './contract.js';
import type { ObligationKind } from './obligation.js';

/** A question for a reader, with the way to read its answer. */
export interface Question<Answer> {
  prompt: string;
  /** Undefined if what the reader printed is no answer to this question. */
  parse(stdout: string): Answer | undefined;
}

/** A `fault` completes "The reader gave no answer: ...". */
export type ReaderResult<Answer> = { answer: Answer } | { fault: string };

/** A model's command line, or any program that answers a prompt. */
export interface Reader {
  ask<Answer>(question: Question<Answer>): Promise<ReaderResult<Answer>>;
}

/** What a reader printed before, by the digest of the reader and the prompt. */
export interface AnswerStore {
  get(key: string): string | undefined;
  set(key: string, stdout: string): void;
}

export interface ReaderLoss {
  kind: ObligationKind;
  /** Verbatim in the baseline's text. */
  span: string;
  why: string;
}

/** How the rules, which are pure, reach a contract's reader. */
export interface LossReader {
  /** Undefined without a reader, or without its answer. */
  lossesOf(contract: Contract, before: string, after: string): Promise<ReaderLoss[] | undefined>;
}
