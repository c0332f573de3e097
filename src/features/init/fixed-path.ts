import type { Snapshot } from '../../model/snapshot.js';
import type { Runs } from '../inference/proposal.js';

const wordsOf = ({ stdout, stderr = '' }: Snapshot): Set<string> =>
  new Set(`${stdout}\n${stderr}`.match(/[\p{L}\p{N}]+/gu));

/** The words of each workload's first run, by whether every other run has them too. */
function firstWords(samples: Runs<Snapshot>[], areSteady: boolean): string[] {
  return samples.flatMap(({ outputs }) => {
    const [first = [], ...others] = outputs.map(wordsOf);
    return [...first].filter((word) => others.every((other) => other.has(word)) === areSteady);
  });
}

export const unsteadyWords = (samples: Runs<Snapshot>[]): number => firstWords(samples, false).length;

/** Whether the runs in one folder agree on a word that no run elsewhere printed. A small number may do so by chance. */
export function dependsOnPath(moving: Runs<Snapshot>[], fixed: Runs<Snapshot>[]): boolean {
  const seen = new Set(moving.flatMap(({ outputs }) => outputs.flatMap((output) => [...wordsOf(output)])));
  return firstWords(fixed, true).some((word) => !seen.has(word) && !/^\d{1,5}$/.test(word));
}
