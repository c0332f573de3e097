import { canonicalJson, isEmpty, isObject, mapChildren, type Value } from '../../model/value.js';
import type { ContractVersions, LooserEdit } from './weakening.js';

const ANNOTATIONS = new Set([
  'title',
  'description',
  'examples',
  'default',
  'deprecated',
  'readOnly',
  'writeOnly',
  '$comment',
]);
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);
const SUBSCHEMAS = new Set([
  'items',
  'prefixItems',
  'additionalItems',
  'additionalProperties',
  'contains',
  'allOf',
  'anyOf',
  'then',
  'else',
]);
/** Under these, a stricter subschema can make the whole schema accept more. */
const INVERTING = new Set(['not', 'if', 'oneOf']);

/** What a waived `schema-violated` retires: all that the schema says of members with this name. */
export const schemaPromise = (member: string): string => `schema ${member}`;

export function schemaEdits({ before, after, breaksSchema }: ContractVersions): LooserEdit[] {
  if (onlyTightens(before.schema, after.schema)) return [];
  if (after.schema === undefined) {
    const next =
      'Put it back, and change only what the output no longer meets. To give all of it up, declare that in a migration of its own.';
    return [{ message: 'The schema was removed.', ...(breaksSchema && { isDeliberate: true, next }) }];
  }
  return [
    {
      message: 'The schema did more than gain properties, required names or annotations.',
      dropped: 'schema',
      follows(retired) {
        const isRetired = (name: unknown): boolean => retired.has(schemaPromise(String(name)));
        return onlyTightens(without(before.schema as Value, isRetired), without(after.schema as Value, isRetired));
      },
    },
  ];
}

/** The schema with nothing said of some members. */
function without(schema: Value, isRetired: (name: unknown) => boolean): Value {
  const inner = mapChildren(schema, (child) => without(child, isRetired));
  if (!isObject(inner)) return inner;
  const { required, properties, ...rest } = inner;
  const names = Array.isArray(required) ? required.filter((name) => !isRetired(name)) : required;
  const members = isObject(properties)
    ? Object.fromEntries(Object.entries(properties).filter(([name]) => !isRetired(name)))
    : properties;
  return {
    ...rest,
    ...(names && !isEmpty(names) && { required: names }),
    ...(members && !isEmpty(members) && { properties: members }),
  };
}

/** Whether a schema only gained `properties`, `required` names or annotations. */
function onlyTightens(before: unknown, after: unknown): boolean {
  return before === undefined || compare(before, after, true);
}

function compare(before: unknown, after: unknown, mayGain: boolean): boolean {
  if (Array.isArray(before) && Array.isArray(after)) {
    return before.length === after.length && before.every((schema, index) => compare(schema, after[index], mayGain));
  }
  if (!isObject(before) || !isObject(after)) return canonicalJson(before) === canonicalJson(after);
  return Object.keys({ ...before, ...after }).every((keyword) => {
    const [was, is] = [before[keyword], after[keyword]];
    if (ANNOTATIONS.has(keyword) || keyword.startsWith('x-')) return true;
    if (keyword === 'required' && Array.isArray(is)) {
      const names = Array.isArray(was) ? was : [];
      return names.every((name) => is.includes(name)) && (mayGain || names.length === is.length);
    }
    if (SCHEMA_MAPS.has(keyword) && isObject(is)) {
      const schemas = Object.entries(isObject(was) ? was : {});
      const gained = Object.keys(is).length > schemas.length;
      if (gained && (!mayGain || keyword === 'patternProperties')) return false;
      return schemas.every(([name, schema]) => compare(schema, is[name], mayGain));
    }
    if (SUBSCHEMAS.has(keyword) || INVERTING.has(keyword)) return compare(was, is, mayGain && !INVERTING.has(keyword));
    return canonicalJson(was) === canonicalJson(is);
  });
}
