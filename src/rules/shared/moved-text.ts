import { proseOf, type Selection, select } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import { type Contract, labelOf } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import { generalPathOf, pathOf } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { Elsewhere } from '../../obligations/moved.js';
import type { Comparison } from './comparison.js';

/** An instruction that holds a sentence. */
interface Holder {
  path: string;
  /** The path with `[*]`, which the items of a list share. */
  pattern: string;
}

type SayingsIn = (text: string) => string[];

/** Looks a sentence up in the candidate's instructions, other than the one at `place`. */
export function elsewhereThan(
  { location, path }: Pick<Violation, 'location' | 'path'>,
  { contract, base, candidate }: Required<Comparison>,
  sayingsIn: SayingsIn,
): Elsewhere {
  const pattern = location ? generalPathOf(location) : path;
  return (saying) => {
    const holders = holdersIn(candidate, contract, sayingsIn).get(saying);
    if (!holders) return undefined;
    // What one item of a list says does not bind the reader of another, unless the sentence went from one to the other.
    const [sibling, ...siblings] = holders.get(pattern ?? '') ?? [];
    const before =
      sibling &&
      holdersIn(base.view, contract, sayingsIn)
        .get(saying)
        ?.get(pattern ?? '');
    const arrived = location && before?.length === 1 && siblings.length === 0 && sibling?.path !== before[0]?.path;
    if (arrived) return sibling?.path;
    for (const [other, [holder]] of holders) if (other !== pattern) return holder?.path;
    return undefined;
  };
}

/** For each sentence, the instructions that hold it, by pattern. */
function holdersIn(view: View, contract: Contract, sayingsIn: SayingsIn): Map<string, Map<string, Holder[]>> {
  return memoize(view, `sayings ${contract.instructions.map(labelOf).join()}`, () => {
    const index = new Map<string, Map<string, Holder[]>>();
    const add = ({ location, stable }: Selection, label: string): void => {
      const holder = location
        ? { path: pathOf(location), pattern: generalPathOf(location) }
        : { path: label, pattern: label };
      const text = proseOf(stable);
      for (const saying of memoize(index, text, () => new Set(sayingsIn(text)))) {
        const holders = index.get(saying) ?? new Map<string, Holder[]>();
        const alike = holders.get(holder.pattern) ?? [];
        alike.push(holder);
        index.set(saying, holders.set(holder.pattern, alike));
      }
    };
    for (const selector of contract.instructions)
      for (const found of select(view, selector)) add(found, labelOf(selector));
    return index;
  });
}
