import { createRequire } from 'node:module';
import type { Tokenizer } from '../model/contract.js';
import { mergeBytePairs, type Ranks } from './byte-pairs.js';
import { remembered } from './memo.js';

interface Encoding {
  ranks: Ranks;
  splitter: RegExp;
  pieceCounts: Map<string, number>;
}

const MOST_REMEMBERED_PIECES = 200_000;

/** js-tiktoken's tables, without its encoder, whose merge is quadratic. Loaded on first use. */
function encodingOf(tokenizer: Tokenizer): Encoding {
  return remembered(encodingOf, tokenizer, () => {
    const table: { pat_str: string; bpe_ranks: string } = createRequire(import.meta.url)(
      `js-tiktoken/ranks/${tokenizer}`,
    );
    const ranks = new Map<string, number>();
    for (const line of table.bpe_ranks.split('\n')) {
      const words = line.split(' ');
      for (let index = 2; index < words.length; index++)
        ranks.set(atob(words[index] as string), Number(words[1]) + index - 2);
    }
    // The reference tokenizer's `\s` is Unicode's White_Space, which differs from JavaScript's on U+FEFF and U+0085.
    const pattern = table.pat_str.replaceAll('\\s', '\\p{White_Space}').replaceAll('\\S', '\\P{White_Space}');
    return { ranks, splitter: new RegExp(pattern, 'gu'), pieceCounts: new Map() };
  });
}

/** The exact number of tokens. Special tokens such as `<|endoftext|>` count as ordinary text. */
export function countTokens(text: string, tokenizer: Tokenizer): number {
  const { ranks, splitter, pieceCounts } = encodingOf(tokenizer);
  let total = 0;
  for (const [piece] of text.matchAll(splitter)) {
    let count = pieceCounts.get(piece);
    if (count === undefined) {
      count = mergeBytePairs(Buffer.from(piece).toString('latin1'), ranks).length;
      if (pieceCounts.size >= MOST_REMEMBERED_PIECES) pieceCounts.clear();
      pieceCounts.set(piece, count);
    }
    total += count;
  }
  return total;
}
