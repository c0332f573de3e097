import type { Range } from '../model/draft.js';

/** Sorted, with overlapping ranges joined. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Those of the merged `ranges` that overlap `within`. */
export function overlapping<R extends Range>(ranges: readonly R[], within: Range): R[] {
  let first = 0;
  for (let past = ranges.length; first < past; ) {
    const middle = (first + past) >> 1;
    if ((ranges[middle] as Range).end <= within.start) first = middle + 1;
    else past = middle;
  }
  let last = first;
  while (last < ranges.length && (ranges[last] as Range).start < within.end) last++;
  return ranges.slice(first, last);
}

/** The text `within`, with each of the merged `ranges` replaced. */
export function replaceRanges(
  text: string,
  ranges: readonly Range[],
  replacement: string | ((length: number) => string),
  within: Range = { start: 0, end: text.length },
): string {
  let result = '';
  let position = within.start;
  for (const { start, end } of overlapping(ranges, within)) {
    const from = Math.max(start, position);
    result += text.slice(position, from);
    result += typeof replacement === 'string' ? replacement : replacement(Math.min(end, within.end) - from);
    position = end;
  }
  return result + text.slice(position, Math.max(position, within.end));
}
