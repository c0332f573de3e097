import type { FactChange } from '../../compare/fact-changes.js';
import { factChanges, occursWhole } from '../../compare/fact-changes.js';
import type { FactLine } from '../../compare/facts.js';
import { spanOf } from '../../compare/facts.js';
import { mergeRanges, overlapping } from '../../compare/ranges.js';
import type { TextSource } from '../../compare/selected-text.js';
import { selectedText } from '../../compare/selected-text.js';
import { labelOf, promiseId } from '../../model/contract.js';
import type { Range, Rated, Violation } from '../../model/draft.js';
import { type Location, treeOf } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { Selector } from '../../model/schemas/contract.js';
import { VOLATILE_TEXT, valueAt } from '../../model/value.js';
import { clip, collapseWhitespace } from '../../model/wording.js';
import type { Comparison } from './comparison.js';
import { fateOf, retiredIfIdle } from './comparison.js';

/** A fact that changed, at its place in the output. */
export interface PlacedFactChange extends FactChange {
  span: string;
  /** All of a finding about it but its wording. */
  about: Omit<Violation, 'message'>;
}

/** What became of the facts under `facts`, but for those that a failure in `earlier` accounts for. */
export function changedFacts(comparison: Required<Comparison>, earlier: Rated[] = []): PlacedFactChange[] {
  const { facts } = comparison.contract;
  const all = memoize(comparison, 'facts', () => facts.flatMap((selector) => changesUnder(selector, comparison)));
  const failures = all.length > 0 ? earlier.filter(({ severity }) => severity === 'fail') : [];
  // A failure that quotes a span accounts for those words, and not for all the text around them.
  const quoted = failures.flatMap(({ span }) => span ?? []).join('\n');
  const explained = failures.flatMap(({ span, explains }) => (span === undefined && explains) || []);
  const subtrees = treeOf(explained.flatMap(({ subtree }) => (subtree ? [subtree] : [])));
  const ranges = mergeRanges(explained.flatMap((explains) => explains.ranges ?? []));
  const lostItems = new Set(failures.flatMap(({ explains, lost }) => (explains?.itemsOf && lost?.items) || []));
  const isInLostItem = (location: Location): boolean => {
    const followed = comparison.base.alignment.follow(location);
    const item = 'goneAt' in followed ? valueAt(comparison.base.view.masked, followed.goneAt) : undefined;
    // Only an object or a list is the same item for being the same value.
    return typeof item === 'object' && item !== null && lostItems.has(item);
  };
  return all.filter(({ span, about: { location, explains } }) => {
    const isExplained = location
      ? subtrees.covers(location) || isInLostItem(location)
      : explains?.ranges?.some((range) => overlapping(ranges, range).length > 0);
    return !isExplained && !occursWhole(span, quoted);
  });
}

function changesUnder(selector: Selector, comparison: Required<Comparison>): PlacedFactChange[] {
  const { base, candidate } = comparison;
  const promise = promiseId('facts', selector);
  const retires = retiredIfIdle(promise, selector, comparison);
  const after = selectedText(candidate, selector).text;
  const before = selectedText(base.view, selector);
  return factChanges(before.text, after).flatMap((change) => {
    const { fact, line, nowLine } = change;
    const { start, end } = spanOf(fact);
    const [{ location, shift }] = overlapping(before.sources, fact) as [TextSource];
    if (location && fateOf(location, comparison).is === 'projected') return [];
    const place = location
      ? { location, explains: { subtree: location } }
      : { path: labelOf(selector), explains: { ranges: [{ start: fact.start + shift, end: fact.end + shift }] } };
    const evidence = { before: excerpt(line, fact), after: nowLine && excerpt(nowLine, change.now ?? nowLine) };
    const span = collapseWhitespace(before.text.slice(start, end));
    return { ...change, span, about: { ...place, ...evidence, found: change.now?.text, promise, retires } };
  });
}

/** The part of a line around a range. */
function excerpt({ text, start }: FactLine, range: Range): string {
  const from = Math.max(0, range.start - start - 100);
  return clip(
    (from > 0 ? '…' : '') + collapseWhitespace(text.slice(from, from + 1000).replace(/\0+/g, VOLATILE_TEXT)),
    240,
  );
}
