import type { Range } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import { VOLATILE_TEXT } from '../model/value.js';
import { collapseWhitespace } from '../model/wording.js';
import { withoutShared } from './multiset.js';
import { overlapping, replaceRanges } from './ranges.js';
import { contentHash } from './similarity.js';
import { isSameSpacing, markdownNesting, type SpacedLine, textNesting, withTabs } from './spacing.js';
import type { View } from './view.js';

export interface Line extends Range, SpacedLine {
  /** The Markdown heading above it. */
  heading: string;
  /** A hash of all that it stands under: that heading, and the lines that it is nested in. */
  under: number;
}

export interface LineChanges {
  removed: Line[];
  added: Line[];
  /** Those of `removed` and `added` whose words are on both sides, with another indentation or other tabs. */
  respaced: ReadonlySet<Line>;
  reordered: boolean;
}

const TOP = 0;

/** The words of a text, masked: equal for two texts that differ only in whitespace. */
export function wordsOf(view: View): string {
  return memoize(view, 'words', () => collapseWhitespace(replaceRanges(view.text, view.hidden, VOLATILE_TEXT)));
}

/** What the lines that are nested in this one stand under. */
const titleOf = ({ under, text }: Line): number => contentHash(`${under} ${text}`);

/** The lines that are not blank, grouped in paragraphs. */
export function paragraphsOf(view: View): Line[][] {
  const { text, hidden } = view;
  const isMarkdown = view.format.sections !== undefined;
  const headings = new Set(view.format.sections?.(view).map(({ start }) => start));
  const nest = isMarkdown ? markdownNesting<Line>() : textNesting<Line>();
  const titles = new Map<Line, number>();
  const paragraphs: Line[][] = [];
  let [heading, section, isOpen] = ['', TOP, false];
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
    const printed = replaceRanges(text, hidden, VOLATILE_TEXT, { start, end });
    const words = collapseWhitespace(printed);
    const isHeading = headings.has(start);
    if (words !== '') {
      const line = { start, end, text: words, cells: words, indent: '', heading, under: isHeading ? TOP : section };
      const { indent, parent, isVerbatim } = nest(line, printed);
      line.indent = indent;
      if (isVerbatim && printed.includes('\t')) line.cells = withTabs(printed);
      if (parent && !titles.has(parent)) titles.set(parent, titleOf(parent));
      if (parent) line.under = titles.get(parent) as number;
      if (isOpen && !isHeading) paragraphs.at(-1)?.push(line);
      else paragraphs.push([line]);
    }
    isOpen = !isHeading && words !== '';
    if (isHeading) heading = words.replace(/^#+ /, '');
    if (isHeading) section = contentHash(heading);
  }
  return paragraphs;
}

/** Whether two texts differ at most in presentation: wrapping, blank lines, trailing space and the width of gaps. */
export function isSameText(base: View, candidate: View): boolean {
  if (wordsOf(base) !== wordsOf(candidate)) return false;
  const isFlat = ({ text }: View): boolean => !/^ |\t/m.test(text);
  return (
    (isFlat(base) && isFlat(candidate)) || isSameSpacing(paragraphsOf(base).flat(), paragraphsOf(candidate).flat())
  );
}

/** A line counts as kept when it was rewrapped or reordered, but not when it moved to another section or parent. */
export function lineChanges(base: View, candidate: View): LineChanges {
  const byCandidate = memoize(base, 'line changes', () => new WeakMap<View, LineChanges>());
  const changes = byCandidate.get(candidate) ?? compareLines(base, candidate);
  byCandidate.set(candidate, changes);
  return changes;
}

function compareLines(base: View, candidate: View): LineChanges {
  if (isSameText(base, candidate)) return { removed: [], added: [], respaced: new Set(), reordered: false };
  const sides = [paragraphsOf(base), paragraphsOf(candidate)] as const;
  const spelling = ({ indent, cells }: Line): string => `${indent}\n${cells}`;
  const lines = withoutShared(...changedParagraphs(...sides), (line) => `${line.under} ${spelling(line)}`);

  // A heading that was renamed or added is one change, not one for each line under it.
  const [before, after] = sides.map((side) => {
    const titles = new Set<number>();
    for (const line of lines[0].length > 0 ? side.flat() : []) titles.add(line.under).add(titleOf(line));
    return titles;
  }) as [Set<number>, Set<number>];
  const isUnderNewTitle = ({ under }: Line): boolean => !(before.has(under) && after.has(under));
  const [removed, added] = withoutShared(...lines, (line) => (isUnderNewTitle(line) ? spelling(line) : undefined));

  const [left, came] = withoutShared(removed, added, spelling);
  const reworded = new Set(withoutShared(left, came, ({ text }) => text).flat());
  const respaced = new Set([...left, ...came].filter((line) => !reworded.has(line)));
  return { removed, added, respaced, reordered: removed.length === 0 && added.length === 0 };
}

/** The lines of the paragraphs that are not on both sides, however they are wrapped. */
function changedParagraphs(before: Line[][], after: Line[][]): [Line[], Line[]] {
  const keyOf = (lines: Line[]): string => `${lines[0]?.under} ${lines.map(({ text }) => text).join(' ')}`;
  const twins = groupBy(after.toReversed(), keyOf);
  const kept = new Set<Line[]>();
  for (const paragraph of before) {
    const twin = twins.get(keyOf(paragraph))?.pop();
    if (twin && isSameSpacing(paragraph, twin)) kept.add(paragraph).add(twin);
  }
  const changed = (paragraphs: Line[][]): Line[] => paragraphs.filter((lines) => !kept.has(lines)).flat();
  return [changed(before), changed(after)];
}
