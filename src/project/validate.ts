import type { ErrorObject } from 'ajv';
import { closest, distance } from 'fastest-levenshtein';
import { preview } from '../compare/preview.js';
import type { Step } from '../model/location.js';
import { pointerTokens } from '../model/pointer.js';
import { prebuilt } from '../model/prebuilt.js';
import type { FileKind } from '../model/schemas/index.js';
import { isObject, type Value } from '../model/value.js';
import { listed } from '../model/wording.js';
import { RULES } from '../rules/shared/registry.js';

export interface Fault {
  at: Step[];
  message: string;
  /** The message without its next step, for a file that nobody edits by hand. */
  cause?: string;
}

const TYPE_NAMES: Record<string, string> = {
  object: 'a map of `key: value` entries',
  array: 'a list, such as [one, two]',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
};

export function schemaErrors(kind: FileKind, data: unknown): ErrorObject[] {
  if (prebuilt(`${kind}-test`)(data)) return [];
  const validate = prebuilt(`${kind}-errors`);
  return validate(data) ? [] : [...(validate.errors ?? [])];
}

export function stepsOf({ instancePath }: ErrorObject): string[] {
  return pointerTokens(instancePath);
}

/** "Did you mean ...?" if one of `valid` is close, else the list of them. */
export function suggest(word: string, valid: readonly string[]): string {
  if (valid.length === 0) return '';
  const nearest = valid.find((name) => name.toLowerCase() === word.toLowerCase()) ?? closest(word, [...valid]);
  const isClose = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 2);
  return isClose
    ? `Did you mean \`${nearest}\`?`
    : `The nearest is \`${nearest}\`; valid are ${listed([...new Set(valid)], 40)}.`;
}

/** The one fault most worth telling, out of the many that a union of shapes gives. */
export function mainFault(errors: ErrorObject[]): Fault | undefined {
  for (const error of errors) {
    const unknown = unknownKey(error, errors);
    if (unknown) return unknown;
    if (error.keyword !== 'propertyNames' || !error.parentSchema?.propertyNames.expected) continue;
    const { propertyName: key } = error.params;
    const message = `"${key}" must be ${error.parentSchema.propertyNames.expected}. Rename it.`;
    return { at: [...stepsOf(error), key], message };
  }
  const depth = Math.max(...errors.map((error) => stepsOf(error).length));
  const deepest = errors.filter((error) => stepsOf(error).length === depth);
  const [first] = deepest;
  if (!first) return undefined;
  const error =
    deepest.findLast(({ keyword, instancePath }) => keyword === 'anyOf' && instancePath === first.instancePath) ??
    first;
  const at = stepsOf(error);
  const [cause, next] = describe(error, nameOf(at));
  return { at, message: `${cause} ${next}`, cause };
}

function nameOf(steps: string[]): string {
  if (steps.length === 0) return 'The file';
  const keys = `\`${steps.filter((step) => !/^\d+$/.test(step)).join('.')}\``;
  return /^\d+$/.test(steps.at(-1) ?? '') ? `An entry of ${keys}` : keys;
}

function unknownKey(error: ErrorObject, errors: ErrorObject[]): Fault | undefined {
  if (error.keyword !== 'additionalProperties') return undefined;
  const key: string = error.params.additionalProperty;
  const unions = errors.filter(
    ({ keyword, instancePath }) => keyword === 'anyOf' && instancePath === error.instancePath,
  );
  const shapes = [error.parentSchema, ...unions.flatMap(({ schema }) => schema as object[])] as {
    properties?: object;
  }[];
  const valid = [...new Set(shapes.flatMap(({ properties = {} }) => Object.keys(properties)))];
  if (valid.includes(key)) return undefined;
  const at = [...stepsOf(error), key];
  if (at.at(-2) === 'rules' && RULES.some(({ id, isFixed }) => id === key && isFixed)) {
    return { at, message: `\`rules\` cannot change ${key}, which guards the gate itself. Remove the entry.` };
  }
  const isSplitText = isObject(error.data) && error.data[key] === null && at.length > 1;
  const advice = isSplitText
    ? 'If it is part of a text with a comma or a colon, put that text in quotes.'
    : suggest(key, valid);
  return { at, message: `Unknown key \`${key}\`. ${advice}` };
}

function describe({ keyword, params, parentSchema, data, message }: ErrorObject, name: string): [string, string] {
  if (keyword === 'required') return [`${name} lacks \`${params.missingProperty}\`.`, 'Add it.'];
  if (keyword === 'enum')
    return [`${name} cannot be ${preview(data as Value, 60)}.`, suggest(String(data), params.allowedValues)];
  if (keyword === 'uniqueItems') return [`${name} names an entry twice.`, 'Remove one.'];
  const expected = parentSchema?.expected ?? (keyword === 'type' ? TYPE_NAMES[params.type] : undefined);
  return [
    `${name} ${expected ? `must be ${expected}` : message}, but it is ${preview(data as Value, 60)}.`,
    'Correct it.',
  ];
}
