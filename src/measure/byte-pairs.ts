import { NO_RANK, type Ranks } from './ranks.js';

// A heap entry packs a pair's rank above its offset, so the lowest rank comes first and then the leftmost.
const OFFSETS = 2 ** 32;
/** A longer piece is encoded a window at a time. */
const WINDOW_BYTES = 1024;
/** The tokens this near a window's end are left to the next one. No token is half as long. */
const WINDOW_MARGIN = 300;
const MOST_CACHED_BYTES = 2 ** 20;
const ONE_TOKEN = [0];

/** Byte-pair encoding of the pieces of one text, in linear time. */
export class PieceEncoder {
  private readonly cache = new Map<string, number[]>();
  private cachedBytes = 0;
  /** The bytes as a string. */
  readonly spelling: string;

  constructor(
    private readonly bytes: Buffer,
    private readonly ranks: Ranks,
  ) {
    this.spelling = bytes.toString('latin1');
  }

  /** The offset within the piece at which each of its tokens starts. */
  encode(start: number, end: number): ArrayLike<number> & Iterable<number> {
    if (end - start > WINDOW_BYTES) return this.encodeByWindows(start, end, WINDOW_BYTES);
    return this.ranks.of(this.bytes, start, end) === NO_RANK ? this.merged(start, end) : ONE_TOKEN;
  }

  /**
   * Tokens are the encoding of their bytes exactly when each two neighbours are the encoding of theirs. So two
   * windows can be joined if they agree on the token at which the second begins.
   */
  private encodeByWindows(start: number, end: number, size: number): Int32Array {
    const starts = new Int32Array(end - start);
    let [count, sharedLength] = [0, 0];
    for (let from = start; ; ) {
      const window = this.merged(from, Math.min(end, from + size));
      if (from > start && window[1] !== sharedLength) return this.encodeByWindows(start, end, 4 * size);
      const isLast = from + size >= end;
      const kept = isLast ? window.length : window.findLastIndex((offset) => offset <= size - WINDOW_MARGIN);
      for (let index = 0; index < kept; index++) starts[count++] = from - start + (window[index] as number);
      if (isLast) return starts.subarray(0, count);
      from += window[kept] as number;
      sharedLength = (window[kept + 1] as number) - (window[kept] as number);
    }
  }

  private merged(start: number, end: number): number[] {
    const key = this.spelling.slice(start, end);
    const cached = this.cache.get(key);
    if (cached) return cached;
    if (this.cachedBytes > MOST_CACHED_BYTES) {
      this.cache.clear();
      this.cachedBytes = 0;
    }
    const starts = mergeBytePairs(this.bytes, start, end, this.ranks);
    this.cache.set(key, starts);
    this.cachedBytes += key.length;
    return starts;
  }
}

/** Joins the pair of the lowest rank until none is left. Offsets count from `start`. */
function mergeBytePairs(bytes: Uint8Array, start: number, end: number, ranks: Ranks): number[] {
  const length = end - start;
  const next: number[] = new Array(length);
  const previous: number[] = new Array(length);
  const pairRank: number[] = new Array(length);
  const heap: number[] = [];
  for (let offset = 0; offset < length; offset++) {
    next[offset] = offset + 1;
    previous[offset] = offset - 1;
  }

  const offerPairAt = (offset: number): void => {
    const second = next[offset] as number;
    const rank = second < length ? ranks.of(bytes, start + offset, start + (next[second] as number)) : NO_RANK;
    pairRank[offset] = rank;
    if (rank !== NO_RANK) push(heap, rank * OFFSETS + offset);
  };

  for (let offset = 0; offset < length; offset++) offerPairAt(offset);
  while (heap.length > 0) {
    const entry = pop(heap);
    const rank = Math.floor(entry / OFFSETS);
    const offset = (entry - rank * OFFSETS) | 0;
    const isOutdated = pairRank[offset] !== rank;
    if (isOutdated) continue;
    const second = next[offset] as number;
    const third = next[second] as number;
    pairRank[second] = NO_RANK;
    next[offset] = third;
    if (third < length) previous[third] = offset;
    offerPairAt(offset);
    if (offset > 0) offerPairAt(previous[offset] as number);
  }

  const starts: number[] = [];
  for (let offset = 0; offset < length; offset = next[offset] as number) starts.push(offset);
  return starts;
}

function push(heap: number[], entry: number): void {
  let index = heap.length;
  for (let parent = (index - 1) >> 1; index > 0 && (heap[parent] as number) > entry; parent = (index - 1) >> 1) {
    heap[index] = heap[parent] as number;
    index = parent;
  }
  heap[index] = entry;
}

function pop(heap: number[]): number {
  const top = heap[0] as number;
  const entry = heap.pop() as number;
  if (heap.length === 0) return top;
  let index = 0;
  for (let child = 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && (heap[child + 1] as number) < (heap[child] as number)) child++;
    if ((heap[child] as number) >= entry) break;
    heap[index] = heap[child] as number;
    index = child;
  }
  heap[index] = entry;
  return top;
}
