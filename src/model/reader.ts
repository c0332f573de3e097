/** A question for a reader, with the way to read its answer. */
export interface Question<Answer> {
  prompt: string;
  /** Undefined if what the reader printed is no answer to this question. */
  parse(stdout: string): Answer | undefined;
}

/** A `fault` completes "The reader gave no answer: ...". */
export type Reading<Answer> = { answer: Answer } | { fault: string };

/** A model's command line, or any program that answers a prompt. A pure folder is given one. */
export interface Reader {
  ask<Answer>(question: Question<Answer>): Promise<Reading<Answer>>;
}
