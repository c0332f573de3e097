import { encode } from '@toon-format/toon';
import { stringify } from 'yaml';
import type { WrittenContract } from '../../src/model/schemas/contract.js';
import type { Random } from './random.js';

type Row = Record<string, unknown>;

/** Prints the generated records in one structured format, with none of the product's own code. */
export interface Printer {
  format: WrittenContract['format'];
  /** `document` takes any value; `list` only a list of records; `flat` only one of scalars, with the same keys in each. */
  takes: 'document' | 'list' | 'flat';
  /** The path of the records, if it is not the usual one for what it takes. */
  list?: string;
  /** How a record's key is named, and what follows that name in the path of its value. */
  member?: (key: string) => [name: string, rest: string];
  /** It may choose any presentation. */
  print(value: unknown, random: Random): string;
}

const lines = (all: string[], end = '\n'): string => all.map((line) => line + end).join('');

function cellsOf(records: unknown): string[][] {
  const header = Object.keys((records as Row[])[0] ?? {});
  return [header, ...(records as Row[]).map((record) => header.map((key) => String(record[key])))];
}

function table(records: unknown, random: Random): string {
  const rows = cellsOf(records);
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  const gap = random.pick(['  ', '    ']);
  if (!random.oneIn(3)) return lines(padded.map((row) => row.join(gap).trimEnd()));
  const [header = '', ...body] = padded.map((row) => `| ${row.join(' | ')} |`);
  const border = `+${widths.map((width) => '-'.repeat(width + 2)).join('+')}+`;
  return lines([border, header, border, ...body, border]);
}

function inAttributes(records: unknown, random: Random): string {
  const [gap, quote, end] = [random.pick(['', '\n  ']), random.pick(['"', "'"]), random.pick(['/>', '></todo>'])];
  const attributes = (record: Row): string[] =>
    Object.entries(record).map(([key, value]) => ` ${key}=${quote}${value}${quote}`);
  return `<todos>${(records as Row[]).map((record) => `${gap}<todo${attributes(record).join('')}${end}`).join('')}</todos>\n`;
}

function inElements(records: unknown, random: Random): string {
  const gap = random.pick(['', '\n']);
  const elements = (record: Row): string[] =>
    Object.entries(record).map(([key, value]) => `<${key}>${value}</${key}>${gap}`);
  return `<todos>${(records as Row[]).map((record) => `<todo>${gap}${elements(record).join('')}</todo>`).join(gap)}</todos>\n`;
}

export const PRINTERS: Printer[] = [
  { format: 'json', takes: 'document', print: (value, random) => JSON.stringify(value, null, random.pick([0, 2])) },
  {
    format: 'jsonl',
    takes: 'list',
    print: (records) => lines((records as Row[]).map((record) => JSON.stringify(record))),
  },
  {
    format: 'yaml',
    takes: 'document',
    print: (value, random) =>
      stringify(value, { indent: random.pick([2, 4]), collectionStyle: random.pick(['any', 'flow'] as const) }),
  },
  {
    format: 'toon',
    takes: 'document',
    print: (value, random) => encode(value, { delimiter: random.pick([',', '|'] as const) }),
  },
  {
    format: 'csv',
    takes: 'flat',
    print(records, random) {
      const quote = random.pick(['', '"']);
      return lines(
        cellsOf(records).map((row) => row.map((cell) => quote + cell + quote).join()),
        random.pick(['\n', '\r\n']),
      );
    },
  },
  { format: 'tsv', takes: 'flat', print: (records) => lines(cellsOf(records).map((row) => row.join('\t'))) },
  { format: 'table', takes: 'flat', print: table },
  { format: 'xml', takes: 'flat', list: '$.todos.todo', member: (key) => [`@${key}`, ''], print: inAttributes },
  { format: 'xml', takes: 'flat', list: '$.todos.todo', member: (key) => [key, "[*]['#text']"], print: inElements },
];
