import { inspect } from 'node:util';
import { InvalidInput } from '../model/problem.js';
import { isObject } from '../model/value.js';
import { clip } from '../model/wording.js';
import { suggest } from '../project/validate.js';

/** What an argument must be. Types do not reach a caller in JavaScript, and an ignored option is a false pass. */
export interface Shape {
  expected: string;
  test(value: unknown): boolean;
}

export const TEXT: Shape = { expected: 'a string', test: (value) => typeof value === 'string' };

export const NAME: Shape = {
  expected: 'a string that is not empty',
  test: (value) => TEXT.test(value) && value !== '',
};

export const SWITCH: Shape = { expected: 'true or false', test: (value) => typeof value === 'boolean' };

export const COUNT: Shape = {
  expected: 'a whole number, 1 or more',
  test: (value) => Number.isSafeInteger(value) && (value as number) >= 1,
};

export function oneOf(values: readonly string[]): Shape {
  return { expected: `one of ${values.join(', ')}`, test: (value) => values.includes(value as string) };
}

export function listOf(expected: string, entry: Shape['test']): Shape {
  return { expected: `an array of ${expected}`, test: (value) => Array.isArray(value) && value.every(entry) };
}

/** An object with this one key, whose value is a string. */
export function isWrapped(value: unknown, key: string): boolean {
  return isObject(value) && Object.keys(value).length === 1 && NAME.test(value[key]);
}

export function checkArgument(name: string, value: unknown, { expected, test }: Shape): void {
  if (!test(value)) throw new InvalidInput(`${name} must be ${expected}, but it is ${clip(inspect(value), 80)}.`);
}

export function checkOptions<Options>(caller: string, options: Options, shapes: Record<keyof Options, Shape>): void {
  const isPlain = (value: unknown): boolean => Object.prototype.toString.call(value) === '[object Object]';
  checkArgument(`The options of ${caller}`, options, { expected: 'an object', test: isPlain });
  for (const [key, value] of Object.entries(options as object)) {
    if (!Object.hasOwn(shapes, key))
      throw new InvalidInput(`${caller} has no option \`${key}\`. ${suggest(key, Object.keys(shapes))}`);
    if (value !== undefined) checkArgument(`The option \`${key}\` of ${caller}`, value, shapes[key as keyof Options]);
  }
}
