import type { Random } from '../changes/random.js';

/** One entry of the made-up program's output. Each has something under every kind of promise. */
export interface Entry {
  name: string;
  sha: string;
  owner?: string | number;
  since: string;
  tags: string[];
  modes: string[];
  /** The words of its instruction that may go, each a duty of its own. */
  duties: string[];
}

/** What one case prints: stdout, stderr and a file. */
export interface Printed {
  entries: Entry[];
  releases: string[];
  /** Named in stderr. */
  paths: string[];
  /** The file's, in their order. */
  columns: string[];
  notes: string[];
}

export const newEntry = (random: Random): Entry => ({
  name: random.name(),
  sha: random.digest(),
  owner: random.name(),
  since: `2024-0${1 + random.below(9)}-1${random.below(9)}T10:00:00Z`,
  tags: random.times(3, 4, () => random.name()),
  modes: random.times(4, 5, () => random.name()),
  duties: ['Never delete the', 'Always back up the', 'Do not rename the'].map(
    (start) => `${start} ${random.name()} folder.`,
  ),
});

export const newPrinted = (random: Random): Printed => ({
  entries: random.times(6, 7, () => newEntry(random)),
  releases: random.times(8, 9, () => random.name()),
  paths: random.times(5, 6, () => `src/${random.name()}.ts`),
  columns: ['id', ...random.times(7, 8, () => random.name())],
  notes: [],
});

/** Prints the files that `printedFiles` leaves under out/ for a contract and its workload. */
export const PROGRAM =
  'at="$(dirname "$0")/out/$1.$(cat id)"; cat "$at.json"; cat "$at.txt" >&2; cp "$at.csv" report.csv';

export function printedFiles({ entries, releases, paths, columns, notes }: Printed): Record<string, string> {
  const tools = entries.map(({ modes, duties, ...rest }) => ({
    ...rest,
    description: ['A tool of the set.', ...duties].join('\n\n'),
    inputSchema: { type: 'object', properties: { mode: { enum: modes } } },
  }));
  const rows = [columns, ...['a', 'b'].map((row) => columns.map((column) => `${row}-${column}`))];
  return {
    json: JSON.stringify({ tools, releases, notes }),
    txt: `Checked ${paths.join(' and ')} today.\n`,
    csv: rows.map((cells) => `${cells.join()}\n`).join(''),
  };
}

export const contractFor = (id: string) => ({
  cli: ['sh', '{repo}/tool.sh'],
  args: [id],
  format: 'json',
  require: ['$..*'],
  digests: ['$.tools[*].sha'],
  forms: ['$.tools[*].since'],
  ordered: ['$.releases'],
  inputSchemas: ['$.tools[*].inputSchema'],
  instructions: ['$.tools[*].description'],
  budget: { growth: 'off' },
  stderr: { facts: ['$'], budget: { growth: 'off' } },
  files: { 'report.csv': { require: ['$..*'], budget: { growth: 'off' } } },
});

/**
 * Each loses one thing that the base printed, and something else the next time. `turn` counts the earlier times in
 * this case. The kinds keep to entries of their own, so that none undoes what another declared.
 */
export const LOSSES: Record<string, (printed: Printed, turn: number, random: Random) => unknown> = {
  'an entry': ({ entries }) => entries.splice(3, 1),
  'a required key': ({ entries }, turn) => delete entryAt(entries, turn).owner,
  'a digest': ({ entries }, turn, random) => Object.assign(entryAt(entries, turn % 2), { sha: random.digest() }),
  'a form': ({ entries }, turn) => Object.assign(entryAt(entries, turn), { since: '3 days ago' }),
  'a tag': ({ entries }, turn) => entryAt(entries, turn >> 1).tags.shift(),
  'an enum value': ({ entries }, turn) => entryAt(entries, turn >> 1).modes.shift(),
  'a duty': ({ entries }, turn) => entryAt(entries, turn >> 1).duties.shift(),
  'the order': ({ releases }, turn) => swap(releases, turn * 2),
  'a fact in stderr': ({ paths }) => paths.shift(),
  "a column's place in a file": ({ columns }, turn) => swap(columns, 1 + turn * 2),
};

const entryAt = (entries: Entry[], index: number): Entry => entries[index] as Entry;
const swap = (list: string[], at: number): unknown => list.splice(at, 2, ...list.slice(at, at + 2).reverse());

/** No promise is about these. They add at the end, where no loss falls. */
export const ADDITIONS: Record<string, (printed: Printed, random: Random) => unknown> = {
  'an entry': ({ entries }, random) => entries.push(newEntry(random)),
  'a note': ({ notes }, random) => notes.push(random.words(3)),
  'an enum value': ({ entries }, random) => entryAt(entries, 2).modes.push(random.name()),
  'a release': ({ releases }, random) => releases.push(random.name()),
  'a column': ({ columns }, random) => columns.push(random.name()),
};
