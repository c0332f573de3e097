import { identifyingNames } from '../../compare/identity.js';
import { GONE, pairItems } from '../../compare/pair-items.js';
import { groupBy } from '../../model/group.js';
import { type Location, pathOf, type Step } from '../../model/location.js';
import { childOf, equalValues, isEmpty, isObject, typeOf, type Value } from '../../model/value.js';
import { allEqual } from './proposal.js';
import { type Circumstances, isNow } from './shapes.js';

/** A place in a JSON output below which the runs are not compared further. */
export interface Spot {
  location: Location;
  /** Selects this place alone, naming list items by identity where they have one. */
  path: string;
  /** What each run has here. */
  values: Value[];
  /**
   * `scalar`: the same type in every run. `open`: a list whose length or kinds of item differ, or a map whose names do.
   * `erratic`: in some runs it is absent, empty or of another type, which no mask allows for.
   */
  kind: 'scalar' | 'open' | 'erratic';
}

export const memberPath = (step: Step): string => pathOf([step]).slice(1);

/** The name of the member that holds a place, or the list that it is in. */
export function keyOf(location: Location): string {
  return location.findLast((step) => typeof step === 'string') ?? '';
}

const shapeOf = (value: Value): string => `${typeOf(value)} ${isEmpty(value)}`;

/** Walks the runs' outputs side by side. */
export function spotsOf(outputs: Value[], circumstances: Circumstances): Spot[] {
  const spots: Spot[] = [];
  const visit = (found: (Value | undefined)[], location: Location, path: string): void => {
    const values = found.filter((value) => value !== undefined);
    const add = (kind: Spot['kind']): void => void spots.push({ location, path, values, kind });
    const [first] = values;
    if (values.length < found.length || !allEqual(values.map(shapeOf))) {
      add('erratic');
    } else if (Array.isArray(first)) {
      const lists = values as Value[][];
      const aligned = lists.map((list) => inOrderOf(first, list));
      if (!allEqual(aligned.map((list) => list.map(shapeOf).join()))) return void add('open');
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
  if (first.length !== list.length || equalValues(first, list)) return list;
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
