import { sectionsTitled } from '../formats/markdown.js';
import type { RequiredSubject } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { LIMITS } from '../model/limits.js';
import { below, type Location } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Selector } from '../model/schemas/contract.js';
import { childrenOf, forEachChild, stringsIn, type Value, VOLATILE_TEXT, valueAt } from '../model/value.js';
import { collapseWhitespace } from '../model/wording.js';
import { compilePath, locationsOf, subtreeRoot } from './jsonpath.js';
import { compilePattern, matchRanges, searching, tooManyMatches } from './pattern.js';
import { replaceRanges } from './ranges.js';
import { type View, volatileMatches } from './view.js';

/** One thing that a selector selects: a JSON value, a section or a match. */
export interface Selection {
  value: Value;
  /** The value with what is volatile masked. */
  stable: Value;
  /** In JSON: of the value, or of the string that holds the match. */
  location?: Location;
  /** In a text. */
  range?: Range;
}

/** Whether `selector` yields JSON values, which can be followed from one output to the other. */
export function selectsNodes(view: View, selector: Selector): selector is string {
  return view.json !== undefined && typeof selector === 'string';
}

export function select(view: View, selector: Selector): Selection[] {
  return memoize(view, `select ${JSON.stringify(selector)}`, () => {
    const { json, text } = view;
    if (!json) {
      return rangesOf(view, selector).map(({ start, end }) => ({
        value: text.slice(start, end),
        stable: replaceRanges(text, view.hidden, VOLATILE_TEXT, { start, end }),
        range: { start, end },
      }));
    }
    if (typeof selector === 'string')
      return locationsOf(selector, json.plain).map((location) => nodeAt(view, location));
    if (!('pattern' in selector)) return [];
    return searching([selector.pattern], text, () => matchesInStrings(view, selector.pattern, json.exact, [], []));
  });
}

/** For a promise about all that lies below a place: `$.a..*` selects `$.a`. */
export function selectRoots(view: View, selector: Selector): Selection[] {
  return select(view, typeof selector === 'string' ? subtreeRoot(selector) : selector);
}

/** Throws if a path or a pattern is not valid. */
export function compileSelector(selector: RequiredSubject): void {
  if (typeof selector === 'string') compilePath(selector);
  else if ('pattern' in selector) compilePattern(selector.pattern);
}

export function nodeAt(view: View, location: Location): Selection {
  // Nothing lies below a masked value, so a location inside one has no stable content.
  const stable = valueAt(view.masked, location);
  return {
    location,
    value: valueAt(view.json?.exact, location) ?? null,
    stable: stable === undefined ? VOLATILE_TEXT : stable,
  };
}

function rangesOf(view: View, selector: Selector): Range[] {
  if (typeof selector === 'string') return selector === '$' ? [{ start: 0, end: view.text.length }] : [];
  return 'section' in selector ? sectionsTitled(view, selector.section) : matchRanges(selector.pattern, view.text);
}

function matchesInStrings(
  view: View,
  pattern: string,
  value: Value,
  location: Location,
  found: Selection[],
): Selection[] {
  if (typeof value !== 'string') {
    forEachChild(value, (child, step) => matchesInStrings(view, pattern, child, below(location, step), found));
    return found;
  }
  const ranges = matchRanges(pattern, value);
  if (ranges.length === 0) return found;
  if (found.length + ranges.length > LIMITS.places) throw tooManyMatches(pattern);
  const isMasked = typeof valueAt(view.masked, location) !== 'string';
  const hidden = isMasked ? [{ start: 0, end: value.length }] : volatileMatches(value, view.volatile);
  for (const range of ranges) {
    const stable = replaceRanges(value, hidden, VOLATILE_TEXT, range);
    found.push({ location, value: value.slice(range.start, range.end), stable });
  }
  return found;
}

/** What a reader sees in a value: its strings, a paragraph each, whatever the order of its keys. */
export function proseOf(value: Value): string {
  if (typeof value === 'string') return value;
  const children = Array.isArray(value) ? childrenOf(value) : childrenOf(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return children
    .map(([, child]) => proseOf(child))
    .filter(Boolean)
    .join('\n\n');
}

/** Runs of whitespace are collapsed. In JSON, the text must lie within one decoded string. */
export function containsText(view: View, text: string): boolean {
  const wanted = collapseWhitespace(text);
  const places = view.json ? stringsIn(view.json.plain) : [view.text];
  return places.some((place) => collapseWhitespace(place).includes(wanted));
}
