import type { Range } from '../model/draft.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import { VOLATILE_TEXT } from '../model/value.js';
import { collapseWhitespace } from '../model/wording.js';
import { overlapping, replaceRanges } from './ranges.js';
import type { View } from './view.js';

export interface Line extends Range {
  /** Masked, with whitespace collapsed. */
  text: string;
  /** What the line stands under: a Markdown heading or, in plain text, the last line that is not indented. */
  heading: string;
}

export interface LineChanges {
  removed: Line[];
  added: Line[];
  reordered: boolean;
}

/** The words of a text, masked: equal for two texts that differ only in whitespace. */
export function wordsOf(view: View): string {
  return memoize(view, 'words', () => collapseWhitespace(replaceRanges(view.text, view.hidden, VOLATILE_TEXT)));
}

/** The lines that are not blank, grouped in paragraphs. */
export function paragraphsOf(view: View): Line[][] {
  const { text, hidden } = view;
  const headings = new Set(view.format.sections?.(view).map(({ start }) => start));
  const paragraphs: Line[][] = [];
  let [heading, isOpen] = ['', false];
  for (let start = 0, end = 0, count = 1; start < text.length; start = end + 1, count++) {
    if (count > LIMITS.comparedItems) throw tooMany('A text that changed has', LIMITS.comparedItems, 'lines');
    // A volatile stretch may span lines, and counts as part of one.
    for (
      let from: number | undefined = start;
      from !== undefined;
      from = overlapping(hidden, { start: end, end: end + 1 })[0]?.end
    ) {
      end = text.indexOf('\n', from);
      if (end < 0) end = text.length;
    }
    const words = collapseWhitespace(replaceRanges(text, hidden, VOLATILE_TEXT, { start, end }));
    const standsAlone = headings.has(start) || words === '';
    const isHeading = view.format.sections ? headings.has(start) : /\S/.test(text.charAt(start));
    const line = { start, end, text: words, heading: isHeading ? '' : heading };
    if (isOpen && !standsAlone) paragraphs.at(-1)?.push(line);
    else if (words !== '') paragraphs.push([line]);
    isOpen = !standsAlone;
    if (isHeading) heading = words.replace(/^#+ /, '');
  }
  return paragraphs;
}

/** Removes from both lists the entries that share a key, one for one. */
export function withoutShared<T>(left: T[], right: T[], keyOf: (entry: T) => string | undefined): [T[], T[]] {
  const without = (entries: T[], others: T[]): T[] => {
    const counts = new Map<string | undefined, number>();
    for (const other of others) {
      const key = keyOf(other);
      if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return entries.filter((entry) => {
      const key = keyOf(entry);
      const count = counts.get(key) ?? 0;
      if (count > 0) counts.set(key, count - 1);
      return count === 0;
    });
  };
  return [without(left, right), without(right, left)];
}

/** A line counts as kept when it was rewrapped or reordered, but not when it moved to another section. */
export function lineChanges(base: View, candidate: View): LineChanges {
  const byCandidate = memoize(base, 'line changes', () => new WeakMap<View, LineChanges>());
  const changes = byCandidate.get(candidate) ?? compareLines(base, candidate);
  byCandidate.set(candidate, changes);
  return changes;
}

function compareLines(base: View, candidate: View): LineChanges {
  if (wordsOf(base) === wordsOf(candidate)) return { removed: [], added: [], reordered: false };
  const sides = [paragraphsOf(base), paragraphsOf(candidate)] as const;
  const paragraphs = withoutShared(
    ...sides,
    (lines) => `${lines[0]?.heading}\n${lines.map(({ text }) => text).join(' ')}`,
  );
  const lines = withoutShared(paragraphs[0].flat(), paragraphs[1].flat(), ({ heading, text }) => `${heading}\n${text}`);

  // A heading that was renamed or added is one change, not one for each line under it.
  const [before, after] = sides.map((side) => new Set(side.flat().map(({ heading }) => heading))) as [
    Set<string>,
    Set<string>,
  ];
  const isUnderNewTitle = ({ heading }: Line): boolean => !(before.has(heading) && after.has(heading));
  const [removed, added] = withoutShared(...lines, (line) => (isUnderNewTitle(line) ? line.text : undefined));
  return { removed, added, reordered: removed.length === 0 && added.length === 0 };
}
