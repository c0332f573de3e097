import { LIMITS } from './limits.js';
import { memoize } from './memo.js';
import { InvalidInput } from './problem.js';

/** Returns what `work` returns, or nothing if it had to be stopped after `seconds` of CPU time. */
export type Watchdog = <T>(seconds: number, work: () => T) => { result: T } | undefined;

let watchdog: Watchdog = (_, work) => ({ result: work() });
let isWatching = false;
let compiled = {};

/** This folder is pure, so the code that loads contracts passes the watchdog in. */
export function limitTimeWith(given: Watchdog): void {
  watchdog = given;
}

/** Caches a compiled pattern or schema. A timeout clears the cache, since it may leave their state half written. */
export function compiledOnce<T>(key: string, compile: () => T): T {
  return memoize(compiled, key, compile);
}

/**
 * Runs what a user's selector, pattern or schema can make endless, and refuses it if it overflows the stack or runs
 * past its time. That time grows with `chars`, the length of the text to be read. `work` may be stopped and called
 * again, so it must start afresh: make its iterators, and fetch what `compiledOnce` holds, inside it.
 */
export function withTimeLimit<T>(what: string, chars: number, work: () => T): T {
  if (isWatching) return work();
  const seconds = Math.round(LIMITS.seconds + (LIMITS.secondsPerMegabyte * chars) / 1e6);
  let cause = `took more than ${seconds} s`;
  isWatching = true;
  try {
    let tries = 0;
    const finished = watchdog(seconds, () => {
      if (tries++ > 0) compiled = {};
      return work();
    });
    if (finished) return finished.result;
  } catch (error) {
    if (!/call stack size/.test((error as Error).message)) throw error;
    cause = 'recurses too deeply';
  } finally {
    isWatching = false;
  }
  compiled = {};
  throw new InvalidInput(`${what} ${cause} on this output. Simplify it, or use a smaller workload.`);
}
