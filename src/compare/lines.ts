import type { Range } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import { VOLATILE_TEXT } from '../model/value.js';
import { collapseWhitespace, countLineBreaks } from '../model/wording.js';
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
  if (countLineBreaks(text.slice(0, -1)) >= LIMITS.comparedItems)
    throw tooMany('A text that changed has', LIMITS.comparedItems, 'lines');
  const isMarkdown = view.format.sections !== undefined;
  const headings = new Set(view.format.sections?.(view).map(({ start }) => start));
  const nest = isMarkdown ? markdownNesting<Line>() : textNesting<Line>();
  const titles = new Map<Line, number>();
  const paragraphs: Line[][] = [];
  let [heading, section, isOpen] = ['', TOP, false];
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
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
  if (differsInAscii(base, candidate) || wordsOf(base) !== wordsOf(candidate)) return false;
  const isFlat = ({ text }: View): boolean => !/^ |\t/m.test(text);
  const linesOf = ({ text }: View): string => text.trim().replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '));
  if (isFlat(base) && isFlat(candidate) && linesOf(base) === linesOf(candidate)) return true;
  return isSameSpacing(paragraphsOf(base).flat(), paragraphsOf(candidate).flat());
}

/** Whether the visible ASCII differs, which is found without a copy of either text. */
function differsInAscii(...views: [View, View]): boolean {
  const [left = '', right = ''] = views.map(({ text, hidden }) => replaceRanges(text, hidden, VOLATILE_TEXT));
  const visibleFrom = (text: string, from: number): number => {
    let at = from;
    while (at < text.length && (text.charCodeAt(at) <= 0x20 || text.charCodeAt(at) >= 0x7f)) at++;
    return at;
  };
  for (let [i, j] = [0, 0]; i < left.length || j < right.length; i++, j++) {
    i = visibleFrom(left, i);
    j = visibleFrom(right, j);
    if (left[i] !== right[j]) return true;
  }
  return false;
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
  const changed = changedParagraphs(...sides);
  // Only a line whose words are on both sides can be kept. The others need no key, which is slow to make.
  const earlier = new Set(changed[0].map(({ text }) => text));
  const common = new Set(changed[1].map(({ text }) => text).filter((text) => earlier.has(text)));
  const without = (pair: [Line[], Line[]], keyOf: (line: Line) => string | undefined): [Line[], Line[]] =>
    withoutShared(...pair, (line) => (common.has(line.text) ? keyOf(line) : undefined));
  const lines = without(changed, (line) => `${line.under} ${spelling(line)}`);

  // A heading that was renamed or added is one change, not one for each line under it.
  const titlesOf = (side: Line[][]): Set<number> =>
    memoize(side, 'titles', () => {
      const titles = new Set<number>();
      for (const line of side.flat()) titles.add(line.under).add(titleOf(line));
      return titles;
    });
  const isUnderNewTitle = ({ under }: Line): boolean => !sides.every((side) => titlesOf(side).has(under));
  const [removed, added] =
    lines[0].length > 0 ? without(lines, (line) => (isUnderNewTitle(line) ? spelling(line) : undefined)) : lines;

  const [left, came] = without([removed, added], spelling);
  const respaced = new Set([...left, ...came].filter(({ text }) => common.has(text)));
  for (const reworded of without([left, came], ({ text }) => text).flat()) respaced.delete(reworded);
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
