// Finds the columns of a table that has only spaces between them.

import type { Range } from '../model/draft.js';
import { prebuilt } from '../model/prebuilt.js';
import { SyntaxFault } from './builder.js';
import { runsOf } from './outline.js';
import type { Cell } from './records.js';

/** A line as a terminal shows it. */
interface Grid {
  /** One character for each column of the screen. */
  shape: string;
  /** Where each column starts in the line, unless that is the column's own number. */
  offsets?: number[];
}

const widths = new Map<string, number>();
let graphemes: Intl.Segmenter | undefined;

/** Some programs pad by the width on the screen, others by the number of code points. */
export function gridOf(line: string, byCodePoint = false): Grid {
  if (/^[ -~]*$/.test(line)) return { shape: line };
  graphemes ??= new Intl.Segmenter();
  const offsets: number[] = [];
  let shape = '';
  for (const { segment, index } of graphemes.segment(line)) {
    if (!widths.has(segment)) widths.set(segment, prebuilt('string-width').default(segment));
    const width = byCodePoint ? [...segment].length : (widths.get(segment) as number);
    shape += segment.length === 1 && width === 1 ? segment : 'x'.repeat(width);
    for (let column = 0; column < width; column++) offsets.push(index);
  }
  return { shape, offsets };
}

export function cellOf(line: Cell, from: number, to: number): Cell {
  const padded = line.text.slice(from, to);
  const text = padded.trim();
  const start = Math.min(line.end, line.start + from + (text ? padded.indexOf(text) : 0));
  return { text, start, end: start + text.length };
}

/** `rule` is the line of dashes under the header, if there is one. */
export function alignedRows(lines: Cell[], hasHeader: boolean, rule = ''): Cell[][] {
  const isRuled = /\S +\S/.test(rule);
  const squeezed = squeezedRows(lines, hasHeader);
  const hasWordCells = (cells: Cell[]): boolean =>
    cells.length === runsOf(rule, /\S+/g).length && cells.every(({ text }) => !text.includes(' '));
  if (squeezed && (!isRuled || squeezed.every(hasWordCells))) return squeezed;
  const layouts = [false, true].map((byCodePoint) => lines.map(({ text }) => gridOf(text, byCodePoint)));
  // The rule is as wide as the table, measured as the program measured it.
  const overhang = (grids: Grid[]): number => grids.filter(({ shape }) => shape.length > rule.length).length;
  for (const grids of isRuled ? layouts.sort((a, b) => overhang(a) - overhang(b)) : layouts) {
    const shapes = grids.map(({ shape }) => shape);
    const starts = isRuled ? startsByRule(shapes, rule) : startsByGutters(shapes, hasHeader);
    if (!starts) continue;
    return lines.map((line, row) => {
      const { offsets } = grids[row] as Grid;
      const offsetOf = (column = Number.POSITIVE_INFINITY): number =>
        Math.min(line.text.length, offsets ? (offsets[column] ?? line.text.length) : column);
      return starts.map((start, at) => cellOf(line, at === 0 ? 0 : offsetOf(start), offsetOf(starts[at + 1])));
    });
  }
  return unalignedRows(lines);
}

function startsByRule(shapes: string[], rule: string): number[] | undefined {
  const starts = runsOf(rule, /\S+/g).map(({ start }) => start);
  const cutsWord = (shape: string): boolean => starts.some((start) => start > 0 && (shape[start - 1] ?? ' ') !== ' ');
  return shapes.some(cutsWord) ? undefined : starts;
}

