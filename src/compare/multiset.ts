type Key = string | number | undefined;

/** Removes from both lists the entries that share a key, one for one. */
export function withoutShared<T>(left: T[], right: T[], keyOf: (entry: T) => Key): [T[], T[]] {
  const without = (entries: T[], others: T[]): T[] => {
    const counts = new Map<Key, number>();
    for (const other of others) {
      const key = keyOf(other);
      if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return entries.filter((entry) => {
      const key = keyOf(entry);
      const count = counts.get(key) ?? 0;
      if (count > 0) counts.set(key, count - 1);
      return count === 0;
    });
  };
  return [without(left, right), without(right, left)];
}
