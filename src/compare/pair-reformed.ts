import type { Location } from '../model/location.js';
import { type Value, valueAt } from '../model/value.js';
import { identifyingNames } from './identity.js';
import { formChange } from './notation.js';
import { GONE, type Pairing } from './pair-items.js';

/** Items whose names were all cut, recased or retyped did not leave: they are those that came, in the same order. */
export function pairReformed(
  before: Value[],
  after: Value[],
  pairing: Pairing,
  identity: readonly string[] | undefined,
  keepsForm: (place: Location) => boolean,
): Pairing {
  const taken = new Set(pairing);
  const gone = [...before.keys()].filter((from) => pairing[from] === GONE);
  const free = [...after.keys()].filter((to) => !taken.has(to));
  if (gone.length !== free.length) return pairing;
  const textAt = (list: Value[], place: Location): string => {
    const value = valueAt(list, place);
    return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  };
  const isReformedAt = (name: Location): boolean =>
    gone.every((from, rank) => {
      const [was, is] = [textAt(before, [from, ...name]), textAt(after, [free[rank] as number, ...name])];
      const isRetyped =
        typeof valueAt(before, [from, ...name]) !== typeof valueAt(after, [free[rank] as number, ...name]);
      return was !== '' && (was === is ? isRetyped : formChange(was, is) !== undefined) && keepsForm([from, ...name]);
    });
  const names = (identity ?? identifyingNames(before)).map((name) => [name]);
  let next = 0;
  return [[], ...names].some(isReformedAt)
    ? pairing.map((to) => (to === GONE ? (free[next++] as number) : to))
    : pairing;
}
