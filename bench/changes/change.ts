import type { WrittenContract } from '../../src/model/schemas/contract.js';

export type Verdict = 'pass' | 'review' | 'fail';

/** What one side printed: the view and, under a projection, the detail. */
export interface Printed {
  view: string;
  detail?: string;
}

/** A generated change, with the verdicts that are right for it. The oracles share no code with the judge. */
export interface Change {
  /** The sort of output, by which results are counted. */
  kind: string;
  edits: string[];
  contract: Omit<WrittenContract, 'cli'>;
  base: Printed;
  candidate: Printed;
  /** A milder verdict is a false pass. */
  atLeast: Verdict;
  /** A harsher verdict is a false alarm. */
  atMost: Verdict;
}
