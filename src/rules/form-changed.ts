import { factChanges } from '../compare/fact-changes.js';
import { termsOf } from '../compare/facts.js';
import { subtreeRoot } from '../compare/jsonpath.js';
import {
  ESCAPE_CODE,
  formChange,
  gainedEscapeCodes,
  isProse,
  sharedFactor,
  volatileFormChange,
} from '../compare/notation.js';
import { compilePattern } from '../compare/pattern.js';
import { evidenceOf, preview } from '../compare/preview.js';
import { overlapping, replaceRanges } from '../compare/ranges.js';
import type { Selection } from '../compare/select.js';
import { select, selectsNodes } from '../compare/select.js';
import { volatileMatches } from '../compare/view.js';
import { labelOf, promiseId } from '../model/contract.js';
import type { Range, Violation } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import type { Location } from '../model/location.js';
import { generalPathOf, pathOf, treeOf } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Value } from '../model/value.js';
import { Masked, typeOf, VOLATILE_TEXT, valueAt } from '../model/value.js';
import { collapseWhitespace, escapeRegExp } from '../model/wording.js';
import type { Comparison } from './shared/comparison.js';
import { fateOf } from './shared/comparison.js';
import { changesOf } from './shared/input-schemas.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'form-changed'> = { id: 'form-changed', severity: 'fail', waivedBy: 'path', onChange };

/** A value on both sides, as text, and how its form changed, if it did. */
interface Reformed {
  before: string;
  after: string;
  how?: string;
  location?: Location;
  ranges?: Range[];
}

/** Each is looked for in the whole candidate. */
const MOST_VOLATILE_LINES = 50;

function onChange(comparison: Required<Comparison>): Violation[] {
  return comparison.contract.forms.flatMap((selector) => {
    const found = selectsNodes(comparison.base.view, selector)
      ? inValues(selector, comparison)
      : inText(selector, comparison);
    return found.flatMap(({ before, after, how, location, ranges }) =>
      how
        ? {
            location,
            path: labelOf(selector),
            message: `The value was ${how}.`,
            next: 'Print it in its old form, which consumers parse.',
            ...evidenceOf(before, after),
            found: (location && fateValue(location, comparison)) ?? after,
            explains: { subtree: location, ranges },
            promise: promiseId('forms', selector),
          }
        : [],
    );
  });
}

function fateValue(location: Location, comparison: Required<Comparison>): Value | undefined {
  const fate = fateOf(location, comparison);
  return fate.is === 'kept' ? fate.now.value : undefined;
}

const textOf = (value: Value | undefined): string | undefined =>
  typeof value === 'string' ? value : value !== undefined && typeOf(value) === 'number' ? preview(value) : undefined;

function inValues(path: string, comparison: Required<Comparison>): Reformed[] {
  const { base, contract } = comparison;
  const placesOf = (selectors: readonly Selector[]): Location[] =>
    selectors.flatMap((selector) => select(base.view, selector).map(({ location = [] }) => location));
  // A digest may not change at all, which its own rule reports.
  const [selected, digests] = [treeOf(placesOf([subtreeRoot(path)])), treeOf(placesOf(contract.digests))];
  const pairAt = (location: Location): (Reformed & { location: Location })[] => {
    if (!selected.covers(location) || digests.covers(location)) return [];
    const [was, is] = [valueAt(base.view.json?.exact, location), fateValue(location, comparison)];
    const [before, after] = [textOf(was), textOf(is)];
    // A change of type is another rule's.
    return before === undefined || after === undefined || typeOf(was as Value) !== typeOf(is as Value)
      ? []
      : [{ before, after, location }];
  };
  const volatile = placesOf(contract.volatile)
    .flatMap(pairAt)
    .map((pair) => {
      const hidden = volatileMatches(pair.before, contract.volatile);
      const isWhole = valueAt(base.view.masked, pair.location) instanceof Masked;
      return {
        ...pair,
        how: isWhole
          ? volatileFormChange(pair.before, pair.after)
          : inVolatileLines(pair.before, hidden, pair.after).find(({ how }) => how)?.how,
      };
    });
  const altered = changesOf(comparison)
    .filter(({ kind, before }) => kind === 'altered' && !String(before).includes(VOLATILE_TEXT))
    .flatMap(({ location }) => pairAt(location));

  const factors = new Map<Reformed, number | undefined>();
  for (const siblings of groupBy(altered, ({ location }) => pathOf(location.slice(0, -1))).values()) {
    const factor = factorOf(siblings, false);
    for (const pair of siblings) factors.set(pair, factor);
  }
  const columns = [...groupBy(altered, ({ location }) => generalPathOf(location))].flatMap(([column, pairs]) => {
    const others = (): (string | undefined)[] => select(base.view, column).map(({ value }) => textOf(value));
    const scaled = factorOf(pairs, true);
    const factor =
      scaled && others().filter((text) => text && Number(text) !== 0).length === pairs.length ? scaled : undefined;
    // A short note among longer ones is prose too, while two words that recur are a state, such as "in progress".
    const isFree = pairs.filter(({ before }) => isProse(before)).length * 2 > pairs.length;
    return pairs.map((pair) => {
      const how = formChange(pair.before, pair.after);
      const isPhrase =
        /^[\p{L}\s.,]+$/u.test(pair.before) &&
        (isFree || (/\s/.test(pair.before) && new Set(pairs.map(({ before }) => before)).size === pairs.length));
      return {
        ...pair,
        how:
          (isPhrase && !gainedEscapeCodes(pair.before, pair.after) ? undefined : how) ??
          scaledBy(factor ?? factors.get(pair)),
      };
    });
  });
  return [...volatile, ...columns];
}

