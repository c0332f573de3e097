import { parseDocument } from 'yaml';
import { isObject } from '../model/value.js';

/** A text, in quotes only if it needs them. */
export function scalar(text: string): string {
  if (/^[-\w./][-\w./@= ]*$/.test(text) && parseDocument(text).toJS() === text) return text;
  const readsBetterInSingleQuotes = /["\\]/.test(text) && !/[\p{C}\u2028\u2029]/u.test(text);
  return readsBetterInSingleQuotes ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** A value on one line, quoted as the documentation does. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isObject(value)) return `{ ${members(value).join(', ')} }`;
  return typeof value === 'string' ? scalar(value) : String(value);
}

/** Each `key: value` of an object, but for those that are undefined. */
export function members(object: object): string[] {
  return Object.entries(object).flatMap(([key, value]) =>
    value === undefined ? [] : `${scalar(key)}: ${inline(value)}`,
  );
}
