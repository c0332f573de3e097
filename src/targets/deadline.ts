const TICK_MS = 20;
/** A longer wait between two ticks means that this process was busy, and read from no pipe. */
const STALL_MS = 100;

export interface Timed<T> {
  result: T;
  /** It came after the deadline by the wall clock, but this process was too busy to tell whose fault that was. */
  isInDoubt: boolean;
}

/** Starts something, and calls `onLate` after `ms`. Time in which this process was busy does not count. */
export async function within<T>(ms: number, begin: () => PromiseLike<T>, onLate: () => void): Promise<Timed<T>> {
  const start = performance.now();
  let [lastTick, stalled, isLate] = [start, 0, false];
  const watched = (): number => {
    const now = performance.now();
    if (now - lastTick > STALL_MS) stalled += now - lastTick - TICK_MS;
    lastTick = now;
    return now - start - stalled;
  };
  const timer = setInterval(() => {
    if (isLate || watched() < ms) return;
    isLate = true;
    onLate();
  }, TICK_MS);
  try {
    const result = await begin();
    return { result, isInDoubt: !isLate && watched() + stalled > ms && stalled > 0 };
  } finally {
    clearInterval(timer);
  }
}