const factorOf = (pairs: Reformed[], isColumn: boolean): number | undefined =>
  sharedFactor(
    pairs.map(({ before, after }) => [before, after]),
    isColumn,
  );

function scaledBy(factor: number | undefined): string | undefined {
  const shown = (by: number): number => Number(by.toPrecision(10));
  return factor
    ? `${Math.abs(factor) < 1 ? `divided by ${shown(1 / factor)}` : `multiplied by ${shown(factor)}`}, like its neighbours`
    : undefined;
}

function inText(selector: Selector, { base, candidate }: Required<Comparison>): Reformed[] {
  const [old, now] = [select(base.view, selector), select(candidate, selector)];
  const paired = old.length === now.length ? old.map((was, index) => [was, now[index] as Selection] as const) : [];
  return paired.flatMap(([{ value, stable, range, location }, is]): Reformed[] => {
    const [before, after] = [String(value), String(is.value)];
    if (before === after) return [];
    const whole = { before: before.trim(), after: after.trim(), location, ranges: range && [range] };
    if (gainedEscapeCodes(before, after)) {
      const line = after.split('\n').find((text) => gainedEscapeCodes('', text)) ?? '';
      return [{ before: line.replace(ESCAPE_CODE, ''), after: line, location, how: formChange(before, after) }];
    }
    if (!range) return [{ ...whole, how: (stable === value ? formChange : volatileFormChange)(before, after) }];
    const how = stable === value && !whole.before.includes('\n') ? formChange(whole.before, whole.after) : undefined;
    if (how) return [{ ...whole, how }];
    const shifted =
      (by: number) =>
      ({ start, end }: Range): Range => ({ start: start + by, end: end + by });
    const hidden = overlapping(base.view.hidden, range).map(shifted(-range.start));
    return [...inVolatileLines(before, hidden, after), ...scaledNumbers(before, after, hidden)].map((found) => ({
      ...found,
      ranges: found.ranges?.map(shifted(range.start)),
    }));
  });
}

/** The numbers of a text that all changed by a factor between units. */
function scaledNumbers(before: string, after: string, hidden: Range[]): Reformed[] {
  const pairs = factChanges(before, after).flatMap(({ fact, now, isReplaced }) =>
    fact.kind === 'number' && now && isReplaced && overlapping(hidden, fact).length === 0
      ? { before: fact.text, after: now.text, ranges: [{ start: fact.start, end: fact.end }] }
      : [],
  );
  const how = scaledBy(factorOf(pairs, false));
  return how && pairs[0] ? [{ ...pairs[0], how, ranges: pairs.flatMap(({ ranges }) => ranges) }] : [];
}

/** Finds what stands in the place of each volatile stretch by the rest of its line, since its mask may no longer match. */
function inVolatileLines(before: string, hidden: Range[], after: string): Reformed[] {
  // A date and its time may have a mask each.
  const values: Range[] = [];
  for (const { start, end } of hidden) {
    const last = values.at(-1);
    if (last && /^,? *$/.test(before.slice(last.end, start))) last.end = end;
    else values.push({ start, end });
  }
  const lines = groupBy(values, ({ start }) => before.lastIndexOf('\n', start - 1) + 1);
  const seen = new Set<string>();
  return [...lines].slice(0, MOST_VOLATILE_LINES).flatMap(([start, ranges]) => {
    const end = `${before}\n`.indexOf('\n', start);
    const stable = collapseWhitespace(replaceRanges(before, ranges, '\0', { start, end }));
    const isFindable = /[\p{L}\d]/u.test(stable) || !before.trim().includes('\n');
    if (!isFindable || seen.has(stable) || stable.length > 500 || ranges.some((range) => range.end > end)) return [];
    seen.add(stable);
    const pattern = `^[ \\t]*${escapeRegExp(stable).replaceAll(' ', '[ \\t]+').replaceAll('\0', '(\\S.*?)')}[ \\t]*$`;
    const matcher = compilePattern(pattern).matcher(after);
    if (!matcher.find()) return [];
    const found = ranges.map((range, index) => ({
      before: before.slice(range.start, range.end),
      after: matcher.group(index + 1) ?? '',
      ranges: [range],
    }));
    // Words that were added beside a value are no part of it.
    const keepsForm = (was: string, is: string): boolean =>
      termsOf(is).some(({ text, kind }) => kind === termsOf(was)[0]?.kind && !volatileFormChange(was, text));
    return found.map((pair) => ({
      ...pair,
      how: keepsForm(pair.before, pair.after) ? undefined : volatileFormChange(pair.before, pair.after),
    }));
  });
}
