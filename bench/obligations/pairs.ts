import { readFileSync } from 'node:fs';
import type { ObligationKind } from '../../src/model/obligation.js';

/** One line of a benchmark file. */
export interface Pair {
  id: string;
  before: string;
  after: string;
  label: 'lossy' | 'faithful';
  lost: { kind: ObligationKind; span: string }[];
}

export function readPairs(file: string): Pair[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line));
}

/** Whether a stretch of `before` overlaps one of the pair's labelled losses. */
export function touchesLabel({ before, lost }: Pair, start: number, end: number): boolean {
  return lost.some(({ span }) => {
    for (let at = before.indexOf(span); span !== '' && at >= 0; at = before.indexOf(span, at + 1)) {
      if (at < end && start < at + span.length) return true;
    }
    return false;
  });
}
