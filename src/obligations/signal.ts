import type { ObligationKind } from '../model/obligation.js';
import type { Range, Sentence } from './read/model.js';

/** A difference between the two texts that may be a lost obligation. */
export interface Signal {
  /** The test that raised it. Each has its own weights. */
  test: string;
  kind: ObligationKind;
  span: Range;
  sentence: Sentence;
  /** The test's own verdict: the difference has no innocent reading that it knows of. */
  clear: boolean;
  /** Circumstances that speak for or against a loss: `true` names one, a string picks one of several. */
  facts: Facts;
}

export type Facts = Record<string, boolean | string | undefined>;

export function spanOf(parts: Range[]): Range {
  return { start: parts[0]?.start ?? 0, end: parts.at(-1)?.end ?? 0 };
}

/** A count as a fact: 0, 1, 2 and so on up to `most`. */
export function capped(count: number, most: number): string {
  return String(Math.min(count, most));
}
