import { memoize } from '../model/memo.js';
import { prebuilt } from '../model/prebuilt.js';
import type { Tokenizer } from '../model/sizes.js';
import { PieceEncoder } from './byte-pairs.js';
import { Ranks } from './ranks.js';

const STRETCH = 2 ** 20;
/** In both tokenizers a piece ends here, whatever stands around it. */
const END_OF_PIECE = /[a-z\d](?=[ ",\n])/g;

/** Latin-1 has no combining mark, so this symbol stands for one. */
const MARK = '¸';

/**
 * A text is split by its shape, in which each character past ASCII is a Latin-1 character of the same class.
 * On two-byte text the split pattern would overflow the stack in a long word.
 */
const SHAPES: [RegExp, string][] = [
  [/[\p{Lu}\p{Lt}]/u, 'À'],
  [/\p{Ll}/u, 'à'],
  [/\p{L}/u, 'ª'],
  [/\p{M}/u, MARK],
  [/\p{N}/u, '²'],
  // The reference tokenizer's `\s`, which differs from JavaScript's on U+FEFF and U+0085.
  [/\p{White_Space}/u, '\xa0'],
];
const OTHER_SHAPE = '¡';
const knownShapes = new Uint8Array(0x110000);

function shapeOf(text: string): string {
  const shape = Buffer.allocUnsafe(text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) as number;
    if (code > 0xffff) index++;
    shape[length++] = code < 0x80 ? code : knownShapes[code] || learnShape(code);
  }
  return shape.toString('latin1', 0, length);
}

function learnShape(code: number): number {
  const shape = SHAPES.find(([members]) => members.test(String.fromCodePoint(code)))?.[1] ?? OTHER_SHAPE;
  knownShapes[code] = shape.charCodeAt(0);
  return shape.charCodeAt(0);
}

/** js-tiktoken's tables, without its encoder, whose merge is quadratic. Loaded on first use. */
function encodingOf(tokenizer: Tokenizer): { ranks: Ranks; splitter: RegExp } {
  return memoize(encodingOf, tokenizer, () => {
    const { pattern, packedRanks } = prebuilt(tokenizer);
    return { ranks: new Ranks(packedRanks), splitter: new RegExp(pattern.replaceAll('\\p{M}', MARK), 'uy') };
  });
}

/** The first byte of a UTF-8 character has as many leading ones as the character has bytes, or none. */
function charSize(bytes: Uint8Array, start: number): number {
  return Math.clz32(~((bytes[start] as number) << 24)) || 1;
}

type TokenOffsets = ReturnType<PieceEncoder['encode']>;

/** Calls `visit` with each piece's first byte, and the offsets of its tokens from there. */
function encode(text: string, tokenizer: Tokenizer, visit: (start: number, tokens: TokenOffsets) => void): void {
  const { ranks, splitter } = encodingOf(tokenizer);
  const bytes = Buffer.from(text);
  const encoder = new PieceEncoder(bytes, ranks);
  const isAscii = bytes.length === text.length;
  const shape = isAscii ? encoder.spelling : shapeOf(text);
  splitter.lastIndex = 0;
  for (let char = 0, end = 0; splitter.test(shape); ) {
    const start = end;
    if (isAscii) end = splitter.lastIndex;
    else for (const past = splitter.lastIndex; char < past; char++) end += charSize(bytes, end);
    visit(start, encoder.encode(start, end));
  }
}

/** The exact number of tokens. Special tokens such as `<|endoftext|>` count as ordinary text. */
export function countTokens(text: string, tokenizer: Tokenizer): number {
  let total = 0;
  const add = (_: number, { length }: TokenOffsets): void => {
    total += length;
  };
  // Encoding copies its text, so a large one goes a stretch at a time.
  for (let start = 0; start < text.length; ) {
    END_OF_PIECE.lastIndex = start + STRETCH;
    const end = END_OF_PIECE.test(text) ? END_OF_PIECE.lastIndex : text.length;
    encode(text.slice(start, end), tokenizer, add);
    start = end;
  }
  return total;
}

/** The UTF-16 offset at which each token starts. A token that starts inside a character has that character's. */
export function tokenStarts(text: string, tokenizer: Tokenizer): number[] {
  const bytes = Buffer.from(text);
  const starts: number[] = [];
  let [byte, offset] = [0, 0];
  encode(text, tokenizer, (piece, tokens) => {
    for (const token of tokens) {
      for (let size = charSize(bytes, byte); byte + size <= piece + token; size = charSize(bytes, byte)) {
        byte += size;
        offset += size === 4 ? 2 : 1;
      }
      starts.push(offset);
    }
  });
  return starts;
}
