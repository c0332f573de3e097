import { canonicalJson, isObject } from '../../model/value.js';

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

/** Whether a schema only gained `properties`, `required` names or annotations. */
export function onlyTightens(before: unknown, after: unknown): boolean {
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
