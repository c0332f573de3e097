import { createRequire } from 'node:module';
import fc from 'fast-check';
import { Tiktoken } from 'js-tiktoken/lite';
import { describe, expect, test } from 'vitest';
import { countTokens, tokenStarts } from '../../src/measure/tokens.js';

const FRAGMENTS = [
  ...[' ', '  ', '\n', '\r\n', '\t', '\u00a0', '\u2028', '/', '=', '{"', '":', '},', '...', '<|endoftext|>'],
  ...['the', 'The', 'HTTP', 'camelCase', "'s", "'LL", "n't", '7', '2026', '٣', 'é', 'e\u0301', 'ǅ', 'ʰ'],
  ...['日本語', 'привет', '😀', '👩‍👩‍👧', '𝒳', '\ud800', '\udc00', '\0', '\x1b[31m'],
];
// js-tiktoken takes these two for what they are in JavaScript, not in the reference tokenizer.
const anyText = fc.string({ unit: 'binary' }).filter((text) => !/[\ufeff\u0085]/.test(text));
const texts = fc.oneof(
  anyText,
  fc.json(),
  fc.string({ maxLength: 200, size: 'max' }),
  fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 40, size: 'max' }),
  fc.string({ unit: fc.constantFrom('a', 'b', 'ab', 'in'), maxLength: 100, size: 'max' }),
);

describe.each(['o200k_base', 'cl100k_base'])('%s', (tokenizer) => {
  const oracle = new Tiktoken(createRequire(import.meta.url)(`js-tiktoken/ranks/${tokenizer}`));
  const encode = (text) => oracle.encode(text, [], []);

  test("counts what js-tiktoken's encoder counts", () => {
    const isSame = (text) => countTokens(text, tokenizer) === encode(text).length;
    fc.assert(fc.property(texts, isSame), { seed: 7, numRuns: 1000 });
  });

  test('encodes a piece that spans several windows as if it were one', () => {
    const units = [['='], ['-', '=', '*'], ['the', 'ing', 'x', 'é'], ['日', '本']];
    const longPieces = units.map((unit) =>
      fc.string({ unit: fc.constantFrom(...unit), minLength: 1100, maxLength: 1100 }),
    );
    for (const [piece] of longPieces.map((pieces) => fc.sample(pieces, { seed: 9, numRuns: 1 }))) {
      const text = Buffer.from(piece).toString('utf8', 0, 1200);
      expect(countTokens(text, tokenizer)).toBe(encode(text).length);
    }
  });

  test('counts a word of five million two-byte characters', () => {
    expect(countTokens('д'.repeat(5_000_000), tokenizer)).toBe(encode('д'.repeat(100)).length * 50_000);
  });

  test('counts a text of several stretches as a whole', () => {
    const unit = fc.sample(texts, { seed: 6, numRuns: 300 }).join('');
    const text = unit.repeat(Math.ceil(2_200_000 / unit.length));
    expect(countTokens(text, tokenizer)).toBe(tokenStarts(text, tokenizer).length);
  });

  test('splits U+0085 as a space and U+FEFF as a symbol, as the reference tokenizer does', () => {
    expect(tokenStarts('a \u0085b', tokenizer)).toContain(2);
    expect(tokenStarts('a  \ufeffb', tokenizer).slice(0, 3)).toEqual([0, 1, 2]);
  });

  test("starts each token at the character that holds the encoder's first byte of it", () => {
    const startsAlike = (text) => {
      const offsetOfByte = [];
      for (const { 0: char, index } of text.matchAll(/./gsu))
        offsetOfByte.push(...Array(Buffer.byteLength(char)).fill(index));
      let byte = 0;
      const expected = encode(text).map((token) => {
        const start = offsetOfByte[byte];
        byte += oracle.textMap.get(token).length;
        return start;
      });
      expect(tokenStarts(text, tokenizer)).toEqual(expected);
    };
    fc.assert(fc.property(texts, startsAlike), { seed: 8, numRuns: 500 });
  });
});
