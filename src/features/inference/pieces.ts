import type { Range } from '../../model/draft.js';
import { groupBy } from '../../model/group.js';
import { allEqual } from './proposal.js';
import { type Circumstances, REASONS, type Reason, reasonToChange, TOKEN } from './shapes.js';

/** A token of a line, placed as in the first run. */
export interface Piece extends Range {
  /** What each run printed here. */
  versions: string[];
  /** Absent if it is stable. */
  reason?: Reason;
}

export interface CutLine {
  versions: string[];
  pieces: Piece[];
}

const LABEL_LENGTH = 40;

const transposed = (rows: string[][]): string[][] =>
  (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as string));

const skeletonOf = (line: string): string => line.replace(/[\w.-]*\d[\w.-]*/g, '0').replace(/\s+/g, ' ');

/** `others` in the order of `lines`, which is as long. Parallel work prints the same lines in another order. */
function inOrderOf(lines: string[], others: string[]): string[] {
  const waiting = groupBy(others.toReversed(), skeletonOf);
  const isShuffled = others.toSorted().join('\n') === lines.toSorted().join('\n');
  if (isShuffled) return lines;
  const matched = lines.map((line) => waiting.get(skeletonOf(line))?.pop());
  return matched.includes(undefined) ? others : (matched as string[]);
}

/** Each line of a text with its version in each run, unless the runs differ in their number of lines. */
export function pairLines(texts: string[]): string[][] | undefined {
  const [first = [], ...others] = texts.map((text) => text.split('\n'));
  if (others.some(({ length }) => length !== first.length)) return undefined;
  return transposed([first, ...others.map((lines) => (allEqual(texts) ? lines : inOrderOf(first, lines)))]);
}

/** How many entries all the lists share at their start, and how many more at their end. */
function sharedEnds(lists: string[][]): { head: number; tail: number } {
  const shortest = Math.min(...lists.map(({ length }) => length));
  let [head, tail] = [0, 0];
  while (head < shortest && allEqual(lists.map((list) => list[head]))) head++;
  while (head + tail < shortest && allEqual(lists.map((list) => list.at(-1 - tail)))) tail++;
  return { head, tail };
}

/** The lines before and after a stretch whose length differs from run to run. */
export function linesAround(texts: string[]): { above: string[][]; below: string[][] } {
  const runs = texts.map((text) => text.trimEnd().split('\n'));
  const { head, tail } = sharedEnds(runs.map((lines) => lines.map(skeletonOf)));
  return {
    above: transposed(runs.map((lines) => lines.slice(0, head))),
    below: transposed(runs.map((lines) => lines.slice(lines.length - tail))),
  };
}

/** The finest cut under which the versions line up: tokens, then words, then the stretch in which they differ. */
function columnsOf(versions: string[]): string[][] {
  const cut = (token: RegExp): string[][] => versions.map((line) => line.match(token) ?? []);
  const tokens = cut(TOKEN);
  const marksOf = (row: string[]): string => row.map((token) => (/\w/.test(token) ? 'w' : token.trim())).join(' ');
  if (allEqual(tokens.map(marksOf))) return transposed(tokens);
  const words = cut(/[^\s=:"']+|\s+|./g);
  if (allEqual(words.map(({ length }) => length))) return transposed(words);
  const { head, tail } = sharedEnds(tokens);
  return transposed(
    tokens.map((row) => [
      ...row.slice(0, head),
      row.slice(head, row.length - tail).join(''),
      ...row.slice(row.length - tail),
    ]),
  );
}

/** Cuts a line into pieces, and says which of them are volatile. `key` names the JSON member that holds it. */
export function cutLine(versions: string[], key: string, circumstances: Circumstances): CutLine {
  const [line = ''] = versions;
  let end = 0;
  const pieces = columnsOf(allEqual(versions) ? [line] : versions).map((column): Piece => {
    const [start, text = ''] = [end, column[0]];
    end += text.length;
    const label = start === 0 ? key : line.slice(Math.max(0, start - LABEL_LENGTH), start);
    const differs = !allEqual(column.map((version) => version.trim()));
    const reason = reasonToChange(text, label, circumstances) ?? (differs ? REASONS.differs : undefined);
    return { start, end, versions: column, reason };
  });
  // Of several measurements on a line, one may stand still for a few runs.
  const precisionOf = ({ versions: [text = ''] }: Piece): number | undefined =>
    /^\d+\.(\d{2,})$/.exec(text)?.[1]?.length;
  const varying = new Set(pieces.filter(({ reason }) => reason === REASONS.differs).map(precisionOf));
  for (const piece of pieces)
    if (precisionOf(piece) && varying.has(precisionOf(piece))) piece.reason ??= REASONS.differs;
  return { versions, pieces };
}
