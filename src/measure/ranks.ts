export const NO_RANK = -1;

const HEADER_WORDS = 2;
const WORD = Int32Array.BYTES_PER_ELEMENT;

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ (bytes[index] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * A tokenizer's vocabulary as a hash table in one buffer. The build packs it, so loading it parses nothing.
 * The buffer holds two counts, the slots, each rank's offset into the tokens' bytes, and those bytes.
 */
export class Ranks {
  private readonly slots: Int32Array;
  private readonly offsets: Int32Array;
  private readonly spellings: Uint8Array;

  constructor({ buffer, byteOffset }: Uint8Array) {
    const [slotCount = 0, tokenCount = 0] = new Int32Array(buffer, byteOffset, HEADER_WORDS);
    this.slots = new Int32Array(buffer, byteOffset + HEADER_WORDS * WORD, slotCount);
    this.offsets = new Int32Array(buffer, this.slots.byteOffset + this.slots.byteLength, tokenCount + 1);
    this.spellings = new Uint8Array(buffer, this.offsets.byteOffset + this.offsets.byteLength);
  }

  /** `tokens` holds the bytes of each token, in the order of their ranks. */
  static pack(tokens: readonly Uint8Array[]): Buffer {
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * tokens.length))).fill(NO_RANK);
    const offsets = new Int32Array(tokens.length + 1);
    for (const [rank, token] of tokens.entries()) {
      offsets[rank + 1] = (offsets[rank] as number) + token.length;
      let slot = hashOf(token, 0, token.length);
      while (slots[slot & (slots.length - 1)] !== NO_RANK) slot++;
      slots[slot & (slots.length - 1)] = rank;
    }
    const words = [Int32Array.of(slots.length, tokens.length), slots, offsets];
    return Buffer.concat([...words.map(({ buffer }) => new Uint8Array(buffer)), ...tokens]);
  }

  /** The rank of the token that these bytes spell, or `NO_RANK`. */
  of(bytes: Uint8Array, start: number, end: number): number {
    const { slots, offsets, spellings } = this;
    for (let slot = hashOf(bytes, start, end); ; slot++) {
      const rank = slots[slot & (slots.length - 1)] as number;
      if (rank === NO_RANK) return NO_RANK;
      const shift = (offsets[rank] as number) - start;
      if (offsets[rank + 1] !== end + shift) continue;
      let index = start;
      while (index < end && bytes[index] === spellings[index + shift]) index++;
      if (index === end) return rank;
    }
  }
}
