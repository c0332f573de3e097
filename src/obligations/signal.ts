import type { Range } from '../model/draft.js';
import type { ObligationKind } from '../model/obligation.js';
import type { Clause } from './read/model.js';

/** A difference between the two texts that may be a lost obligation. */
export interface Signal {
  /** The test that raised it. Each has its own weights. */
  test: string;
  kind: ObligationKind;
  span: Range;
  clause: Clause;
  /** The test's own verdict: the difference has no innocent reading that it knows of. */
  clear: boolean;
  /** What speaks for or against a loss: `true` names one, a string picks one of several, a number counts. */
  facts: Facts;
}

export type SignalOutcome = Pick<Signal, 'test' | 'clear' | 'facts'>;

export type Facts = Record<string, boolean | number | string | undefined>;

export function spanOf(parts: Range[]): Range {
  return { start: parts[0]?.start ?? 0, end: parts.at(-1)?.end ?? 0 };
}
