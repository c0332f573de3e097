import type { Selection } from '../../compare/select.js';
import { labelOf } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import type { Selector } from '../../model/schemas/contract.js';
import type { Allowance } from '../../model/schemas/migration.js';
import { type Value, VOLATILE_TEXT } from '../../model/value.js';

/** What became of the values that an entry says have moved. */
export interface Move {
  /** Why the entry does not hold for a finding that it matches. */
  refusal(finding: Rated): string | undefined;
  /** What stands at the new place, for the entry's other claims. */
  found(finding: Rated): Value | undefined;
  /** Whether a finding of another rule is only about the old place being empty. */
  covers(finding: Rated): boolean;
  /** What did not arrive whole, at the paths of the baseline. */
  findings: Rated[];
}

/** One value at its new place. */
export type Arrival = Selection & { plain: Value };

export function destinationOf({ movedTo = '$' }: Allowance): { contract?: string; output?: string; path: Selector } {
  return typeof movedTo === 'object' && !('section' in movedTo || 'pattern' in movedTo)
    ? { ...movedTo, path: movedTo.path ?? '$' }
    : { path: movedTo };
}

export function describeDestination(entry: Allowance): string {
  const { contract, output, path } = destinationOf(entry);
  return [labelOf(path), ...[output, contract].filter(Boolean)].join(' of ');
}

/** Whether half of the words of `part`, or more, are in `whole`. */
export function isMostlyIn(part: string, whole: string): boolean {
  const wordsIn = (text: string): string[] =>
    text
      .replaceAll(VOLATILE_TEXT, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const [words, there] = [wordsIn(part), new Set(wordsIn(whole))];
  return words.filter((word) => there.has(word)).length * 2 >= words.length;
}
