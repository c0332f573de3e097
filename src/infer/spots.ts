import { generalPathOf, type Location, pathOf, type Step } from '../model/location.js';
import { childOf, equalValues, isEmpty, isObject, typeOf, type Value } from '../model/value.js';
import { GONE, identifyingNames, pairItems } from '../output/pair-items.js';
import { allEqual, groupBy } from './proposal.js';
import { type Circumstances, isNow } from './shapes.js';

/** A place in a JSON output below which the runs are not compared further. */
export interface Spot {
  location: Location;
  /** Selects this place alone, naming list items by identity where they have one. */
  path: string;
  /** What each run has here. */
  values: Value[];
  /**
   * `scalar`: the same type in every run. `open`: a list whose length differs, or a map whose names do.
   * `erratic`: in some runs it is absent, empty or of another type, which no mask allows for.
   */
  kind: 'scalar' | 'open' | 'erratic';
}

/** With more entries than this for one member name, `$..name` is written if it selects the same. */
const MOST_SPELLED_OUT = 4;

export const memberPath = (step: Step): string => pathOf([step]).slice(1);

/** The name of the member that holds a place, or the list that it is in. */
export function keyOf(location: Location): string {
  return location.findLast((step) => typeof step === 'string') ?? '';
}

/** Walks the runs' outputs side by side. */
export function spotsOf(outputs: Value[], circumstances: Circumstances): Spot[] {
  const spots: Spot[] = [];
  const visit = (found: (Value | undefined)[], location: Location, path: string): void => {
    const values = found.filter((value) => value !== undefined);
    const add = (kind: Spot['kind']): void => void spots.push({ location, path, values, kind });
    const [first] = values;
    if (values.length < found.length || !allEqual(values.map((value) => `${typeOf(value)} ${isEmpty(value)}`))) {
      add('erratic');
    } else if (Array.isArray(first)) {
      const lists = values as Value[][];
      if (!allEqual(lists.map(({ length }) => length))) return void add('open');
      const aligned = lists.map((list) => inOrderOf(first, list));
      const step = itemSteps(aligned);
      for (const index of first.keys()) {
        visit(
          aligned.map((list) => list[index]),
          [...location, index],
          path + step(index),
        );
      }
    } else if (isObject(first)) {
      const names = groupBy(
        values.flatMap((value) => Object.keys(value as object)),
        String,
      );
      if (hasVolatileNames(names, values.length, circumstances)) return void add('open');
      for (const name of names.keys()) {
        visit(
          values.map((value) => childOf(value, name)),
          [...location, name],
          path + memberPath(name),
        );
      }
    } else add('scalar');
  };
  visit(outputs, [], '$');
  return spots;
}

function inOrderOf(first: Value[], list: Value[]): Value[] {
  if (equalValues(first, list)) return list;
  const pairing = pairItems(first, list);
  return pairing.includes(GONE) ? list : pairing.map((index) => list[index] as Value);
}

function itemSteps([first = [], ...others]: Value[][]): (index: number) => string {
  const name = identifyingNames(first).find((candidate) =>
    others.every((list) => list.every((item, at) => childOf(item, candidate) === childOf(first[at], candidate))),
  );
  return (index) =>
    name === undefined ? `[${index}]` : `[?@${memberPath(name)}==${JSON.stringify(childOf(first[index], name))}]`;
}

/** Made-up names are new in nearly every run; an optional member recurs, or is alone. */
function hasVolatileNames(names: Map<string, string[]>, runs: number, circumstances: Circumstances): boolean {
  const passing = [...names.values()].filter(({ length }) => length < runs);
  const isNumbered = passing.length > 1 && passing.every(([name = '']) => /\d/.test(name));
  return (
    isNumbered ||
    passing.filter(({ length }) => length === 1).length >= runs ||
    [...names.keys()].some((name) => /\d{4}/.test(name) && isNow(name, circumstances))
  );
}

function holdersOf({ location }: Spot): string[] {
  return location.map((_, depth) => generalPathOf(location.slice(0, depth)));
}

/** Few paths that select the `chosen` spots and no other, each with the first spot that it stands for. */
export function pathsFor(chosen: ReadonlySet<Spot>, all: Spot[]): Map<string, Spot> {
  const paths = new Map<string, Spot>();
  const add = (path: string, spot: Spot): unknown => paths.has(path) || paths.set(path, spot);
  const fits = (spot: Spot): boolean => chosen.has(spot) || spot.values.every(isEmpty);
  const holders = new Set(all.flatMap((spot) => (fits(spot) ? [] : holdersOf(spot))));
  for (const [key, named] of groupBy(all, ({ location }) => keyOf(location))) {
    const groups = [...groupBy(named, ({ location }) => generalPathOf(location))].flatMap(([path, spots]) => {
      const own = spots.filter((spot) => chosen.has(spot));
      return own[0] ? { path, spots, own, first: own[0] } : [];
    });
    const isOnlyLeaf = (): boolean => all.every(({ location }) => !location.slice(0, -1).includes(key));
    if (groups[0] && groups.length > MOST_SPELLED_OUT && named.every(fits) && isOnlyLeaf()) {
      add(`$.${memberPath(key).replace(/^\[/, '.[')}`, groups[0].first);
      continue;
    }
    for (const { path, spots, own, first } of groups) {
      if ((spots.every(fits) && !holders.has(path)) || new Set(own.map((spot) => spot.path)).size > MOST_SPELLED_OUT)
        add(path, first);
      else for (const spot of own) add(spot.path, spot);
    }
  }
  return paths;
}
