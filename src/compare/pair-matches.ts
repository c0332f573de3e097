import { isPattern } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { pathOf } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import { VOLATILE_TEXT, valueAt } from '../model/value.js';
import { collapseWhitespace } from '../model/wording.js';
import type { Alignment } from './align.js';
import { withoutShared } from './multiset.js';
import { matchRanges } from './pattern.js';
import { mergeRanges, replaceRanges } from './ranges.js';
import { type Selection, select } from './select.js';
import type { View } from './view.js';

/** A match of the baseline whose place now holds another, or nothing. */
export interface ChangedMatch {
  old: Selection;
  now?: Selection;
  /** What tells it from the selector's other matches, if there are any. */
  label?: string;
}

/** What a match stands beside, with every match left out. */
interface Labels {
  /** The words of its line. */
  line: string;
  /** Those before it on its line. */
  prefix: string;
  /** The line that its own is nested in; in JSON, the place of its string. */
  parent?: string;
  /** The nearest line above, and below, that occurs once on each side. */
  above?: string;
  below?: string;
}

type MatchSite = Labels & { match: Selection };

interface Row {
  words: string;
  width: number;
  sites: MatchSite[];
}

const LONGEST_PREFIX = 80;
const textOf = ({ match }: MatchSite): string => String(match.stable);
const ifWorded = (label: string): string | undefined => (/\p{L}/u.test(label) ? label : undefined);

/** Follows each match by the text around it, so that two that traded places are two changes, and a reorder is none. */
export function changedMatches(selector: Selector, base: View, candidate: View, alignment: Alignment): ChangedMatch[] {
  const [before, after] = [select(base, selector), select(candidate, selector)];
  const pattern = isPattern(selector) ? selector.pattern : undefined;
  if (pattern === undefined) return changedParts(before, after, selector !== '$');
  const rows = base.json
    ? [rowsOfStrings(base, before, pattern, alignment), rowsOfStrings(candidate, after, pattern)]
    : [rowsOfText(base, before), rowsOfText(candidate, after)];
  const [left, right] = rows.map((side) => side.flatMap(({ sites }) => sites)) as [MatchSite[], MatchSite[]];
  const pairs = new Map<MatchSite, MatchSite>();
  const nested = (site: MatchSite): string | undefined => site.parent && `${site.parent}\n${site.line}`;
  for (const labelOf of [
    (site: MatchSite) => ifWorded(site.line),
    nested,
    (site: MatchSite) => ifWorded(site.prefix),
  ]) {
    const taken = new Set(pairs.values());
    const labelled = groupBy(right, labelOf);
    for (const [label, [site, another]] of groupBy(left, labelOf)) {
      const [now, rival] = labelled.get(label) ?? [];
      if (site && now && !another && !rival && !pairs.has(site) && !taken.has(now)) pairs.set(site, now);
    }
  }
  const unpaired = (): [MatchSite[], MatchSite[]] => {
    const taken = new Set(pairs.values());
    return [left.filter((site) => !pairs.has(site)), right.filter((site) => !taken.has(site))];
  };
  if (!base.json) markNeighbours(rows as [Row[], Row[]]);
  for (const [site, now] of base.json ? within(nested, ...unpaired()) : byNeighbours(...unpaired()))
    pairs.set(site, now);

  const [lost, gained] = withoutShared(...unpaired(), textOf);
  const replacements = new Map(lost.map((site, index) => [site, gained[index]]));
  const labelsOf = (site: MatchSite): string[] => [site.line, `${site.parent ?? site.above ?? ''} ${site.line}`];
  const labelled = groupBy(left.flatMap(labelsOf), (label) => label);
  const labelOf = (site: MatchSite): string =>
    labelsOf(site).find((label) => ifWorded(label) && labelled.get(label)?.length === 1) ?? textOf(site);
  return left.flatMap((site) => {
    const now = pairs.get(site) ?? replacements.get(site);
    const isKept = now ? textOf(now) === textOf(site) : !replacements.has(site);
    return isKept ? [] : { old: site.match, now: now?.match, label: left.length > 1 ? labelOf(site) : undefined };
  });
}

/** Sections, or the whole text. The blank lines after a section only part it from the next. */
function changedParts(before: Selection[], after: Selection[], areSections: boolean): ChangedMatch[] {
  const [lost, gained] = withoutShared(before, after, ({ stable }) =>
    areSections ? String(stable).trimEnd() : String(stable),
  );
  return lost.map((old, index) => ({
    old,
    now: gained[index],
    label: before.length > 1 ? String(old.stable) : undefined,
  }));
}

