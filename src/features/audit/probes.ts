import { type Contract, detailKey } from '../../model/contract.js';
import { groupBy } from '../../model/group.js';
import { type CaseDamage, caseDamage } from './damage/case.js';
import type { RecordedCase } from './recorded-case.js';

export interface Copy {
  damage: CaseDamage;
  recorded: RecordedCase;
}

/** One kind of damage at one place, with its copies in every item and every case. It counts once in the score. */
export type Probe = [Copy, ...Copy[]];

/** The probes of a contract's cases, and the copies of each, in an order that depends only on `seed`. */
export function probesOf(contract: Contract, cases: readonly RecordedCase[], seed: number): Probe[] {
  const copies = cases.flatMap((recorded) =>
    caseDamage(contract, recorded.snapshot).map((damage) => ({ damage, recorded })),
  );
  const probes = groupBy(copies, ({ damage: { kind, path, quote, sentence, detailOf } }) =>
    [kind, path, quote, sentence, detailOf && detailKey(detailOf)].join('\0'),
  );
  // Park and Miller's generator.
  let state = (seed % 2147483646) + 1;
  const random = (): number => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  const shuffled = <T>(entries: Iterable<T>): T[] =>
    Array.from(entries, (entry) => ({ entry, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => entry);
  return shuffled(probes.values()).map((probe) => shuffled(probe) as Probe);
}