/** A gutter is blank in every line. Nothing is returned if a cell crosses the gap between two names. */
function startsByGutters(shapes: string[], hasHeader: boolean): number[] | undefined {
  const used = Buffer.alloc(
    shapes.reduce((most, { length }) => Math.max(most, length), 0),
    ' ',
  );
  for (const shape of shapes) for (let at = 0; at < shape.length; at++) if (shape[at] !== ' ') used[at] = 120;
  const blocks = runsOf(used.toString(), /x+/g);
  const [header = '', ...rows] = shapes;
  const holds = (shape: string, { start, end }: Range): boolean => shape.slice(start, end).trim() !== '';
  const gutterBefore = (at: number): number =>
    (blocks[at]?.start ?? Number.POSITIVE_INFINITY) - (blocks[at - 1]?.end ?? 0);
  if (!hasHeader) {
    const isColumn = (block: Range, at: number): boolean =>
      at === 0 || gutterBefore(at) > 1 || shapes.every((shape) => holds(shape, block));
    return blocks.filter(isColumn).map(({ start }) => start);
  }

  // A block without a name is part of the cells beside it: it joins the nearer block.
  const columns: Range[] = [];
  let pending: number | undefined;
  for (const [at, block] of blocks.entries()) {
    const last = columns.at(-1);
    if (holds(header, block) || (at === 0 && gutterBefore(1) > 1)) {
      columns.push({ start: pending ?? block.start, end: block.end });
      pending = undefined;
    } else if (
      last &&
      pending === undefined &&
      !(holds(header, blocks[at + 1] ?? block) && gutterBefore(at + 1) < gutterBefore(at))
    )
      last.end = block.end;
    else pending ??= block.start;
  }

  // One space between two words of the header parts two names only in a table that is set that tightly.
  const isNarrow = (at: number): boolean =>
    at > 0 && (columns[at] as Range).start - (columns[at - 1] as Range).end === 1;
  const joinsWords = (at: number): boolean =>
    isNarrow(at) && /^\S \S$/.test(header.slice((columns[at] as Range).start - 2, (columns[at] as Range).start + 1));
  const isFlushLeft = ({ start }: Range): boolean => shapes.every((shape) => shape[start] !== ' ');
  const isTight = columns.some((_, at) => isNarrow(at) && !(joinsWords(at) && isFlushLeft(columns[at - 1] as Range)));
  const starts = columns
    .filter((column, at) => !joinsWords(at) || (isTight && rows.some((row) => holds(row, column))))
    .map(({ start }) => start);
  const names = starts.map((start, at) => header.slice(start, starts[at + 1]).trim());
  // Two tight columns run into one when a wide cell fills the space between them.
  const isTwoColumns = (name: string, at: number): boolean =>
    isTight &&
    rows.length > 0 &&
    at + 1 < names.length &&
    name.split(' ').length === 2 &&
    rows.every((row) => /^ *\S+ +\S+ *$/.test(row.slice(starts[at], starts[at + 1]))) &&
    rows.some((row) => /\S {2,}\S/.test(row.slice(starts[at], starts[at + 1])));
  return names.some((name, at) => name.includes('  ') || isTwoColumns(name, at)) ? undefined : starts;
}

/** A cell that is too wide pushes the rest of its row along. Then the cells can still be counted, if none is empty. */
function unalignedRows(lines: Cell[]): Cell[][] {
  const split = (pattern: RegExp): Range[][] => lines.map(({ text }) => runsOf(text, pattern));
  const phrases = split(/\S+( \S+)*/g);
  const count = phrases[0]?.length ?? 0;
  if (phrases.every(({ length }) => length === count)) return cellsOf(lines, phrases, count);
  const words = split(/\S+/g);
  const names = words[0]?.length ?? 0;
  // As in `ps`, whose names are single words and whose last column alone holds spaces.
  if (names > count && words.every(({ length }) => length >= names)) return cellsOf(lines, words, names);
  const mixed = phrases.map((cells, row) => (cells.length === count ? cells : (words[row] as Range[])));
  if (mixed.every(({ length }) => length === count)) return cellsOf(lines, mixed, count);
  const odd = lines.findLast((_, row) => mixed[row]?.length !== count);
  throw new SyntaxFault('a row does not line up with the header', odd?.start);
}

/** Without any padding each word is a cell. The last column takes what is over, in its name or in its cells. */
function squeezedRows(lines: Cell[], hasHeader: boolean): Cell[][] | undefined {
  if (lines.some(({ text }) => /\S {2}/.test(text))) return undefined;
  const words = lines.map(({ text }) => runsOf(text, /\S+/g));
  const [first = 0, ...rest] = words.map(({ length }) => length);
  const count = rest.reduce((fewest, length) => Math.min(fewest, length), first);
  // If only some rows are short, there is no telling which of their cells is missing.
  const isRegular = !hasHeader || count === first || rest.every((length) => length === count);
  return isRegular ? cellsOf(lines, words, count) : undefined;
}

function cellsOf(lines: Cell[], rows: Range[][], count: number): Cell[][] {
  return lines.map((line, row) =>
    (rows[row] as Range[])
      .slice(0, count)
      .map(({ start, end }, at) => cellOf(line, start, at + 1 < count ? end : line.text.length)),
  );
}