/** Pairs the sites that share a label: equal matches first, then the others in their order. */
function within(
  labelOf: (site: MatchSite) => string | undefined,
  left: MatchSite[],
  right: MatchSite[],
): [MatchSite, MatchSite][] {
  const labelled = groupBy(right, labelOf);
  return [...groupBy(left, labelOf)].flatMap(([label, sites]) => {
    const [lost, gained] = withoutShared(sites, labelled.get(label) ?? [], textOf);
    return lost
      .slice(0, gained.length)
      .map((site, index): [MatchSite, MatchSite] => [site, gained[index] as MatchSite]);
  });
}

/** A label stands above its match, unless more matches have one below, or all of them kept the one below. */
function byNeighbours(left: MatchSite[], right: MatchSite[]): [MatchSite, MatchSite][] {
  const labelled = (side: 'above' | 'below'): number => left.filter((site) => site[side] !== undefined).length;
  const [moved] = withoutShared(left, right, (site) => `${site.below}\n${textOf(site)}`);
  const lead = labelled('below') - labelled('above');
  const side = lead > 0 || (lead === 0 && moved.length === 0) ? 'below' : 'above';
  return within((site) => site[side] && `${site[side]}\n${site.line}`, left, right);
}

function markNeighbours(sides: [Row[], Row[]]): void {
  const groups = sides.map((rows) => groupBy(rows, ({ words }) => ifWorded(words)));
  const isLandmark = ({ words }: Row): boolean => groups.every((group) => group.get(words)?.length === 1);
  const mark = (rows: Row[], side: 'above' | 'below'): void => {
    let landmark: string | undefined;
    const passed = new Set<string>();
    for (const [index, row] of rows.entries()) {
      // When a kind of line comes again, another block has begun.
      if (passed.has(row.words) && rows[index - 1]?.words !== row.words) landmark = undefined;
      for (const site of row.sites) site[side] = landmark;
      if (row.sites.length > 0) passed.add(row.words);
      if (!isLandmark(row)) continue;
      landmark = row.words;
      passed.clear();
    }
  };
  for (const rows of sides) {
    mark(rows, 'above');
    mark(rows.toReversed(), 'below');
  }
}

function rowsOfText({ text, hidden }: View, matches: Selection[]): Row[] {
  const rows = rowsOf(
    text,
    hidden,
    matches,
    matches.map(({ range }) => range as Range),
  );
  const open: Row[] = [];
  for (const row of rows) {
    while ((open.at(-1)?.width ?? -1) >= row.width) open.pop();
    for (const site of row.sites) site.parent = open.at(-1)?.words;
    open.push(row);
  }
  return rows;
}

/** With an `alignment`, each string is named by the place that it has in the candidate. */
function rowsOfStrings(view: View, matches: Selection[], pattern: string, alignment?: Alignment): Row[] {
  return [...groupBy(matches, ({ location }) => location).entries()].flatMap(([location, own]) => {
    const text = valueAt(view.json?.exact, location) as string;
    const rows = rowsOf(text, [], own, matchRanges(pattern, text));
    const followed = alignment?.follow(location) ?? { to: location };
    for (const site of rows.flatMap(({ sites }) => sites))
      site.parent = 'to' in followed ? pathOf(followed.to) : undefined;
    return rows;
  });
}

/** The lines that are not blank, each with the matches that start in it. `ranges` are those of `matches`. */
function rowsOf(text: string, hidden: readonly Range[], matches: Selection[], ranges: Range[]): Row[] {
  const blanks = mergeRanges([...hidden, ...ranges]);
  // A list's own numbers move with the order, and name no item.
  const wordsIn = (range: Range): string =>
    collapseWhitespace(replaceRanges(text, blanks, VOLATILE_TEXT, range).replaceAll(VOLATILE_TEXT, '_')).replace(
      /^\d+[.)] /,
      '',
    );
  let next = 0;
  return [...text.matchAll(/[^\n]+/g)].flatMap(({ 0: printed, index: start }) => {
    const end = start + printed.length;
    const row: Row = { words: wordsIn({ start, end }), width: printed.search(/\S|$/), sites: [] };
    for (; (ranges[next]?.start ?? Infinity) <= end; next++) {
      const at = Math.max(start, (ranges[next] as Range).start);
      const prefix = wordsIn({ start: Math.max(start, at - LONGEST_PREFIX), end: at });
      // Several matches on one line are told apart by what stands before each.
      const line = row.sites.length === 0 ? row.words : `${prefix} ${row.sites.length}`;
      row.sites.push({ match: matches[next] as Selection, line, prefix });
    }
    return row.words === '' && row.sites.length === 0 ? [] : row;
  });
}
