import { childOf, textOf, type Value } from '../model/value.js';

/** Records and the names of their members, from left to right. */
export interface TableValue {
  rows: Value[];
  columns: string[];
}

const SAMPLED_ROWS = 1000;
/** How far from its old position a column is looked for. */
const FARTHEST_MOVE = 50;
const ENOUGH_SHARED = 0.5;

/** For each column of `table`, the name of the column of `model` that it continues, judged by content alone. */
export function matchColumns(table: TableValue, model: TableValue): (string | undefined)[] {
  const [own, old] = [cellCounts(table), cellCounts(model)];
  const fewestRows = Math.max(1, Math.min(table.rows.length, model.rows.length, SAMPLED_ROWS));
  const options = old.flatMap((cells, from) => {
    const first = Math.max(0, from - FARTHEST_MOVE);
    return own
      .slice(first, from + FARTHEST_MOVE + 1)
      .map((others, at) => ({ from, to: first + at, shared: sharedCount(cells, others) / fewestRows }))
      .filter(({ shared }) => shared >= ENOUGH_SHARED);
  });
  options.sort((a, b) => b.shared - a.shared || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));

  const names: (string | undefined)[] = table.columns.map(() => undefined);
  const positions = new Map<number, number>();
  const pair = (from: number, to: number): void => {
    if (positions.has(from) || to >= names.length || names[to] !== undefined) return;
    positions.set(from, to);
    names[to] = model.columns[from];
  };
  for (const { from, to } of options) pair(from, to);
  // A column whose cells all changed still follows its neighbour.
  for (const from of old.keys()) pair(from, (positions.get(from - 1) ?? from - 1) + 1);
  return names;
}

/** The rows of `table` under `names`, which are the same words as its own names but grouped in another way. */
export function regrouped({ rows, columns }: TableValue, names: string[]): Value[] {
  const groups: { own: string[]; wanted: string[] }[] = [];
  const [own, wanted] = [columns.toReversed(), names.toReversed()];
  while (own.length > 0) {
    const group = { own: own.splice(-1), wanted: wanted.splice(-1) };
    for (let excess = 1; excess !== 0; ) {
      excess = group.own.join(' ').length - group.wanted.join(' ').length;
      if (excess < 0) group.own.push(own.pop() as string);
      if (excess > 0) group.wanted.push(wanted.pop() as string);
    }
    groups.push(group);
  }
  const cellsOf = (row: Value, group: (typeof groups)[number]): [string, string][] => {
    let rest = group.own
      .map((name) => textOf(childOf(row, name) ?? null))
      .join(' ')
      .trim();
    return group.wanted.map((name, at) => {
      const cell = at + 1 < group.wanted.length ? (rest.split(' ', 1)[0] as string) : rest;
      rest = rest.slice(cell.length).trimStart();
      return [name, cell];
    });
  };
  return rows.map((row) => Object.fromEntries(groups.flatMap((group) => cellsOf(row, group))));
}

function cellCounts({ rows, columns }: TableValue): Map<string, number>[] {
  const sample = rows.slice(0, SAMPLED_ROWS);
  return columns.map((name) => {
    const counts = new Map<string, number>();
    for (const row of sample) {
      const text = textOf(childOf(row, name) ?? null);
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    return counts;
  });
}

function sharedCount(left: Map<string, number>, right: Map<string, number>): number {
  let shared = 0;
  for (const [text, count] of left) shared += Math.min(count, right.get(text) ?? 0);
  return shared;
}
