import { subtreeRoot } from '../compare/jsonpath.js';
import { formChange, isProse, scaledBy, volatileFormChange } from '../compare/notation.js';
import { evidenceOf, preview } from '../compare/preview.js';
import { overlapping } from '../compare/ranges.js';
import type { Selection } from '../compare/select.js';
import { select, selectsNodes } from '../compare/select.js';
import { inVolatileLines, type Reformed, textFormChanges } from '../compare/text-forms.js';
import { stableText, type View, viewOf, volatileMatches } from '../compare/view.js';
import { type Contract, labelOf, promiseId } from '../model/contract.js';
import type { Range, Violation } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import type { Location } from '../model/location.js';
import { generalPathOf, pathOf, treeOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Capture } from '../model/snapshot.js';
import type { Value } from '../model/value.js';
import { Masked, typeOf, VOLATILE_TEXT, valueAt } from '../model/value.js';
import type { Comparison } from './shared/comparison.js';
import { comparisonOf, fateOf, hasBase } from './shared/comparison.js';
import { changesOf } from './shared/input-schemas.js';
import { unmetRequirements } from './shared/requirements.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'form-changed'> = { id: 'form-changed', severity: 'fail', waivedBy: 'path', onChange };

type PlacedForm = Reformed & { location?: Location };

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
            became: how,
            lost: location ? undefined : steadyTexts(comparison.base.view, ranges),
            explains: { subtree: location, ranges },
            promise: promiseId('forms', selector),
          }
        : [],
    );
  });
}

/** Whether two outputs say the same: they differ in volatile values at most, and those keep their form. */
export function saysTheSame(base: Capture, candidate: Capture, contract: Contract): boolean {
  if (base.stdout === candidate.stdout) return true;
  if (stableText(base, contract) !== stableText(candidate, contract)) return false;
  const view = contract.forms.length > 0 ? viewOf(candidate, contract) : undefined;
  const comparison = view && comparisonOf(contract, '', viewOf(base, contract), view);
  return !comparison || !hasBase(comparison) || onChange(comparison).length === 0;
}

/** A text has many values at one place. Those that are not volatile can be told by what they were. */
function steadyTexts({ text, hidden }: View, ranges: Range[] = []): Violation['lost'] {
  const steady = ranges.filter((range) => overlapping(hidden, range).length === 0);
  return steady.length > 0 ? { items: steady.map(({ start, end }) => text.slice(start, end)), among: [] } : undefined;
}

function fateValue(location: Location, comparison: Required<Comparison>): Value | undefined {
  const fate = fateOf(location, comparison);
  return fate.is === 'kept' ? fate.now.value : undefined;
}

const textOf = (value: Value | undefined): string | undefined =>
  typeof value === 'string' ? value : value !== undefined && typeOf(value) === 'number' ? preview(value) : undefined;

function inValues(path: string, comparison: Required<Comparison>): PlacedForm[] {
  const { base, contract } = comparison;
  const placesOf = (selectors: readonly Selector[]): Location[] =>
    selectors.flatMap((selector) => select(base.view, selector).map(({ location = [] }) => location));
  // A digest may not change at all, which its own rule reports.
  const [selected, digests] = [treeOf(placesOf([subtreeRoot(path)])), treeOf(placesOf(contract.digests))];
  const pairAt = (location: Location): (Reformed & { location: Location })[] => {
    if (!selected.covers(location) || digests.covers(location)) return [];
    const [was, is] = [valueAt(base.view.json?.exact, location), fateValue(location, comparison)];
    const [before, after] = [textOf(was), textOf(is)];
    if (before === undefined || after === undefined) return [];
    const isRetyped = typeOf(was as Value) !== typeOf(is as Value);
    return isRetyped && isTypeRequired(location, comparison) ? [] : [{ before, after, location }];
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

  const factors = new Map<Reformed, string | undefined>();
  for (const siblings of groupBy(altered, ({ location }) => pathOf(location.slice(0, -1))).values()) {
    const factor = scaledBy(siblings, false);
    for (const pair of siblings) factors.set(pair, factor);
  }
  const columns = [...groupBy(altered, ({ location }) => generalPathOf(location))].flatMap(([column, pairs]) => {
    const others = (): (string | undefined)[] => select(base.view, column).map(({ value }) => textOf(value));
    const scaled = scaledBy(pairs, true);
    const factor =
      scaled && others().filter((text) => text && Number(text) !== 0).length === pairs.length ? scaled : undefined;
    // A short note among longer ones is prose too, while two words that recur are a state, such as "in progress".
    const isFree = pairs.filter(({ before }) => isProse(before)).length * 2 > pairs.length;
    return pairs.map((pair) => {
      const how = formChange(pair.before, pair.after);
      const isPhrase =
        /^[\p{L}\s.,]+$/u.test(pair.before) &&
        /^\p{L}[\p{L}\s.,…]*$/u.test(pair.after) &&
        (isFree || (/\s/.test(pair.before) && new Set(pairs.map(({ before }) => before)).size === pairs.length));
      return {
        ...pair,
        how: (isPhrase ? undefined : how) ?? factor ?? factors.get(pair),
      };
    });
  });
  const retyped = changesOf(comparison)
    .filter(({ kind, before }) => kind === 'retyped' && !(before instanceof Masked))
    .flatMap(({ location }) => pairAt(location))
    .map((pair) => {
      const quoting = typeof fateValue(pair.location, comparison) === 'string' ? 'quoted' : 'stripped of its quotes';
      return { ...pair, how: pair.before === pair.after ? quoting : formChange(pair.before, pair.after) };
    });
  return [...volatile, ...columns, ...retyped];
}

/** `required-retyped` reports it then. */
function isTypeRequired(location: Location, comparison: Required<Comparison>): boolean {
  return memoize(comparison, 'retyped places', () =>
    treeOf(unmetRequirements(comparison).retyped.map((finding) => finding.location ?? [])),
  ).covers(location);
}

function inText(selector: Selector, { base, candidate }: Required<Comparison>): PlacedForm[] {
  const [old, now] = [select(base.view, selector), select(candidate, selector)];
  const paired = old.length === now.length ? old.map((was, index) => [was, now[index] as Selection] as const) : [];
  return paired.flatMap(([{ value, stable, range, location }, is]): PlacedForm[] => {
    const [before, after] = [String(value), String(is.value)];
    if (before === after) return [];
    if (!range)
      return [{ before, after, location, how: (stable === value ? formChange : volatileFormChange)(before, after) }];
    const shifted =
      (by: number) =>
      ({ start, end }: Range): Range => ({ start: start + by, end: end + by });
    const hidden = overlapping(base.view.hidden, range).map(shifted(-range.start));
    return textFormChanges(before, after, hidden).map((found) => ({
      ...found,
      ranges: found.ranges?.map(shifted(range.start)),
    }));
  });
}
