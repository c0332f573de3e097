// What the formats of rows and columns share.
import type { FormatOptions } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { childOf, childrenOf, textOf, type Value } from '../model/value.js';
import { counted } from '../model/wording.js';
import { type Builder, SyntaxFault } from './builder.js';

export interface Cell extends Range {
  text: string;
}

/** Makes a list of records from rows of cells. */
export class RecordList {
  columns: string[] = [];
  private readonly list: Builder;

  constructor(
    top: Builder,
    private readonly options: FormatOptions,
  ) {
    this.list = top.add(undefined, [], 0);
  }

  add(cells: readonly Cell[]): void {
    const hasHeader = this.options.header !== false;
    const start = cells[0]?.start ?? 0;
    if (this.columns.length === 0) {
      this.columns = distinctNames(cells.map(({ text }) => (hasHeader ? text : '')));
      if (hasHeader) return;
    }
    if (cells.length !== this.columns.length) {
      const first = hasHeader ? 'the header' : 'the first row';
      throw new SyntaxFault(
        `a row has ${counted(cells.length, 'cell')}, but ${first} has ${this.columns.length}`,
        start,
      );
    }
    const record = this.list.add(undefined, {}, start);
    for (const [index, cell] of cells.entries())
      record.add(this.columns[index], cell.text, cell.start, cell.start, cell.end);
  }
}

/** A column without a name is called by its position, and a repeated name is numbered. */
function distinctNames(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((written, index) => {
    const name = written || String(index + 1);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

/** The rows that print a list of records. */
export function rowsOf(value: Value, { header, columns = [] }: FormatOptions & { columns?: string[] }): string[][] {
  const records = childrenOf(value).map(([, record]) => record);
  const present = new Set<string>();
  for (const record of records) for (const [name] of childrenOf(record)) present.add(String(name));
  const names = [...new Set([...columns.filter((name) => present.has(name)), ...present])];
  const rows = records.map((record) => names.map((name) => textOf(childOf(record, name) ?? null)));
  return header === false ? rows : [names, ...rows];
}

/** A column's name is a few words, and no number, date, address or sentence. */
export function isLabel(text: string): boolean {
  return (
    /^[%#_]?(\d*-?\p{L}[\p{L}\p{N}_%#/().:+-]*( [\p{L}\p{N}(%#][\p{L}\p{N}_%/().-]*){0,3})?$/u.test(text) &&
    /[^.:]$/.test(text)
  );
}

/** Whether a column holds only numbers or dates under a name that is none: the mark of a header. */
export function hasFiguresUnderName([header = [], ...rows]: string[][]): boolean {
  const isFigure = (text = ''): boolean => /^[-+$]?\d/.test(text);
  return rows.length > 0 && header.some((name, at) => !isFigure(name) && rows.every((row) => isFigure(row[at])));
}
