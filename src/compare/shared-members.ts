import { forEachChild, isObject, mapChildren, type Value } from '../model/value.js';

/** The member names that some values have, level by level. The items of a list stand under `ITEMS`. */
type Outline = Map<string | typeof ITEMS, Outline>;

const ITEMS = Symbol('items');
/** Every list on the way down is outlined again, so going all the way would take quadratic time. */
const DEEPEST_LEVEL = 4;

function outline(value: Value, into: Outline, depth = 0): Outline {
  if (depth > DEEPEST_LEVEL) return into;
  forEachChild(value, (child, step) => {
    const name = typeof step === 'number' ? ITEMS : step;
    if (!into.has(name)) into.set(name, new Map());
    outline(child, into.get(name) as Outline, depth + 1);
  });
  return into;
}

function within(value: Value, other: Outline | undefined, depth = 0): Value {
  if (!other || depth > DEEPEST_LEVEL) return value;
  const isShared = (name: string): boolean => other.has(name);
  const kept =
    isObject(value) && !Object.keys(value).every(isShared)
      ? Object.fromEntries(Object.entries(value).filter(([name]) => isShared(name)))
      : value;
  return mapChildren(kept, (child, step) =>
    within(child, other.get(typeof step === 'number' ? ITEMS : step), depth + 1),
  );
}

/** The items without the members that no item of the `other` list has: a key that came or went says nothing of which is which. */
export function withSharedMembers(items: readonly Value[], other: readonly Value[]): Value[] {
  return within(items as Value[], outline(other as Value[], new Map())) as Value[];
}
