import { childOf, equalValues, isEmpty, isObject, Masked, typeOf, type Value } from '../model/value.js';
import { withoutShared } from './multiset.js';
import { contentHash } from './similarity.js';

/** Two nested lists with more pairs of unequal items than this are not searched. */
const MOST_NESTED_PAIRS = 400;

/** Whether `after` still has all that `before` had, in any order, whatever it gained. */
export function contains(after: Value, before: Value): boolean {
  if (typeOf(before) !== typeOf(after)) return false;
  if (before instanceof Masked || after instanceof Masked) return isEmpty(before) || !isEmpty(after);
  if (!Array.isArray(before) && !isObject(before)) return equalValues(before, after);
  if (contentHash(before) === contentHash(after)) return true;
  if (isObject(before)) {
    return Object.entries(before).every(([name, member]) => {
      const now = childOf(after, name);
      return now !== undefined && contains(now, member);
    });
  }
  const [left, came] = withoutShared(before, after as Value[], contentHash);
  if (left.length > came.length || left.length * came.length > MOST_NESTED_PAIRS) return false;
  const options = left.map((item) => [...came.keys()].filter((to) => contains(came[to] as Value, item)));
  return largestMatching(options).size === left.length;
}

/** An augmenting path is followed this far, which bounds the stack and the time. */
const MOST_REASSIGNMENTS = 200;

/** Gives as many rows as possible one of their options each, the first where that is free. Maps option to row. */
export function largestMatching(options: readonly (readonly number[])[]): Map<number, number> {
  const owners = new Map<number, number>();
  const assign = (row: number, tried: Set<number>): boolean => {
    const own = options[row] as number[];
    const canFree = (option: number): boolean =>
      tried.size < MOST_REASSIGNMENTS && !tried.has(option) && assign(owners.get(option) as number, tried.add(option));
    const option = own.find((free) => !owners.has(free)) ?? own.find(canFree);
    if (option !== undefined) owners.set(option, row);
    return option !== undefined;
  };
  for (const row of options.keys()) assign(row, new Set());
  return owners;
}
