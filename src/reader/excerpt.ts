import { diffArrays } from 'diff';
import { collapseWhitespace } from '../model/wording.js';
import { withMargin } from './material.js';

/** A longer line is compared sentence by sentence. */
const LONGEST_LINE = 400;
/** Unchanged characters to show on each side of a change. */
const CONTEXT_LENGTH = 700;
/** Past this many changed lines, comparing takes too long, and both texts are shown whole. */
const MOST_EDITS = 2000;
const MOST_REPEATS = 3;

const HEADING = /^\s*(#{1,6})\s/;

interface ExcerptRow {
  side: 'old' | 'new' | 'both';
  text: string;
}

/** The changed lines of a text, with their neighbours, their headings, and the lines that may say the same elsewhere. */
export function excerptOf(before: string, after: string): string {
  const rows = rowsOf(before, after);
  const changed = rows.flatMap(({ side }, index) => (side === 'both' ? [] : index));
  const near = [...changed, ...changed.flatMap((index) => neighboursOf(rows, index)), ...repeatsIn(rows)];
  const shown = withHeadings(rows, new Set(near));
  return rows
    .flatMap(({ side, text }, index) => {
      if (shown.has(index)) return withMargin(side.padEnd(4), text);
      return index === 0 || shown.has(index - 1) ? '...' : [];
    })
    .join('\n');
}

function linesOf(text: string): string[] {
  return text
    .split(/\r?\n/)
    .flatMap((line) => (line.length > LONGEST_LINE ? line.split(/(?<=[^\d\s][.!?。]) +/) : line))
    .filter((line) => line.trim() !== '');
}

function rowsOf(before: string, after: string): ExcerptRow[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const changes = diffArrays(old.map(collapseWhitespace), now.map(collapseWhitespace), { maxEditLength: MOST_EDITS });
  const take = (side: ExcerptRow['side'], lines: string[], count: number): ExcerptRow[] =>
    lines.splice(0, count).map((text) => ({ side, text }));
  if (!changes) return [...take('old', old, old.length), ...take('new', now, now.length)];
  return changes.flatMap(({ added, removed, count }) => {
    if (added) return take('new', now, count);
    if (removed) return take('old', old, count);
    now.splice(0, count);
    return take('both', old, count);
  });
}

function neighboursOf(rows: readonly ExcerptRow[], index: number): number[] {
  return [-1, 1].flatMap((step) => {
    const found: number[] = [];
    for (let at = index + step, length = 0; rows[at]?.side === 'both' && length < CONTEXT_LENGTH; at += step) {
      found.push(at);
      length += (rows[at] as ExcerptRow).text.length;
    }
    return found;
  });
}

/** The unchanged lines that share the most with a removed one. A rule that is stated twice is not lost with one copy. */
function repeatsIn(rows: readonly ExcerptRow[]): number[] {
  const stems = rows.map(({ text }) => new Set(text.toLowerCase().match(/(?<![\p{L}\p{N}])[\p{L}\p{N}]{3,5}/gu)));
  const holders = new Map<string, number[]>();
  for (const [index, { side }] of rows.entries())
    for (const stem of side === 'both' ? (stems[index] ?? []) : []) {
      if (!holders.has(stem)) holders.set(stem, []);
      holders.get(stem)?.push(index);
    }

  return rows.flatMap(({ side }, index) => {
    if (side !== 'old') return [];
    const scores = new Map<number, number>();
    let total = 0;
    for (const stem of stems[index] ?? []) {
      const others = holders.get(stem) ?? [];
      // A rare word says more than a common one.
      const weight = Math.log(rows.length / (others.length + 1));
      total += weight;
      for (const other of others) scores.set(other, (scores.get(other) ?? 0) + weight);
    }
    return [...scores]
      .filter(([, score]) => score >= total / 3)
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_REPEATS)
      .map(([other]) => other);
  });
}

/** Adds the Markdown headings above each shown line. */
function withHeadings(rows: readonly ExcerptRow[], lines: ReadonlySet<number>): Set<number> {
  const shown = new Set(lines);
  let open: { depth: number; index: number }[] = [];
  for (const [index, { text }] of rows.entries()) {
    const depth = HEADING.exec(text)?.[1]?.length;
    if (depth) open = [...open.filter((heading) => heading.depth < depth), { depth, index }];
    if (lines.has(index)) for (const heading of open) shown.add(heading.index);
  }
  return shown;
}
