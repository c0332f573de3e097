export function groupBy<T, Key = string>(entries: Iterable<T>, keyOf: (entry: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}
