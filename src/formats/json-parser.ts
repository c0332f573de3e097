import { visit } from 'jsonc-parser';
import { LIMITS, tooMany } from '../model/limits.js';
import { LocationTree, pathOf } from '../model/location.js';
import { tryJson } from '../model/try-json.js';
import { ExactNumber, mapChildren, type Value } from '../model/value.js';
import { tooDeep } from './builder.js';
import type { Malformed, Parsed } from './format.js';
import { countMembers, surveyJson } from './json-text.js';
import { addPart, type Part } from './outline.js';

/** How many more values an output may hold. The records of JSON Lines share one. */
export interface ValueQuota {
  values: number;
}

/** Parses strictly: no comments, no duplicate keys, nothing after the value. */
export function parseJson(text: string, quota: ValueQuota = { values: LIMITS.jsonValues }): Parsed | Malformed {
  return parseFast(text, quota) ?? parseStrictly(text, quota);
}

/** `JSON.parse` alone is enough for a valid text within the limits, with no duplicate key and no number to round. */
function parseFast(text: string, quota: ValueQuota): Parsed | undefined {
  const { depth, values, members, hasInexactNumber } = surveyJson(text);
  if (depth > LIMITS.jsonDepth || values > quota.values || hasInexactNumber) return undefined;
  const plain = tryJson(text) as Value | undefined;
  if (plain === undefined || countMembers(plain) !== members) return undefined;
  quota.values -= values;
  return { plain, exact: plain };
}

/** Finds the fault, or the numbers that a double would round. */
function parseStrictly(text: string, quota: ValueQuota): Parsed | Malformed {
  const inexact = new LocationTree<ExactNumber>();
  const names: (Set<string> | undefined)[] = [];
  let fault: Malformed | undefined;

  const spend = (values: number): void => {
    quota.values -= values;
    if (quota.values < 0) throw tooMany('The JSON holds', LIMITS.jsonValues, 'values');
  };
  const enter = (members?: Set<string>): void => {
    spend(LIMITS.valuesPerContainer);
    if (names.push(members) > LIMITS.jsonDepth) throw tooDeep('JSON');
  };
  // The parser also ends a container whose bracket is missing.
  const leave = (offset: number): void => void (/[\]}]/.test(text.charAt(offset)) && names.pop());
  // Thrown to stop the parser, which would otherwise try to recover.
  const stop = (reason: string, offset: number): never => {
    fault = { reason, offset };
    throw fault;
  };

  try {
    visit(
      text,
      {
        onObjectBegin: () => enter(new Set()),
        onArrayBegin: () => enter(),
        onObjectEnd: leave,
        onArrayEnd: leave,
        onObjectProperty(name, offset, _length, _line, _column, location) {
          const seen = names.at(-1);
          if (seen?.has(name)) stop(`the key ${pathOf([...location(), name])} occurs twice`, offset);
          seen?.add(name);
        },
        onLiteralValue(value, offset, length, _line, _column, location) {
          spend(1);
          if (typeof value !== 'number') return;
          const written = text.slice(offset, offset + length);
          if (!ExactNumber.isNeededFor(written)) return;
          spend(LIMITS.valuesPerExactNumber - 1);
          inexact.reach(location()).mark = new ExactNumber(written);
        },
        onError: (_code, offset, length) => stop(syntaxFault(text, offset, length, names.length), offset),
      },
      { disallowComments: true },
    );
    const plain = JSON.parse(text) as Value;
    return { plain, exact: withExactNumbers(plain, inexact) };
  } catch (error) {
    if (error instanceof SyntaxError) return { reason: 'it holds a character that JSON does not allow', offset: 0 };
    if (fault) return fault;
    throw error;
  }
}

function syntaxFault(text: string, offset: number, length: number, depth: number): string {
  if (depth > 0)
    return offset + length >= text.trimEnd().length && !/[\]}]\s*$/.test(text.slice(offset))
      ? 'it is cut off'
      : 'its syntax is wrong';
  return text.slice(0, offset).trim() === '' ? 'it starts with stray text' : 'stray text follows the value';
}

function withExactNumbers(value: Value, numbers: LocationTree<ExactNumber> | undefined): Value {
  if (!numbers?.children) return numbers?.mark ?? value;
  return mapChildren(value, (child, step) => withExactNumbers(child, numbers.children?.get(step)));
}

/** Adds the valid JSON `text`, which starts at `shift`, to `list`, and returns its part. */
export function addJsonParts(list: Part, text: string, shift: number): Part {
  let parent = list;
  let key: { name: string; start: number } | undefined;
  const begin = (kind: Part['kind'], offset: number, length: number): Part => {
    const [step, start] = key ? [key.name, key.start] : [parent.children.length, offset];
    key = undefined;
    return addPart(parent, kind, step, shift + start, shift + offset + length, shift + offset);
  };
  const enter = (kind: Part['kind']) => (offset: number) => {
    parent = begin(kind, offset, 1);
  };
  const leave = (offset: number): void => {
    parent.end = shift + offset + 1;
    parent = parent.parent as Part;
  };
  visit(text, {
    onObjectProperty(name, start) {
      key = { name, start };
    },
    onLiteralValue: (_, offset, length) => void begin('scalar', offset, length),
    onObjectBegin: enter('object'),
    onArrayBegin: enter('array'),
    onObjectEnd: leave,
    onArrayEnd: leave,
  });
  return list.children.at(-1) as Part;
}
