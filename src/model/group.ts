/** The entries that have each key, in their order. Those without a key are left out. */
export function groupBy<T, Key = string>(entries: Iterable<T>, keyOf: (entry: T) => Key | undefined): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (key !== undefined && !groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}

/** One entry for each key: the last that has it, in the place of the first. */
export function distinctBy<T>(entries: readonly T[], keyOf: (entry: T) => unknown): T[] {
  return [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()];
}
