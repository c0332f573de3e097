import { listPath } from '../compare/align.js';
import { GONE } from '../compare/pair-items.js';
import { previewItems } from '../compare/preview.js';
import type { Selection } from '../compare/select.js';
import { nodeAt, select, selectsNodes } from '../compare/select.js';
import { selectedText } from '../compare/selected-text.js';
import { contentKey } from '../compare/similarity.js';
import { labelOf, promiseId } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { type Location, pathOf } from '../model/location.js';
import type { Value } from '../model/value.js';
import { isObject, VOLATILE_TEXT } from '../model/value.js';
import { collapseWhitespace } from '../model/wording.js';
import type { Comparison } from './shared/comparison.js';
import { fateOf } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'order-broken'> = {
  id: 'order-broken',
  severity: 'fail',
  waivedBy: 'path',
  isAboutList: true,
  onChange,
};

/** An entry that is on both sides, with its place in the candidate. */
type Kept = { value: Value; to: number };

function onChange(comparison: Required<Comparison>): Violation[] {
  const { base, candidate, contract } = comparison;
  return contract.ordered.flatMap((selector) => {
    const promise = promiseId('ordered', selector);
    const about = (kept: Kept[], what: string, location?: Location): Violation[] => {
      const at = kept.findIndex(({ to }, index) => to < (kept[index - 1]?.to ?? 0));
      if (at < 0) return [];
      const pair = kept.slice(at - 1, at + 1).map(({ value }) => value);
      return [
        {
          location,
          path: labelOf(selector),
          message: `The ${what} changed places.`,
          next: 'Restore their order.',
          before: previewItems(pair),
          after: previewItems(pair.toReversed()),
          lost: { items: displaced(kept), among: kept.map(({ value }) => value) },
          explains: { orderOf: location ?? [] },
          promise,
        },
      ];
    };
    if (!selectsNodes(base.view, selector))
      return about(keptLines(selectedText(base.view, selector).text, selectedText(candidate, selector).text), 'lines');
    return sequencesAt(selector, comparison).flatMap(({ location = [], stable }) => {
      const fate = fateOf(location, comparison);
      if (fate.is !== 'kept') return [];
      const now = fate.now.stable;
      return typeof stable === 'string' && typeof now === 'string'
        ? about(keptLines(stable, now), 'lines', location)
        : about(keptItems(stable, now, location, comparison), 'items', location);
    });
  });
}

/** Those that have passed another, or have been passed. */
function displaced(kept: Kept[]): Value[] {
  const sorted = kept.toSorted((a, b) => a.to - b.to);
  let furthest = -1;
  return kept.flatMap(({ value, to }, index) => {
    furthest = Math.max(furthest, to);
    return furthest === to && sorted[index]?.to === to ? [] : [value];
  });
}

/** The lists, maps and texts of several lines that a path selects. Single values stand for the list that holds them. */
function sequencesAt(path: string, comparison: Required<Comparison>): Selection[] {
  const { view } = comparison.base;
  const selected = select(view, listOrLists(path, comparison));
  const sequences = selected.filter(
    ({ stable }) => Array.isArray(stable) || isObject(stable) || (typeof stable === 'string' && stable.includes('\n')),
  );
  if (sequences.length > 0) return sequences;
  const lists = selected.flatMap(({ location = [] }) => {
    const item = location.findLastIndex((step) => typeof step === 'number');
    return item < 0 ? [] : [location.slice(0, item)];
  });
  return [...groupBy(lists, pathOf).values()].flatMap(([list, again]) => (list && again ? nodeAt(view, list) : []));
}

/** People write `$.todos[*]` for the list `$.todos`, unless its items are lists themselves. */
function listOrLists(path: string, { base }: Required<Comparison>): string {
  return select(base.view, path).some(({ stable }) => Array.isArray(stable)) ? path : listPath(path);
}

function keptItems(before: Value, after: Value, location: Location, { base }: Required<Comparison>): Kept[] {
  if (isObject(before) && isObject(after)) return keptBy(Object.keys(before), Object.keys(after), String);
  if (!Array.isArray(before) || !Array.isArray(after)) return [];
  // Of two equal items, nobody can say which is which.
  const twins = new Set(
    [before, after].flatMap((list) =>
      [...groupBy(list, contentKey)].flatMap(([key, { length }]) => (length > 1 ? key : [])),
    ),
  );
  const pairing = base.alignment.pairing(before, after, location);
  return before.flatMap((value, from) => {
    const to = pairing[from] as number;
    return to === GONE || twins.has(contentKey(value)) ? [] : { value, to };
  });
}

function keptLines(before: string, after: string): Kept[] {
  const linesOf = (text: string): string[] =>
    text.replace(/\0+/g, VOLATILE_TEXT).split('\n').map(collapseWhitespace).filter(Boolean);
  const [old, now] = [linesOf(before), linesOf(after)];
  // Where every line starts with a word of its own, that word follows a line through other edits.
  const firstWord = (line: string): string => line.split(' ', 1)[0] as string;
  const isKeyed = new Set(old.map(firstWord)).size === old.length;
  const [byLine, byWord] = [keptBy(old, now, String), isKeyed ? keptBy(old, now, firstWord) : []];
  return byWord.length > byLine.length ? byWord : byLine;
}

/** The entries whose key occurs once on each side. */
function keptBy(before: string[], after: string[], keyOf: (entry: string) => string): Kept[] {
  const places = groupBy(after.keys(), (index) => keyOf(after[index] as string));
  return [...groupBy(before, keyOf)].flatMap(([key, [value = '', twin]]) => {
    const [to, other] = places.get(key) ?? [];
    return to === undefined || other !== undefined || twin !== undefined ? [] : { value, to };
  });
}
