// Passes over the text of JSON that build no value. They accept any text, and are right for valid JSON.

import { LIMITS } from '../model/limits.js';
import { tryJson } from '../model/try-json.js';
import { ExactNumber, type Value, type ValueObject } from '../model/value.js';

const code = (char: string): number => char.charCodeAt(0);
const [QUOTE, BACKSLASH, NEWLINE, SPACE] = [code('"'), code('\\'), code('\n'), code(' ')];
const NUMBER = /[-+.\deE]+/y;

/** The offset just past the string literal that opens at `open`. */
function endOfString(text: string, open: number): number {
  for (let close = text.indexOf('"', open + 1); close >= 0; close = text.indexOf('"', close + 1)) {
    let escapes = 0;
    while (text.charCodeAt(close - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return close + 1;
  }
  return text.length;
}

export interface Survey {
  depth: number;
  /** As they count against the limit. */
  values: number;
  /** The members as written, so a duplicate key counts twice. */
  members: number;
  hasInexactNumber: boolean;
}

export function surveyJson(text: string): Survey {
  const survey: Survey = { depth: 0, values: 0, members: 0, hasInexactNumber: false };
  for (let index = 0, depth = 0; index < text.length; ) {
    const start = index++;
    const char = text[start] as string;
    if (char === '"') {
      survey.values++;
      index = endOfString(text, start);
    } else if (char === ':') {
      // The string before it was a key.
      survey.values--;
      survey.members++;
    } else if (char === '{' || char === '[') {
      survey.values += LIMITS.valuesPerContainer;
      survey.depth = Math.max(survey.depth, ++depth);
    } else if (char === '}' || char === ']') depth--;
    else if (char === 't' || char === 'f' || char === 'n') survey.values++;
    else if (char >= '0' && char <= '9') {
      survey.values++;
      NUMBER.lastIndex = start;
      NUMBER.test(text);
      index = NUMBER.lastIndex;
      survey.hasInexactNumber ||= ExactNumber.isNeededFor(text.slice(start, index));
    }
  }
  return survey;
}

/** The members of all objects in a value from `JSON.parse`. */
export function countMembers(value: Value): number {
  if (typeof value !== 'object' || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value as ValueObject);
  let count = children === value ? 0 : children.length;
  for (const child of children) count += countMembers(child);
  return count;
}

/** JSON without its insignificant whitespace; escapes and numbers stay as written. Records keep a line each. */
export function compactJson(text: string, hasRecords = false): string {
  const bytes = Buffer.from(text);
  let length = 0;
  let [isInString, isEscaped, isOnNewLine] = [false, false, false];
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] as number;
    if (!isInString && byte <= SPACE) {
      isOnNewLine ||= hasRecords && byte === NEWLINE && length > 0;
      continue;
    }
    if (isOnNewLine) bytes[length++] = NEWLINE;
    bytes[length++] = byte;
    if (byte === QUOTE && !isEscaped) isInString = !isInString;
    isEscaped = byte === BACKSLASH && !isEscaped;
    isOnNewLine = false;
  }
  return bytes.toString('utf8', 0, length);
}

/** Rewrites decoded strings, keys included. What is not a valid string literal stays as it is. */
export function mapJsonStrings(text: string, map: (decoded: string) => string): string {
  const parts: string[] = [];
  let position = 0;
  for (let open = text.indexOf('"'), end = 0; open >= 0; open = text.indexOf('"', end)) {
    end = endOfString(text, open);
    const decoded = tryJson(text.slice(open, end));
    if (typeof decoded !== 'string') continue;
    const mapped = map(decoded);
    if (mapped === decoded) continue;
    parts.push(text.slice(position, open), JSON.stringify(mapped));
    position = end;
  }
  return parts.join('') + text.slice(position);
}
