import { CUE_OF } from '../english/cues.js';
import { isVerb } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import { GLUE } from '../english/words.js';
import type { Passage, Range } from './model.js';

interface Block extends Range {
  form: Passage['form'];
  indent: number;
}

const FENCE = /^(`{3,}|~{3,})\s*([\w-]*)[^`]*$/;
const PROSE_FENCES = new Set(['text', 'txt', 'markdown', 'md', 'prompt', 'plaintext']);
const MARKERS: [Passage['form'], RegExp][] = [
  ['heading', /^#{1,6}\s+/],
  ['step', /^(?:\(?\d{1,3}[.)]|step \d{1,3}[.:)])\s+/i],
  ['bullet', /^(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\[[ xX]\]\s+|[a-z]\)\s+)/],
  ['row', /^\|\s*/],
];
const LABEL = /^[*_]{0,2}[\p{L}][\p{L}\d_' -]{0,24}[*_]{0,2}:/u;
const SENTENCE_END = /`[^`\n]{1,400}`|[.!?]["')*_]{0,3}(?=\s)|[。！？]/g;
const ABBREVIATION = /(?:\b(?:e\.g|i\.e|vs|incl|approx|cf|dr|mr|mrs|ms|[ap]\.m)|\.\.)$/i;
const INLINE_STEP = /^\(?\d{1,2}[.)]\s+/;
/** Longer sentences are cut, so that work within a sentence is bounded. */
const LONGEST_SENTENCE = 900;
const MOST_WORDS = 150;

/** Splits Markdown or plain text into sentences, each tied to the heading or lead-in above it. */
export function splitPassages(text: string): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage | undefined;
  let leadIns: { passage: Passage; indent: number }[] = [];
  const lastStepAt = new Map<number, Passage>();

  for (const block of splitBlocks(text)) {
    const listed = block.form === 'bullet' || block.form === 'step';
    const depth = listed ? block.indent + 1 : 0;
    if (block.form !== 'code') leadIns = leadIns.filter(({ indent }) => indent < depth);
    if (block.form === 'heading') heading = undefined;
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
        form: block.form,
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

function splitBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const fences: { marker: string; language: string }[] = [];
  let open: Block | undefined;
  let offset = 0;

  for (const line of text.split('\n')) {
    const indent = /^(?:\s|>(?= ))*/.exec(line.slice(0, 200))?.[0].length ?? 0;
    const content = line.slice(indent).trimEnd();
    const start = offset + indent;
    const end = start + content.length;
    offset += line.length + 1;

    const lastBlock = blocks.at(-1);
    if (lastBlock?.form === 'row' && /^\|[\s:|-]+$/.test(content)) lastBlock.form = 'heading';
    const fence = content.length < 200 ? FENCE.exec(content) : null;
    if (fence) {
      const [, marker = '', language = ''] = fence;
      if (!language && marker.startsWith(fences.at(-1)?.marker ?? ' ')) fences.pop();
      else fences.push({ marker, language: language.toLowerCase() });
    }
    if (fence || !/[\p{L}\p{N}]/u.test(content)) {
      open = undefined;
    } else if (isCode(content, fences.at(-1)?.language)) {
      const comment = /(?:^|\s)(?:#|\/\/) /.exec(content);
      const codeEnd = comment ? start + comment.index : end;
      if (lastBlock?.form === 'code' && text.charAt(lastBlock.end - 1) === '\\') lastBlock.end = codeEnd;
      else blocks.push({ start, end: codeEnd, form: 'code', indent });
      if (comment) blocks.push({ start: start + comment.index + comment[0].length, end, form: 'prose', indent });
      open = undefined;
    } else {
      const [form, marker] = MARKERS.find(([, pattern]) => pattern.test(content)) ?? ['prose'];
      if (open && !marker && wraps(text.slice(Math.max(open.start, open.end - 60), open.end), content)) {
        open.end = end;
      } else {
        open = { start: start + (marker?.exec(content)?.[0].length ?? 0), end, form, indent };
        blocks.push(open);
        if (form === 'heading') open = undefined;
      }
    }
  }
  return blocks;
}

function isCode(line: string, fenceLanguage: string | undefined): boolean {
  if (line.startsWith('$ ')) return true;
  if (fenceLanguage === undefined || PROSE_FENCES.has(fenceLanguage)) return false;
  return fenceLanguage !== '' || !/^(?:[-*] |\d+\. |[A-Z][a-z']* |[A-Z]+ [a-z])|[a-z][.!?]$/.test(line);
}

/** Whether a line goes on from the one above, as in hard-wrapped prose, or stands alone, as in terse notes. */
function wraps(above: string, line: string): boolean {
  if (/(?:,|\b(?:the|a|an|and|or|of|to|in|for|with|not|never|only|if|before|after))$/i.test(above)) return true;
  if (LABEL.test(line) && (/^\P{Ll}/u.test(line) || above.length < 60)) return false;
  if (opensWithName(line) && /\w \S+ \S*[a-z]$/.test(above)) return true;
  if (above.endsWith(':') || /^[A-Z][a-z]/.test(line)) return above.length >= 60 && !above.endsWith(':');
  return !(above.length < 60 && /->|→|=>/.test(line));
}

/** A capital letter that a name explains, as no command and no function word would. */
function opensWithName(line: string): boolean {
  const word = /^[A-Z][A-Za-z]+/.exec(line)?.[0].toLowerCase();
  return (
    word !== undefined &&
    /[.,]/.test(line) &&
    !GLUE.has(word) &&
    !CUE_OF.has(word) &&
    !isVerb(stem(word)) &&
    !word.endsWith('s')
  );
}

function splitSentences(text: string, block: Range): Range[] {
  const content = text.slice(block.start, block.end);
  const sentences: Range[] = [];
  let from = 0;
  for (const { 0: mark, index } of content.matchAll(SENTENCE_END)) {
    if (mark.startsWith('`') || ABBREVIATION.test(content.slice(Math.max(from, index - 8), index))) continue;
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
