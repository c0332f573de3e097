import { NO_RANK, type Ranks } from './ranks.js';

// A heap entry packs a pair's rank above its offset, so the lowest rank comes first and then the leftmost.
const OFFSETS = 2 ** 32;

/** Byte-pair encoding in O(n log n). Returns the offset at which each token starts. */
export function mergeBytePairs(bytes: Uint8Array, ranks: Ranks): number[] {
  const { length } = bytes;
  if (ranks.of(bytes, 0, length) !== NO_RANK) return [0];
  const [next, previous, pairRank] = [new Int32Array(length), new Int32Array(length), new Int32Array(length)];
  for (let offset = 0; offset < length; offset++) [next[offset], previous[offset]] = [offset + 1, offset - 1];
  const heap: number[] = [];

  const offerPairAt = (offset: number): void => {
    const second = next[offset] as number;
    const rank = second < length ? ranks.of(bytes, offset, next[second] as number) : NO_RANK;
    pairRank[offset] = rank;
    if (rank !== NO_RANK) push(heap, rank * OFFSETS + offset);
  };

  for (let offset = 0; offset < length; offset++) offerPairAt(offset);
  while (heap.length > 0) {
    const entry = pop(heap);
    const offset = entry % OFFSETS;
    const isOutdated = pairRank[offset] !== (entry - offset) / OFFSETS;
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
