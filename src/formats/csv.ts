import type { FormatOptions } from '../model/contract.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { prebuilt } from '../model/prebuilt.js';
import { textOf } from '../model/value.js';
import { countOccurrences } from '../model/wording.js';
import { editScalars, readBy, SyntaxFault } from './builder.js';
import type { Format } from './format.js';
import { type Cell, hasFiguresUnderName, isLabel, RecordList, rowsOf } from './records.js';

const FAULTS: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: 'a quoted cell is not closed',
  CSV_INVALID_CLOSING_QUOTE: 'text follows the closing quote of a cell',
  INVALID_OPENING_QUOTE: 'a cell holds a quotation mark, but is not quoted',
};
const SAMPLED_ROWS = 200;

export const csv: Format = {
  name: 'csv',
  extensions: ['csv'],
  rank: 55,
  isAlternative: true,
  ...delimited('CSV', [',', ';', '|'], true),
};

/** Rows of cells between delimiters. The first of `delimiters` is the default, and `init` tries the others. */
export function delimited(title: string, delimiters: [string, ...string[]], hasQuotes: boolean) {
  const [usual] = delimiters;
  const quoted = (text: string, delimiter: string): string =>
    hasQuotes && (/["\n\r]/.test(text) || text.includes(delimiter)) ? `"${text.replaceAll('"', '""')}"` : text;

  function readRows(text: string, delimiter: string, onRow: (cells: Cell[]) => void, most?: number): void {
    if (countOccurrences(text, delimiter) > LIMITS.jsonValues)
      throw tooMany(`The ${title} holds`, LIMITS.jsonValues, 'values');
    let position = 0;
    const onRecord = (texts: string[]): null => {
      while (text[position] === '\n') position++;
      const cells = texts.map((cell) => {
        const start = position;
        const end = start + cell.length + (hasQuotes && text[start] === '"' ? 2 + countOccurrences(cell, '"') : 0);
        position = end + delimiter.length;
        return { text: cell, start, end };
      });
      position -= delimiter.length - 1;
      onRow(cells);
      return null;
    };
    const settings = { delimiter, quote: hasQuotes && '"', record_delimiter: '\n', skip_empty_lines: true };
    try {
      prebuilt('csv-parse/sync').parse(text, { ...settings, relax_column_count: true, to: most, on_record: onRecord });
    } catch (error) {
      const reason = FAULTS[(error as { code?: string }).code ?? ''];
      throw reason ? new SyntaxFault(reason, position) : error;
    }
  }

  function optionsFor(text: string, delimiter: string): FormatOptions | undefined {
    if (!text.slice(0, text.indexOf('\n')).includes(delimiter) || text.trim().includes('\n\n')) return undefined;
    const rows: string[][] = [];
    try {
      readRows(text, delimiter, (cells) => rows.push(cells.map((cell) => cell.text)), SAMPLED_ROWS);
    } catch {
      return undefined;
    }
    const [first = [], ...rest] = rows;
    // Prose has a space after its commas, and an aligned table pads its cells.
    const isPadded = first.some((_, at) => rows.filter((row) => /^ | $/.test(row[at] ?? '')).length * 2 >= rows.length);
    if (rest.length === 0 || isPadded || rows.every(([cell]) => cell === '')) return undefined;
    const options = delimiter === usual ? {} : { delimiter };
    const isNamed = first.every((name, at) => isLabel(name) && rest.every((row) => row[at] !== name));
    if (isNamed && (hasFiguresUnderName(rows) || looksLikeNames(first))) return options;
    return delimiter === '\t' || (first.length > 2 && hasFiguresUnderName([first.map(() => ''), ...rows]))
      ? { ...options, header: false }
      : undefined;
  }

  return {
    ...readBy(title, (text, top, options) => {
      const records = new RecordList(top, options);
      readRows(text, options.delimiter ?? usual, (cells) => records.add(cells));
      return { columns: records.columns };
    }),
    takes: ['header', 'delimiter'],
    isStream: true,
    isUntyped: true,
    detect: (text) => delimiters.map((delimiter) => optionsFor(text, delimiter)).find(Boolean),
    print(value, options) {
      const { delimiter = usual } = options;
      const line = (row: string[]): string => row.map((cell) => quoted(cell, delimiter)).join(delimiter);
      return rowsOf(value, options)
        .map((row) => `${line(row) || (hasQuotes && row.length > 0 ? '""' : '')}\n`)
        .join('');
    },
    edit: editScalars((value) =>
      hasQuotes && /[^\w<> .-]|^$/.test(textOf(value)) ? quoted(textOf(value), '') : textOf(value),
    ),
  } satisfies Partial<Format>;
}

/** Words alone could as well be a first row, unless one is a common name for a column or all are capitals. */
function looksLikeNames(cells: string[]): boolean {
  const common = /(^|[ _-])(id|name|key|type|status|state|title|path|file|value|version|date|url|description)$/i;
  return cells.some((cell) => common.test(cell)) || cells.every((cell) => cell === cell.toUpperCase());
}
