import type { Range } from '../../model/draft.js';
import { splitBlocks } from './blocks.js';
import { withoutMetadata } from './markup.js';
import type { Passage } from './model.js';

const SENTENCE_END = /`[^`\n]{1,400}`|[.!?]["')*_]{0,3}(?=\s)|[。！？]/g;
const ABBREVIATION = /(?:\b(?:e\.g|i\.e|vs|incl|approx|cf|dr|mr|mrs|ms|[ap]\.m)|\.\.)$/i;
const INLINE_STEP = /^\(?\d{1,2}[.)]\s+/;
/** Longer sentences are cut, so that work within a sentence is bounded. */
const LONGEST_SENTENCE = 900;
const MOST_WORDS = 150;

/** Splits Markdown or plain text into sentences, each tied to the heading or lead-in above it. */
export function splitPassages(source: string): Passage[] {
  const text = withoutMetadata(source);
  const passages: Passage[] = [];
  let heading: Passage | undefined;
  let leadIns: { passage: Passage; indent: number }[] = [];
  const lastStepAt = new Map<number, Passage>();

  for (const block of splitBlocks(text)) {
    const listed = block.form === 'bullet' || block.form === 'step';
    const depth = listed ? block.indent + 1 : 0;
    if (block.form !== 'code') leadIns = leadIns.filter(({ indent }) => indent < depth);
    if (block.form === 'heading' || block.section !== heading?.block.section) heading = undefined;
    if (block.form === 'heading' || (block.form === 'step' && /\b1[.:)]\s+$/.test(textBefore(text, block)))) {
      lastStepAt.delete(block.indent);
    }
    const leadIn = leadIns.at(-1)?.passage ?? heading;
    let last: Passage | undefined;
    for (const range of block.form === 'code' ? cut(text, block) : splitSentences(text, block)) {
      const number = block.form === 'code' ? null : INLINE_STEP.exec(text.slice(range.start, range.end));
      const passage: Passage = {
        start: range.start + (number?.[0].length ?? 0),
        end: range.end,
        block,
        leadIn,
        opensItem: listed && !last,
      };
      if (number || (block.form === 'step' && !last)) {
        passage.previousStep = lastStepAt.get(block.indent);
        lastStepAt.set(block.indent, passage);
      }
      passages.push(passage);
      last = passage;
    }
    if (block.form === 'heading') heading = last;
    else if (last && block.form !== 'code' && /:[*_]{0,2}$/.test(text.slice(last.start, last.end))) {
      leadIns.push({ passage: last, indent: depth });
    }
  }
  return passages;
}

function textBefore(text: string, { start }: Range): string {
  return text.slice(Math.max(0, start - 8), start);
}

function splitSentences(text: string, block: Range): Range[] {
  const content = text.slice(block.start, block.end);
  const sentences: Range[] = [];
  let from = 0;
  for (const { 0: mark, index } of content.matchAll(SENTENCE_END)) {
    // A quoted message may end the sentence that quotes it.
    const endsQuoted = /\w[.!?]`$/.test(mark) && /^\s+[A-Z][a-z]/.test(content.slice(index + mark.length).slice(0, 4));
    if ((mark.startsWith('`') && !endsQuoted) || ABBREVIATION.test(content.slice(Math.max(from, index - 8), index)))
      continue;
    if (index - from < 5 && /^\s*\d+$/.test(content.slice(from, index))) continue;
    sentences.push({ start: block.start + from, end: block.start + index + mark.length });
    from = index + mark.length;
  }
  sentences.push({ start: block.start + from, end: block.end });
  return sentences.flatMap((sentence) => cut(text, sentence));
}

/** Trims a range, and cuts it at the strongest break in reach when it is too long. */
function cut(text: string, range: Range): Range[] {
  const pieces: Range[] = [];
  let start = range.start;
  while (start < range.end) {
    let piece = text.slice(start, Math.min(range.end, start + LONGEST_SENTENCE));
    if (piece.length > 2 * MOST_WORDS) piece = piece.slice(0, [...piece.matchAll(/\w+/g)][MOST_WORDS]?.index);
    if (start + piece.length < range.end) {
      const at = ['; ', '\n', ', ', ' '].map((mark) => piece.lastIndexOf(mark)).find((i) => i > piece.length / 3);
      if (at) piece = piece.slice(0, at + 1);
    }
    const from = start + piece.length - piece.trimStart().length;
    if (piece.trim()) pieces.push({ start: from, end: from + piece.trim().length });
    start += piece.length;
  }
  return pieces;
}
