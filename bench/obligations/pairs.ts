import { readFileSync } from 'node:fs';
import type { ObligationKind } from '../../src/model/obligation.js';

/** One line of a benchmark file. Any other label, such as `unsure`, is not scored. */
export interface LabelledPair {
  id: string;
  before: string;
  after: string;
  label: 'lossy' | 'faithful' | 'replaced';
  lost: { kind: ObligationKind; span: string }[];
  /** Present if the texts are whole files, before and after a commit to this repository. */
  repo?: string;
}

export function readPairs(file: string): LabelledPair[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line))
    .filter(({ label }) => ['lossy', 'faithful', 'replaced'].includes(label));
}

/** Whether a stretch of `before` overlaps one of the pair's labelled losses. */
export function touchesLabel({ before, lost }: LabelledPair, start: number, end: number): boolean {
  return lost.some(({ span }) => {
    for (let at = before.indexOf(span); span !== '' && at >= 0; at = before.indexOf(span, at + 1)) {
      if (at < end && start < at + span.length) return true;
    }
    return false;
  });
}
