import { type Contract, detailKey } from '../../model/contract.js';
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
  const probes = new Map<string, Probe>();
  for (const recorded of cases) {
    for (const damage of caseDamage(contract, recorded.snapshot)) {
      const { kind, path, quote, sentence, detailOf } = damage;
      const key = [kind, path, quote, sentence, detailOf && detailKey(detailOf)].join('\0');
      if (!probes.get(key)?.push({ damage, recorded })) probes.set(key, [{ damage, recorded }]);
    }
  }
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
  return shuffled(probes.values()).map((copies) => shuffled(copies) as Probe);
}
