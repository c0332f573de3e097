import { distinctBy } from '../../model/group.js';
import { type Location, startsWith } from '../../model/location.js';
import { equalValues, type Value } from '../../model/value.js';
import {
  areDisjoint,
  type Branch,
  branchesOf,
  includes,
  itemSchemas,
  type Kind,
  propertyNames,
  propertySchemas,
  requiredNames,
  TooComplex,
  tupleLength,
  valuesOf,
} from './branches.js';
import { type Tightening, tightenings } from './constraints.js';
import { Subschema } from './schema.js';

/** What one schema accepts and another may refuse, or an annotation of the first with its fate. */
export type SchemaChange = { argument: Location } & (
  | { is: 'removed' | 'required' | 'closed' | 'too-complex' }
  | { is: 'renamed'; to: string }
  | { is: 'kinds-lost'; lost: Kind[]; left: Kind[] }
  | { is: 'values-lost'; lost: Value[] }
  | { is: 'values-listed'; values: Value[] }
  | ({ is: 'tightened' } & Tightening)
  | { is: 'annotated'; before: Subschema; after?: Subschema }
);

/** Enough for any real schema, and a bound on unions that multiply. */
const MOST_COMPARISONS = 200_000;
const MOST_DEPTH = 200;

/**
 * Compares two JSON Schemas by what they accept. An `argument` is the way to a value as `properties`, `items` and
 * `additionalProperties` lead there, however the schemas are laid out.
 */
export function schemaChanges(before: Value, after: Value): SchemaChange[] {
  try {
    return new SchemaWalk().compare([new Subschema(before)], [new Subschema(after)], []);
  } catch (error) {
    if (error instanceof TooComplex) return [{ is: 'too-complex', argument: [] }];
    throw error;
  }
}

export type Narrowing = Exclude<SchemaChange, { is: 'annotated' }>;

export function narrows(change: SchemaChange): change is Narrowing {
  return change.is !== 'annotated';
}

class SchemaWalk {
  /** The pairs of branches being compared. One that comes up again, in a recursive schema, adds nothing. */
  private readonly open = new Set<string>();
  private comparisons = 0;

  compare(before: Subschema[], after: Subschema[], argument: Location): SchemaChange[] {
    if (after.length === 0 && before.length === 0) return [];
    const [was, is] = [branchesOf(before), branchesOf(after)];
    const kinds = (branches: Branch[]): Kind[] => [...new Set(branches.map(({ kind }) => kind))];
    const left = kinds(is);
    const lostKinds = kinds(was).filter((kind) => !left.includes(kind));
    const changes: SchemaChange[] = lostKinds.length > 0 ? [{ is: 'kinds-lost', argument, lost: lostKinds, left }] : [];
    const lostValues: Value[] = [];
    for (const branch of was.filter(({ kind }) => left.includes(kind))) {
      for (const one of branch.values?.map((value) => ({ ...branch, values: [value] })) ?? [branch]) {
        const found = this.closest(one, is, argument);
        if (!found) lostValues.push(...(one.values ?? []));
        else changes.push(...found);
      }
    }
    if (lostValues.length > 0) changes.push({ is: 'values-lost', argument, lost: lostValues });
    return distinct(changes);
  }

  /** The changes to the option that takes most of `branch`; none if it is a value that no option lists. */
  private closest(branch: Branch, options: Branch[], argument: Location): SchemaChange[] | undefined {
    const [value] = branch.values ?? [];
    const alike = options.filter(
      ({ kind, values }) => kind === branch.kind && (value === undefined || !values || includes(values, value)),
    );
    const overlapping = alike.length > 1 ? alike.filter((option) => !areDisjoint(branch, option)) : alike;
    const cost = (changes: SchemaChange[]): number =>
      changes.filter(narrows).length + changes.filter(isEdit).length / 1000;
    let best: SchemaChange[] | undefined;
    for (const option of overlapping.length > 0 ? overlapping : alike) {
      const changes = this.compareBranches(branch, option, argument);
      if (!best || cost(changes) < cost(best)) best = changes;
      if (cost(best) === 0) break;
    }
    // An option of a tagged union that is gone is one loss, not one for each of its properties.
    const isGone = branch.kind === 'object' && alike.every((option) => areDisjoint(branch, option));
    const lostTags = isGone ? best?.filter(({ is }) => is === 'values-lost') : undefined;
    return lostTags?.length ? lostTags : best;
  }

  private compareBranches(before: Branch, after: Branch, argument: Location): SchemaChange[] {
    if (++this.comparisons > MOST_COMPARISONS || this.open.size > MOST_DEPTH) throw new TooComplex();
    return [
      ...(after.values && !before.values
        ? [{ is: 'values-listed' as const, argument, values: after.values }]
        : tightenings(before, after).map((tightening) => ({ is: 'tightened' as const, argument, ...tightening }))),
      ...this.compareContents(before, after, argument),
      ...annotationsOf(before, after, argument),
    ];
  }

  private compareContents(before: Branch, after: Branch, argument: Location): SchemaChange[] {
    if (before.kind !== 'object' && before.kind !== 'array') return [];
    const key = JSON.stringify([before.kind, placesOfContents(before), placesOfContents(after)]);
    if (this.open.has(key)) return [];
    this.open.add(key);
    const changes =
      before.kind === 'object'
        ? this.compareProperties(before, after, argument)
        : this.compareItems(before, after, argument);
    this.open.delete(key);
    return changes;
  }

