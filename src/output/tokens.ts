import type { Tokenizer } from '../model/contract.js';
import { prebuilt } from '../model/prebuilt.js';
import { mergeBytePairs } from './byte-pairs.js';
import { remembered } from './memo.js';
import { Ranks } from './ranks.js';

interface Encoding {
  ranks: Ranks;
  splitter: RegExp;
  pieceCounts: Map<string, number>;
}

const MOST_REMEMBERED_PIECES = 200_000;

/** js-tiktoken's tables, without its encoder, whose merge is quadratic. Loaded on first use. */
function encodingOf(tokenizer: Tokenizer): Encoding {
  return remembered(encodingOf, tokenizer, () => {
    const table = prebuilt(tokenizer);
    // The reference tokenizer's `\s` is Unicode's White_Space, which differs from JavaScript's on U+FEFF and U+0085.
    const pattern = table.pattern.replaceAll('\\s', '\\p{White_Space}').replaceAll('\\S', '\\P{White_Space}');
    return { ranks: new Ranks(table.packedRanks), splitter: new RegExp(pattern, 'gu'), pieceCounts: new Map() };
  });
}

/** The exact number of tokens. Special tokens such as `<|endoftext|>` count as ordinary text. */
export function countTokens(text: string, tokenizer: Tokenizer): number {
  const { ranks, splitter, pieceCounts } = encodingOf(tokenizer);
  let total = 0;
  for (const [piece] of text.matchAll(splitter)) {
    let count = pieceCounts.get(piece);
    if (count === undefined) {
      count = mergeBytePairs(Buffer.from(piece), ranks).length;
      if (pieceCounts.size >= MOST_REMEMBERED_PIECES) pieceCounts.clear();
      pieceCounts.set(piece, count);
    }
    total += count;
  }
  return total;
}

/** The UTF-16 offset at which each token starts. A token that starts inside a character has that character's. */
export function tokenStarts(text: string, tokenizer: Tokenizer): number[] {
  const { ranks, splitter } = encodingOf(tokenizer);
  const starts: number[] = [];
  for (const { 0: piece, index } of text.matchAll(splitter)) {
    const bytes = Buffer.from(piece);
    let [byte, offset] = [0, index];
    for (const start of mergeBytePairs(bytes, ranks)) {
      for (let size = charSize(bytes, byte); byte + size <= start; size = charSize(bytes, byte)) {
        byte += size;
        offset += size === 4 ? 2 : 1;
      }
      starts.push(offset);
    }
  }
  return starts;
}

/** The first byte of a UTF-8 character has as many leading ones as the character has bytes, or none. */
function charSize(bytes: Uint8Array, start: number): number {
  return Math.clz32(~((bytes[start] as number) << 24)) || 1;
}
