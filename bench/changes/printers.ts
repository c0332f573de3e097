import type { WrittenContract } from '../../src/model/schemas/contract.js';
import type { Random } from './random.js';

/** Prints the generated records in one structured format. */
export interface Printer {
  format: WrittenContract['format'];
  /** `document` takes any value; `list` only a list of records; `flat` only one of scalars, with the same keys in each. */
  takes: 'document' | 'list' | 'flat';
  /** It may choose any presentation. */
  print(value: unknown, random: Random): string;
}

export const PRINTERS: Printer[] = [
  { format: 'json', takes: 'document', print: (value, random) => JSON.stringify(value, null, random.pick([0, 2])) },
  {
    format: 'jsonl',
    takes: 'list',
    print: (records) => (records as unknown[]).map((record) => `${JSON.stringify(record)}\n`).join(''),
  },
];