  private compareProperties(before: Branch, after: Branch, argument: Location): SchemaChange[] {
    const [names, newNames] = [propertyNames(before), propertyNames(after)];
    const [required, newRequired] = [requiredNames(before), requiredNames(after)];
    const at = (name: string): Location => [...argument, 'properties', name];
    const compare = (name: string, newName = name): SchemaChange[] =>
      this.compare(propertySchemas(before, name), propertySchemas(after, newName), at(name));
    const added = newNames.filter((name) => !names.includes(name));
    const description = (branch: Branch, name: string): Value | undefined =>
      propertySchemas(branch, name)[0]?.get('description');

    const changes = names.flatMap((name, index): SchemaChange[] => {
      // A name that was only required is no loss to a caller who still sends it.
      if (!declares(before, name) || declares(after, name)) {
        const isNowRequired = newRequired.includes(name) && !required.includes(name);
        return [...(isNowRequired ? [{ is: 'required' as const, argument: at(name) }] : []), ...compare(name)];
      }
      const isTwin = (other: string): boolean =>
        description(before, name) !== undefined && description(before, name) === description(after, other);
      const takesItsPlace = (other: string): boolean =>
        newNames[index] === other &&
        required.includes(name) &&
        newRequired.includes(other) &&
        !compare(name, other).some(narrows);
      const to = added.find(isTwin) ?? added.find(takesItsPlace);
      if (to === undefined) return [{ is: 'removed', argument: at(name) }];
      added.splice(added.indexOf(to), 1);
      return [{ is: 'renamed', argument: at(name), to }];
    });

    const [others, newOthers] = [propertySchemas(before), propertySchemas(after)];
    // Where a schema lists its properties, callers send those, so one more that is optional refuses nobody.
    const isMap = !acceptsAnything(others) || (argument.length > 0 && valuesOf(before, 'properties').length === 0);
    for (const name of added) {
      if (newRequired.includes(name)) changes.push({ is: 'required', argument: at(name) });
      else if (isMap) changes.push(...compare(name).filter(narrows));
    }
    const rest = [...argument, 'additionalProperties'];
    const isClosed = branchesOf(newOthers).length === 0 && branchesOf(others).length > 0;
    const forbidden = after.parts
      .flatMap((part) => part.children('properties'))
      .filter(({ name, value }) => value === false && !names.includes(name));
    return [
      ...changes,
      ...(isClosed ? [{ is: 'closed' as const, argument: rest }] : this.compare(others, newOthers, rest)),
      ...forbidden.flatMap(({ name }) => compare(name)),
    ];
  }

  private compareItems(before: Branch, after: Branch, argument: Location): SchemaChange[] {
    const length = Math.max(tupleLength(before), tupleLength(after));
    const most = Math.min(length + 1, ...valuesOf(before, 'maxItems').map(Number));
    return Array.from({ length: most }, (_, index) => {
      const at = index < length ? [...argument, 'prefixItems', index] : [...argument, 'items'];
      return this.compare(itemSchemas(before, index), itemSchemas(after, index), at);
    }).flat();
  }
}

const CONTENT_KEYWORDS = ['properties', 'required', 'additionalProperties', 'items', 'prefixItems', 'maxItems'];

function placesOfContents({ parts }: Branch): Location[] {
  return parts.flatMap((part) =>
    CONTENT_KEYWORDS.some((keyword) => part.get(keyword) !== undefined) ? [part.location] : [],
  );
}

function declares(branch: Branch, name: string): boolean {
  return valuesOf(branch, 'properties').some((declared) => Object.hasOwn(Object(declared), name));
}

function acceptsAnything(schemas: Subschema[]): boolean {
  return schemas.every((schema) => schema.value === true || schema.spelling() === '[]');
}

function annotationsOf(before: Branch, after: Branch, argument: Location): SchemaChange[] {
  const now = after.parts.flatMap((part) => part.annotations());
  const all = before.parts.flatMap((part) => part.annotations());
  // A `$ref` may borrow another argument's schema and describe it anew. That argument answers for its own description.
  const isOverridden = (old: Subschema): boolean =>
    old.location[0] === 'properties' &&
    !startsWith(old.location, before.parts[0]?.location ?? []) &&
    all.find(({ name }) => name === old.name) !== old;
  return all
    .filter((old) => !isOverridden(old))
    .map((old) => {
      const alike = now.filter(({ name }) => name === old.name);
      return {
        is: 'annotated',
        argument,
        before: old,
        after: alike.find(({ value }) => equalValues(value, old.value)) ?? alike[0],
      };
    });
}

export function isEdit(change: SchemaChange): boolean {
  return change.is === 'annotated' && !equalValues(change.before.value, change.after?.value);
}

/** Each kind and each listed value of one schema finds the same change again. */
function distinct(changes: SchemaChange[]): SchemaChange[] {
  const keyOf = (change: SchemaChange): string =>
    JSON.stringify(
      change.is === 'annotated' ? [change.argument, change.before.location, change.after?.location] : change,
    );
  return distinctBy(changes, keyOf);
}
