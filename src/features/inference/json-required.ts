import type { Document } from '../../formats/format.js';
import { groupBy } from '../../model/group.js';
import { generalPathOf, type Location, startsWith } from '../../model/location.js';
import type { Requirement } from '../../model/schemas/contract.js';
import { childOf, childrenOf, isObject, type Value } from '../../model/value.js';
import { emptiness, type Noted, type Runs, requiredIn } from './proposal.js';
import { memberPath, type Spot } from './spots.js';

const hasChildren = (value: Value | undefined): boolean => childrenOf(value ?? null).length > 0;

function sharedNames(values: Value[]): string[] {
  const names = isObject(values[0]) ? Object.keys(values[0]) : [];
  return names.filter((name) => values.every((value) => childOf(value, name) !== undefined));
}

function membersPath(path: string, names: string[]): string {
  if (names.length === 1) return path + memberPath(names[0] as string);
  return `${path}[${names
    .map((name) =>
      memberPath(name)
        .replace(/^\.(.*)/, "'$1'")
        .replace(/^\[|\]$/g, ''),
    )
    .join(',')}]`;
}

/** Paths for all that lies at `path` in `values`, but for the `erratic` places, which are relative to it. */
function pathsAround(path: string, values: Value[], erratic: Location[]): string[] {
  if (erratic.some(({ length }) => length === 0)) return [];
  // `..*` must match something, which it does not in an empty output.
  if (erratic.length === 0) return [values.every(hasChildren) ? `${path}..*` : path];
  const below = (locations: Location[]): Location[] => locations.map((location) => location.slice(1));
  if (values.every(Array.isArray)) {
    const inItems = pathsAround(`${path}[*]`, values.flat(), below(erratic));
    return inItems.length > 0 ? inItems : [path];
  }
  const at = (name: string): Value[] => values.map((value) => childOf(value, name) as Value);
  const within = (name: string): Location[] => erratic.filter((location) => startsWith(location, [name]));
  const names = sharedNames(values);
  const steady = names.filter((name) => within(name).length === 0);
  const deep = steady.filter((name) => at(name).every(hasChildren));
  const flat = steady.filter((name) => !deep.includes(name));
  const paths = [
    ...(flat.length > 0 ? [membersPath(path, flat)] : []),
    ...(deep.length > 0 ? [`${membersPath(path, deep)}..*`] : []),
    ...names
      .filter((name) => !steady.includes(name))
      .flatMap((name) => pathsAround(path + memberPath(name), at(name), below(within(name)))),
  ];
  return paths.length > 0 ? paths : [path];
}

/** A mask on a whole list or map hides its keys from `$..*`, so those that are always there are named. */
function pathsInside({ path, values }: Spot): string[] {
  const own = sharedNames(values).filter((name) => !/\d{4}/.test(name));
  if (own.length > 0) return [membersPath(path, own)];
  const items = values.flatMap((value) => childrenOf(value).map(([, child]) => child));
  const names = sharedNames(items);
  return names.length > 0 ? [membersPath(`${path}[*]`, names)] : [];
}

/** Protects every key that is there in every run. */
export function jsonRequired(samples: (Runs<Value> & { spots: Spot[] })[]): Noted<Requirement>[] {
  const wanted = samples.flatMap((sample) => {
    const ofKind = (kind: Spot['kind']): Spot[] => sample.spots.filter((spot) => spot.kind === kind);
    const erratic = groupBy(ofKind('erratic'), ({ location }) => generalPathOf(location));
    const locations = [...erratic.values()].map(([spot]) => (spot as Spot).location);
    const paths = [...pathsAround('$', sample.outputs, locations), ...ofKind('open').flatMap(pathsInside)];
    return [...new Set(paths)].map((path) => ({ path, sample }));
  });
  const kept = [...groupBy(wanted, ({ path }) => path)].map(([path, entries]) => ({
    value: requiredIn(
      path,
      entries.map(({ sample }) => sample),
      samples,
    ),
  }));
  return [...kept, ...emptiness('$[*]', samples, (output) => Array.isArray(output) && output.length === 0)];
}

/** A table without rows has no keys, but its header shows what the rows will have. */
export function columnsRequired(samples: Runs<Document>[]): Noted<Requirement>[] {
  const tables = samples.flatMap(({ outputs }) => outputs.map(({ json }) => json));
  if (tables.some((table) => hasChildren(table?.exact))) return [];
  const names = (tables[0]?.columns ?? []).filter((name) => tables.every((table) => table?.columns?.includes(name)));
  return names.length > 0 ? [{ value: membersPath('$[*]', names), note: 'the columns' }] : [];
}
