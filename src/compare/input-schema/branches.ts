import { equalValues, isObject, typeOf, type Value } from '../../model/value.js';
import type { Subschema } from './schema.js';

/** JSON's types, with numbers split so that `integer` is one of them. */
const KINDS = ['null', 'boolean', 'integer', 'fraction', 'string', 'array', 'object'] as const;
export type Kind = (typeof KINDS)[number];

const MOST_BRANCHES = 4096;

/** One way to satisfy a schema: a value of one kind that satisfies each of `parts`, their `$ref` and unions aside. */
export interface Branch {
  kind: Kind;
  parts: Subschema[];
  /** The only values allowed, if they can be listed. */
  values?: Value[];
}

export class TooComplex extends Error {}

export function kindOf(value: Value): Kind {
  const type = typeOf(value);
  if (type !== 'number') return type;
  return Number.isInteger(value) ? 'integer' : 'fraction';
}

/** All of `schemas` as one union, whichever of `type`, `enum`, `anyOf`, `oneOf`, `allOf` and `$ref` they use. */
export function branchesOf(schemas: readonly Subschema[]): Branch[] {
  const anything = KINDS.map((kind): Branch => {
    const values = kind === 'null' ? [null] : kind === 'boolean' ? [true, false] : undefined;
    return { kind, parts: [], values };
  });
  return schemas.reduce((branches, schema) => restrict(branches, schema, []), anything);
}

function restrict(branches: Branch[], schema: Subschema, enclosing: Value[]): Branch[] {
  if (schema.value === true || branches.length === 0) return branches;
  if (schema.value === false || schema.child('not')?.spelling() === '[]') return [];
  if (!isObject(schema.value) || enclosing.includes(schema.value) || branches.length > MOST_BRANCHES)
    throw new TooComplex();
  const within = [...enclosing, schema.value];
  let result = branches.flatMap((branch) => restrictOne(branch, schema) ?? []);
  for (const part of [schema.target() ?? [], schema.children('allOf')].flat()) result = restrict(result, part, within);
  for (const union of ['anyOf', 'oneOf']) {
    const shared = result;
    if (schema.get(union)) result = schema.children(union).flatMap((option) => restrict(shared, option, within));
  }
  return result;
}

function restrictOne({ kind, parts, values }: Branch, schema: Subschema): Branch | undefined {
  const type = schema.get('type');
  const types = [type, schema.get('nullable') === true && 'null'].flat();
  const isNumber = kind === 'integer' || kind === 'fraction';
  if (type !== undefined && !types.includes(kind) && !(isNumber && types.includes('number'))) return undefined;
  const constant = schema.get('const');
  for (const listed of [schema.get('enum'), constant === undefined ? undefined : [constant]]) {
    if (!Array.isArray(listed)) continue;
    values = values
      ? values.filter((value) => includes(listed, value))
      : listed.filter((value) => kindOf(value) === kind);
  }
  return values?.length === 0 ? undefined : { kind, parts: [...parts, schema], values };
}

export function includes(values: readonly Value[], wanted: Value): boolean {
  return values.some((value) => equalValues(value, wanted));
}

/** Each value that the branch's parts give a keyword. */
export function valuesOf({ parts }: Branch, keyword: string): Value[] {
  return parts.map((part) => part.get(keyword)).filter((value) => value !== undefined);
}

export function requiredNames(branch: Branch): string[] {
  return [...new Set(valuesOf(branch, 'required').flat())].filter((name) => typeof name === 'string');
}

/** The properties that a caller is told of. */
export function propertyNames(branch: Branch): string[] {
  const declared = branch.parts.flatMap((part) =>
    part
      .children('properties')
      .filter(mayBeSent)
      .map(({ name }) => name),
  );
  return [...new Set([...declared, ...requiredNames(branch)])];
}

function mayBeSent({ value }: Subschema): boolean {
  return value !== false;
}

/** What a property must satisfy; without a name, one that is not declared. */
export function propertySchemas({ parts }: Branch, name?: string): Subschema[] {
  return parts.flatMap(
    (part) =>
      (name === undefined ? undefined : part.child('properties')?.child(name)) ??
      part.child('additionalProperties') ??
      [],
  );
}

/** How many leading items have a schema of their own. */
export function tupleLength({ parts }: Branch): number {
  return Math.max(0, ...parts.map((part) => tupleOf(part).length));
}

export function itemSchemas({ parts }: Branch, index: number): Subschema[] {
  return parts.flatMap(
    (part) => tupleOf(part)[index] ?? part.child(Array.isArray(part.get('items')) ? 'additionalItems' : 'items') ?? [],
  );
}

function tupleOf(part: Subschema): Subschema[] {
  return part.children(Array.isArray(part.get('items')) ? 'items' : 'prefixItems');
}

/** Whether no value can satisfy both: by kind, by listed values, or by a required property that tells them apart. */
export function areDisjoint(left: Branch, right: Branch, isNested = false): boolean {
  if (left.kind !== right.kind) return true;
  const [mine, theirs] = [left.values, right.values];
  if (mine && theirs) return !mine.some((value) => includes(theirs, value));
  if (left.kind !== 'object' || isNested) return false;
  return [...requiredNames(left), ...requiredNames(right)].some((name) => {
    const others = branchesOf(propertySchemas(right, name));
    return branchesOf(propertySchemas(left, name)).every((one) =>
      others.every((other) => areDisjoint(one, other, true)),
    );
  });
}
