/** The entries that have each key, in their order. Those without a key are left out. */
export function groupBy<T, Key = string>(entries: Iterable<T>, keyOf: (entry: T) => Key | undefined): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (key !== undefined && !groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}
