import { type Line, paragraphsOf } from '../../../compare/lines.js';
import { overlapping } from '../../../compare/ranges.js';
import type { View } from '../../../compare/view.js';
import type { RequiredSubject } from '../../../model/contract.js';
import { labelOf } from '../../../model/contract.js';
import type { Range } from '../../../model/draft.js';
import { groupBy } from '../../../model/group.js';
import { VOLATILE_TEXT } from '../../../model/value.js';
import { escapeRegExp } from '../../../model/wording.js';
import { clauseEdits } from './clauses.js';
import { type Damage, editOf } from './damage.js';
import { digestEdits } from './digests.js';

const LIST_MARKER = /^(?:[-*+] |\d+[.)] |\|)/;
const WORD = /[\p{L}\p{N}]/u;
const LONGEST_PHRASE = 100;

/** The damage that a text or Markdown output can take. `instructions` are the merged ranges declared as such. */
export function* textDamage(view: View, instructions: Range[]): Generator<Damage> {
  const { text, hidden } = view;
  const sections = view.format.sections?.(view) ?? [];
  // Printing nothing fails under every contract, so it would tell nothing about this one.
  const leavesSomething = ({ start, end }: Range): boolean => start > text.search(/\S/) || end < text.trimEnd().length;
  const isStable = (range: Range): boolean => overlapping(hidden, range).length === 0;

  for (const { title, start, bodyStart, end } of sections) {
    const place = { path: labelOf({ section: title }), subjects: () => [{ section: title }] };
    const body = { start: bodyStart + 1, end };
    if (leavesSomething({ start, end })) yield { kind: 'remove-section', ...place, ...editOf(text, { start, end }) };
    const isBodyVolatile = overlapping(hidden, body).some((range) => range.start <= body.start);
    if (text.slice(body.start, end).trim() !== '' && !isBodyVolatile)
      yield { kind: 'empty-section', ...place, ...editOf(text, body) };
  }

  const headings = new Set(sections.map(({ start }) => start));
  const lines = paragraphsOf(view)
    .flat()
    .filter((line) => WORD.test(line.text.replaceAll(VOLATILE_TEXT, '')));
  const shapes = groupBy(lines, (line) => {
    if (headings.has(line.start)) return undefined;
    const marker = view.format.sections ? LIST_MARKER.exec(line.text)?.[0] : undefined;
    return marker ? `${line.heading}\n${patternOf(marker)}` : patternOf(line.text);
  });
  for (const [shape, alike] of shapes) {
    const { text: words, heading } = alike[0] as Line;
    const [, marker] = shape.split('\n');
    const path = marker
      ? `${labelOf(heading ? { section: heading } : '$')} ${LIST_MARKER.exec(words)?.[0].trim()} …`
      : shapeOf(words);
    for (const line of alike) {
      const range = { start: line.start, end: line.end + 1 };
      if (!leavesSomething(range)) continue;
      const subjects = (): RequiredSubject[] => {
        if (alike.length === 1) return subjectsOfLine(line);
        const patterns = new Set(alike.map((other) => patternOf(other.text)));
        return [{ pattern: wholeLine(patterns.size === 1 ? patternOf(words) : `${marker}.*`) }];
      };
      yield { kind: marker ? 'shorten-list' : 'remove-line', path, ...editOf(text, range), subjects };
    }
  }

  for (const edit of digestEdits(text).filter(isStable)) {
    const subject = { pattern: edit.pattern };
    const place = { path: labelOf(subject), subjects: () => [subject] };
    yield { kind: 'change-digest', ...place, ...editOf(text, edit, edit.replacement) };
  }

  const clauses = clauseEdits(text, (sentence) => overlapping(instructions, sentence).length > 0);
  for (const { kind, quote, sentence, replacement, ...range } of clauses) {
    if (!isStable(range) || !leavesSomething(range)) continue;
    const title = sections.findLast(({ start }) => start <= range.start)?.title;
    const subject = title ? { section: title } : '$';
    yield {
      kind,
      path: labelOf(subject),
      quote,
      sentence,
      ...editOf(text, range, replacement),
      subjects: () => [subject],
    };
  }

  const last = lines.at(-1);
  if (!last) return;
  for (const cut of [Math.floor(last.end / 2), Math.floor((last.start + last.end) / 2)]) {
    const range = { start: overlapping(hidden, { start: cut, end: cut + 1 })[0]?.start ?? cut, end: text.length };
    if (leavesSomething(range))
      yield { kind: 'truncate', path: '$', ...editOf(text, range), subjects: () => subjectsOfLine(last) };
  }
}

/** Lines that differ only in their numbers are copies. */
export function shapeOf(words: string): string {
  return `"${words.replace(/\d+/g, 'N')}"`;
}

/** Matches the words with any numbers and any spacing. */
function patternOf(words: string): string {
  return escapeRegExp(words).replace(/\d+/g, '\\d+').replaceAll(' ', '\\s+').replaceAll(VOLATILE_TEXT, '.*');
}

function wholeLine(pattern: string): string {
  return `^\\s*${pattern}`;
}

function subjectsOfLine({ text }: Line): RequiredSubject[] {
  const pattern = { pattern: wholeLine(patternOf(text)) };
  if (text.includes(VOLATILE_TEXT)) return [pattern];
  const ending = text.slice(text.indexOf(' ', text.length - LONGEST_PHRASE) + 1);
  return [{ text: text.length > LONGEST_PHRASE ? ending : text }, pattern];
}
