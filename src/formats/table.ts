import type { FormatOptions } from '../model/contract.js';
import { prebuilt } from '../model/prebuilt.js';
import { readBy, SyntaxFault } from './builder.js';
import type { Format } from './format.js';
import { linesOf } from './outline.js';
import { type Cell, hasFiguresUnderName, isLabel, RecordList, rowsOf } from './records.js';
import { alignedRows, cellOf, gridOf } from './table-columns.js';

const RULE = /^[-=+|:~ \t─-╿]*$/;
const BARS = [/[│┃║]/g, /(?<!\\)\|/g];
const ROW_COUNT = /^\((\d+) rows?\)$/;

export const table: Format = {
  name: 'table',
  extensions: ['table'],
  rank: 58,
  takes: ['header'],
  isStream: true,
  isUntyped: true,
  ...readBy('table', (text, top, options) => {
    const records = new RecordList(top, options);
    const { rows, isDrawn } = readTable(text, options);
    for (const cells of rows) records.add(cells);
    return { columns: records.columns, isLayoutGuessed: !isDrawn };
  }),
  detect(text) {
    if (text.trim().includes('\n\n') || !/\S {2}|^.*[\t|│┃║]|[-─]{3}/.test(text)) return undefined;
    try {
      const { rows, isDrawn } = readTable(text, {});
      return isSurelyTable(
        rows.map((cells) => cells.map((cell) => cell.text)),
        isDrawn,
      )
        ? {}
        : undefined;
    } catch (error) {
      if (error instanceof SyntaxFault) return undefined;
      throw error;
    }
  },
  print(value, options) {
    const rows = rowsOf(value, options);
    const widthOf = (text: string): number =>
      /^[ -~]*$/.test(text) ? text.length : prebuilt('string-width').default(text);
    const widths = (rows[0] ?? []).map((_, at) =>
      rows.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), 3),
    );
    // The rule under the header keeps the columns apart, whatever their cells hold.
    if (options.header !== false)
      rows.splice(
        1,
        0,
        widths.map((width) => '-'.repeat(width)),
      );
    const padded = (cell: string, at: number): string => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
    return rows.map((row) => `${row.map(padded).join('  ').trimEnd()}\n`).join('');
  },
};

function readTable(text: string, { header }: FormatOptions): { rows: Cell[][]; isDrawn: boolean } {
  const all = Array.from(linesOf(text), ({ start, end }) => {
    const line = text.slice(start, end).trimEnd();
    return { text: line, start, end: start + line.length };
  });
  const rules = all.filter(isRule);
  const lines = all.filter((line, at) => !isRule(line, at));
  // psql counts its rows below them.
  if (Number(ROW_COUNT.exec(lines.at(-1)?.text ?? '')?.[1]) === lines.length - 2) lines.pop();
  const [first] = lines;
  if (!first) return { rows: [], isDrawn: false };

  const isDrawn = rules.length > 0;
  const bar = BARS.find((pattern) => first.text.search(pattern) >= 0);
  if (bar) return { rows: lines.map((line) => betweenBars(line, first, bar)), isDrawn };
  if (first.text.includes('\t')) return { rows: lines.map((line) => betweenTabs(line, first)), isDrawn };
  return { rows: alignedRows(lines, header !== false, rules[0]?.text), isDrawn };
}

/** Below the header, `-` and `--` are what programs print for an empty cell. */
function isRule({ text }: Cell, at: number): boolean {
  if (!RULE.test(text)) return false;
  if (at === 1 && /[-=]{2}|-:?\s?\|/.test(text)) return true;
  return /[─━═]/.test(text) || (/[-=~]{3}/.test(text) && !/(^|[ |])--?($|[ |])/.test(text));
}

function cellsBetween(line: Cell, separators: number[]): Cell[] {
  return [-1, ...separators].map((at, index) => cellOf(line, at + 1, separators[index] ?? line.text.length));
}

function betweenTabs(line: Cell, first: Cell): Cell[] {
  const tabsIn = ({ text }: Cell, tabs: RegExp): number[] => Array.from(text.matchAll(tabs), ({ index }) => index);
  const count = tabsIn(first, /\t+/g).length;
  // Two tabs hold an empty cell between them, unless that makes the row too long.
  const single = tabsIn(line, /\t/g);
  const cells = cellsBetween(line, single.length > count ? tabsIn(line, /\t+/g) : single);
  while (cells.length <= count) cells.push({ text: '', start: line.end, end: line.end });
  return cells;
}

function betweenBars(line: Cell, first: Cell, bar: RegExp): Cell[] {
  const barsIn = (text: string): number[] => Array.from(text.matchAll(bar), ({ index }) => index);
  let bars = barsIn(line.text);
  for (const byCodePoint of bars.length > barsIn(first.text).length ? [false, true] : []) {
    // A cell holds a bar of its own. The borders are those that stand under the first line's.
    const borders = new Set(barsIn(gridOf(first.text, byCodePoint).shape));
    const { shape, offsets } = gridOf(line.text, byCodePoint);
    const aligned = barsIn(shape).filter((column) => borders.has(column));
    if (aligned.length === borders.size) bars = aligned.map((column) => offsets?.[column] ?? column);
  }
  const cells = cellsBetween(line, bars).map((cell) => ({ ...cell, text: cell.text.replaceAll('\\|', '|') }));
  const isFramed = /^\s*[|│┃║].*[|│┃║]$/.test(first.text);
  if (!isFramed) return cells;
  if (cells.length < 3 || cells[0]?.text || cells.at(-1)?.text)
    throw new SyntaxFault('a line stands outside the borders', line.start);
  return cells.slice(1, -1);
}

function isSurelyTable(rows: string[][], isDrawn: boolean): boolean {
  const [names = [], ...records] = rows;
  if (names.length < 2) return false;
  // A row with one cell is more likely a title, a total or a wrapped line.
  const isWhole = records.every((cells) => cells.filter(Boolean).length > 1);
  if (isDrawn) return isWhole || names.length === 2;
  if (!names.every(isLabel) || (!isWhole && names.length > 2)) return false;
  if (records.some((cells) => cells[0] === names[0])) return false;
  if (names.every((name) => name === name.toUpperCase())) return records.length > 0 || names.length > 2;
  if (!isWhole || names.some((name) => /[./]\w/.test(name) && /^\p{Ll}/u.test(name))) return false;
  return hasFiguresUnderName(rows) && (records.length > 1 || names.length > 2);
}
