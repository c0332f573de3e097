import type { Range } from '../../model/draft.js';
import type { Passage } from '../document/model.js';
import type { Token } from './model.js';

/** Letters of the scripts that put spaces between words. */
const SPACED_LETTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}]/u;
const WORD_PART = anyOf(
  [
    /[\w{}@$#~/\\]/,
    SPACED_LETTER,
    /-(?!-?>)|\.(?=[\w./*])/,
    /(?<=\w)['’](?=[a-zA-Z])|(?<=\d):(?=\d\d)/,
    /(?<=[/.])\*+|\*(?=\.\w)/,
  ],
  'u',
);
const LEXEME = anyOf(
  [
    /`[^`]+`/,
    /https?:\/\/[^\s<>"')`]*[^\s<>"')`.,;:]/,
    /<[A-Za-z][\w.-]*>/,
    /\b(?:e\.g\.?|i\.e\.?|[ap]\.m\b|w\/o\b|w\/(?=\s)|and\/or\b)/,
    /-->|->|=>|<=|>=|!=/,
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/u,
    /\$?\d{1,3}(?:,\d{3})+(?:\.\d+)?/,
    new RegExp(`(?:${WORD_PART.source})+`, 'u'),
    /\p{L}+|\S/u,
  ],
  'gu',
);
const CODE_PIECE = /[^\s=,;"'`()[\]\\]+/g;
const LITERAL = anyOf([
  /^--?[A-Za-z]/, // flags
  /^[.~@$]?\.?\/\w|[\w}]\/$|[A-Za-z*]\.[A-Za-z]|:\/\/|[\\*]/, // paths, file names, globs, addresses
  /^[.@$][A-Za-z{]|^#\w|\{|^<\w/, // dotfiles, handles, variables, placeholders
  /\w_\w|^[a-z]{2,}[A-Z][a-z]|^[A-Z][a-z]*(?:-[A-Z][a-z]+){2}/, // identifiers, header names
  /^[A-Za-z]+\d|^[A-Z]+-\d|\d\.\d+\.[\dx]|\d{4}-\d\d|^[A-Z]{2,4}-[A-Z]{2}-/, // ids, versions, dates
]);
const SOURCE_FOLDER = /^(?:src|lib|docs|bin|etc|var|tmp|usr|origin|refs|packages|scripts|app|api|dist)\//;
const PART = /\b[Rr]e-\p{L}+|\d+(?:[.,:]\d+)*(?:st|nd|rd|th)?|[\p{L}\p{M}]+(?:['’]\p{L}+)?|[/~]/gu;
const MASKS = new Set(['<volatile>', '<redacted>']);

/** Splits a passage into literals, bare words and marks. */
export function scan(text: string, passage: Passage): Token[] {
  if (passage.block.form === 'code') return codePieces(text, passage);
  const tokens: Token[] = [];
  let quoted = false;
  for (const { 0: lexeme, index } of text.slice(passage.start, passage.end).matchAll(LEXEME)) {
    const start = passage.start + index;
    if (/^["“”]$/.test(lexeme)) quoted = !quoted;
    else if (lexeme.length > 2 && lexeme.startsWith('`')) {
      tokens.push(...codePieces(text, { start: start + 1, end: start + lexeme.length - 1 }));
    } else {
      // Between the cells of a table row, a bar works as a colon.
      for (const part of splitLexeme(
        lexeme === '|' && (passage.block.form === 'row' || passage.block.form === 'heading') ? ':' : lexeme,
        start,
      )) {
        part.quoted = quoted;
        tokens.push(part);
      }
    }
  }
  return tokens;
}

function splitLexeme(lexeme: string, start: number): Token[] {
  if (/^[A-Za-z][a-z]*$/.test(lexeme)) return [token('word', lexeme, start)];
  if (MASKS.has(lexeme)) return [token('glue', lexeme, start)];
  if (/^(?:e\.g|i\.e|[ap]\.m|w\/o?|and\/or)\.?$/i.test(lexeme)) return [token('word', lexeme, start)];
  if (!/[\p{L}\p{N}]/u.test(lexeme)) return /^[*_`']+$/.test(lexeme) ? [] : [token('mark', lexeme, start)];
  const emphasised = /^_{1,2}[^_]+$|^[^_]+_{1,2}$|^_[^_]+_$/.test(lexeme);
  // "T-48h" is a time, not a name.
  if (!emphasised && !/^T-\d+[a-z]+$/.test(lexeme) && (LITERAL.test(lexeme) || SOURCE_FOLDER.test(lexeme))) {
    // "apply_needed/ack_needed" lists two names; "src/a_b.ts" is one path.
    const alternatives = /^\w[\w-]*(?:\/[\w-]+)+$/.test(lexeme) && !SOURCE_FOLDER.test(lexeme);
    if (!alternatives) return [token('literal', lexeme, start)];
    return [...lexeme.matchAll(/[^/]+|\//g)].flatMap((part) => splitLexeme(part[0], start + part.index));
  }
  return [...lexeme.matchAll(PART)].map(({ 0: part, index }) =>
    token(/[/~]/.test(part) ? 'mark' : 'word', part, start + index),
  );
}

function codePieces(text: string, { start, end }: Range): Token[] {
  const code = { start, end };
  return [...text.slice(start, end).matchAll(CODE_PIECE)]
    .map(({ 0: piece, index }) => token('literal', piece.replace(/(?<=\w):$/, ''), start + index, code))
    .map((piece) =>
      /^\d[\d.e-]*$/.test(piece.text) && Number(piece.text) ? { ...piece, key: String(Number(piece.text)) } : piece,
    )
    .filter((piece) => !MASKS.has(piece.text) && !/^[$:{}]$/.test(piece.text));
}

/** Every token is made here with every field, because one object shape keeps long texts fast. */
function token(type: Token['type'], written: string, start: number, code?: Range): Token {
  const key = written
    .toLowerCase()
    .replace('’', "'")
    .replace(type === 'word' ? '-' : '', '');
  const text = type === 'literal' ? written : key;
  return {
    type,
    text,
    key,
    start,
    end: start + written.length,
    cue: undefined,
    quantity: undefined,
    code,
    quoted: false,
  };
}

function anyOf(patterns: RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), flags);
}
