import type { Location, Step } from './location.js';

export type JsonType = 'null' | 'boolean' | 'number' | 'string' | 'array' | 'object';

/** One spelling for every way to write a decimal number. */
function canonicalNumber(text: string): string {
  const [, sign, whole = '', fraction = '', exponent = '0'] = /^(-?)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  const digits = (whole + fraction).replace(/^0+/, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  if (end === 0) return '0';
  return `${sign}${digits.slice(0, end)}e${BigInt(exponent) + BigInt(digits.length - end - fraction.length)}`;
}

/** A number that a double would round. */
export class ExactNumber {
  readonly canonical: string;

  constructor(readonly text: string) {
    this.canonical = canonicalNumber(text);
  }

  static isNeededFor(text: string): boolean {
    if (text.length < 16 && !/e/i.test(text)) return false;
    const shortest = String(Number(text));
    return text !== shortest && canonicalNumber(text) !== canonicalNumber(shortest);
  }

  toJSON(): string {
    return this.text;
  }
}

export const VOLATILE_TEXT = '<volatile>';

/** Stands for a volatile value, of which only the type and whether it is empty count. */
export class Masked {
  constructor(
    readonly type: JsonType,
    readonly empty: boolean,
  ) {}

  toJSON(): string {
    return VOLATILE_TEXT;
  }
}

export type ValueObject = { [name: string]: Value };

export type Value = null | boolean | number | string | ExactNumber | Masked | Value[] | ValueObject;

export function typeOf(value: Value): JsonType {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value as JsonType;
  if (Array.isArray(value)) return 'array';
  if (value instanceof ExactNumber) return 'number';
  return value instanceof Masked ? value.type : 'object';
}

export function isObject(value: unknown): value is ValueObject {
  if (typeof value !== 'object' || value === null) return false;
  return !(Array.isArray(value) || value instanceof ExactNumber || value instanceof Masked);
}

export const isContainer = (value: Value): boolean => Array.isArray(value) || isObject(value);

export function isEmpty(value: Value): boolean {
  if (value instanceof Masked) return value.empty;
  if (Array.isArray(value)) return value.length === 0;
  return value === null || value === '' || (isObject(value) && Object.keys(value).length === 0);
}

export function childOf(value: Value | undefined, step: Step): Value | undefined {
  if (typeof step === 'number') return Array.isArray(value) ? value[step] : undefined;
  return isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export function childrenOf(value: Value): [Step, Value][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value) : [];
}

export function valueAt(root: Value | undefined, location: Location): Value | undefined {
  return location.reduce(childOf, root);
}

/** Unlike `childrenOf`, it takes no memory for each child. */
export function forEachChild(value: Value, visit: (child: Value, step: Step) => void): void {
  if (Array.isArray(value)) value.forEach(visit);
  else if (isObject(value)) for (const name of Object.keys(value)) visit(value[name] as Value, name);
}

/** A copy of a container with each child mapped; the container itself when no child changed. */
export function mapChildren(value: Value, map: (child: Value, step: Step) => Value): Value {
  let copy: Record<Step, Value> | undefined;
  forEachChild(value, (child, step) => {
    const mapped = map(child, step);
    if (mapped === child) return;
    copy ??= (Array.isArray(value) ? value.slice() : { ...(value as ValueObject) }) as Record<Step, Value>;
    copy[step] = mapped;
  });
  return copy ?? value;
}

export function replaceAt(root: Value, [first, ...rest]: Location, replacement: Value): Value {
  if (first === undefined) return replacement;
  return mapChildren(root, (child, step) => (step === first ? replaceAt(child, rest, replacement) : child));
}

export function equalValues(left: Value | undefined, right: Value | undefined): boolean {
  if (left === right) return true;
  if (left === undefined || right === undefined || typeOf(left) !== typeOf(right)) return false;
  if (left instanceof Masked || right instanceof Masked) return true;
  if (left instanceof ExactNumber) return right instanceof ExactNumber && left.canonical === right.canonical;
  if (Array.isArray(left)) {
    const others = right as Value[];
    return left.length === others.length && left.every((item, index) => equalValues(item, others[index]));
  }
  if (!isObject(left)) return false;
  const names = Object.keys(left);
  if (names.length !== Object.keys(right as ValueObject).length) return false;
  return names.every((name) => equalValues(left[name], childOf(right, name)));
}

/** Every string at or below `value`, in document order. */
export function stringsIn(value: Value, found: string[] = []): string[] {
  if (typeof value === 'string') found.push(value);
  else forEachChild(value, (child) => stringsIn(child, found));
  return found;
}

/** Compact JSON, with every digit of an exact number. */
export function printJson(value: Value): string {
  if (value instanceof ExactNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(printJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${childrenOf(value).map(([name, child]) => `${JSON.stringify(name)}:${printJson(child)}`)}}`;
}

/** A value as a format without types writes it. */
export function textOf(value: Value): string {
  return typeof value === 'string' ? value : value === null ? '' : printJson(value);
}

/** JSON with sorted keys, to compare settings that may be written in any order. */
export function canonicalJson(data: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(data, sorted) ?? '';
}

/** A lock is JSON, so a contract holds a number that a double would round as `{ [EXACT_KEY]: text }`. */
export const EXACT_KEY = '$exactNumber';

export function valueOfLiteral(literal: unknown): Value {
  const exact = childOf(literal as Value, EXACT_KEY);
  return typeof exact === 'string' ? new ExactNumber(exact) : mapChildren(literal as Value, valueOfLiteral);
}
