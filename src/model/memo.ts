const memos = new WeakMap<object, Map<string, unknown>>();

/** Computes something about `owner` once, and forgets it together with `owner`. */
export function memoize<T>(owner: object, key: string, compute: () => T): T {
  const memo = memos.get(owner) ?? new Map<string, unknown>();
  memos.set(owner, memo);
  if (!memo.has(key)) memo.set(key, compute());
  return memo.get(key) as T;
}
