import { mergeRanges, overlapping } from '../compare/ranges.js';
import { linesOf, type Part, runsOf } from '../formats/outline.js';
import type { Range } from '../model/draft.js';
import { type Repetition, Repetitions } from './cuts.js';
import type { Protection } from './protection.js';
import { textPathOf } from './size-tree.js';

const LEAST_REPEATED_LENGTH = 24;

/** Padding between words or at the end of a line, and blank lines after the first. Indentation means something. */
const PADDING = /(?<=\S[ \t])[ \t]+|(?<=\S)[ \t]+(?=\r?\n)|(?<=\n\r?\n)(?:\r?\n)+/g;

const FENCED = /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))/gm;

/** The padding and the repeated lines of a text. Fenced code is left as it is. */
export function textRepeats(text: string, root: Part, protection: Protection): Repetition[] {
  const fenced = mergeRanges(runsOf(text, FENCED));
  const isProse = (range: Range): boolean => overlapping(fenced, range).length === 0;
  const found = new Repetitions();
  for (const range of runsOf(text, PADDING).filter(isProse))
    found.add({ kind: 'whitespace', path: '$' }, { ...range, replacement: '' });

  const lines = [...linesOf(text)]
    .filter(isProse)
    .map((range) => ({ range, words: text.slice(range.start, range.end).trim(), by: protection.ofRange(range) }))
    .filter(({ words }) => words.length >= LEAST_REPEATED_LENGTH && /^(?!#+ ).*\p{L}/u.test(words));
  const originals = new Map<string, Range>();
  for (const { range, words, by } of lines.toSorted((a, b) => Number(!a.by) - Number(!b.by))) {
    const original = originals.get(words);
    if (!original) originals.set(words, range);
    else {
      const [path, of] = [range, original].map((line) => textPathOf(partAround(root, line))) as [string, string];
      found.add({ kind: 'repeated-string', path, of, protectedBy: by }, { ...range, replacement: '' });
    }
  }
  return found.longestFirst();
}

function partAround(part: Part, { start }: Range): Part {
  const [child] = overlapping(part.children, { start, end: start + 1 }) as Part[];
  return child ? partAround(child, { start, end: start }) : part;
}
