import type { Location } from '../../model/location.js';
import { childOf, equalValues, type Value, valueAt } from '../../model/value.js';

/** What an MCP client assumes of a tool that does not say. */
const DEFAULTS = new Map<string, Value>([
  ['annotations.readOnlyHint', false],
  ['annotations.destructiveHint', true],
  ['annotations.idempotentHint', false],
  ['annotations.openWorldHint', true],
  ['execution', { taskSupport: 'forbidden' }],
  ['execution.taskSupport', 'forbidden'],
]);

/** The keywords whose members are named by the schema's author. */
const MAPS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

/**
 * Whether an edit in an MCP tool list takes nothing from a client, or nothing that another finding does not report.
 * `place` is where the value is, or would be, in `candidate`.
 */
export function isHarmlessInToolList(before: Value, candidate: Value, place: Location): boolean {
  const [list, , ...steps] = place;
  if (list !== 'tools') return false;
  const after = valueAt(candidate, place);
  if (steps[0] !== 'outputSchema') {
    const assumed = DEFAULTS.get(steps.join('.'));
    return after === undefined && assumed !== undefined && equalValues(before, assumed);
  }
  const [was, is] = [listOf(before), listOf(after)];
  switch (keywordAt(steps)) {
    case '$schema':
      return true;
    case 'additionalProperties':
      return typeof before === 'boolean';
    case 'type': {
      const types = after === undefined ? typesOfUnion(valueAt(candidate, place.slice(0, -1))) : is;
      return types.length > 0 && types.every((type) => was.includes(type));
    }
    case 'required': {
      const fields = valueAt(candidate, [...place.slice(0, -1), 'properties']);
      return (
        fields !== undefined && was.every((name) => is.includes(name) || childOf(fields, String(name)) === undefined)
      );
    }
    default:
      return false;
  }
}

const listOf = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

/** Generators write `type: [string, "null"]` as `anyOf` too. An option without a type matches no name. */
function typesOfUnion(schema: Value | undefined): Value[] {
  return listOf(childOf(schema, 'anyOf')).flatMap((option) => listOf(childOf(option, 'type') ?? null));
}

/** The last step, unless it is the name of a field. */
function keywordAt(steps: Location): string | undefined {
  return steps.reduce<string | undefined>(
    (last, step) => (last && MAPS.has(last) ? undefined : String(step)),
    undefined,
  );
}
