import { visit } from 'jsonc-parser';
import { LIMITS } from '../model/limits.js';
import { LocationTree, pathOf } from '../model/location.js';
import { InvalidInput } from '../model/problem.js';
import { ExactNumber, mapChildren, type Value } from '../model/value.js';

export interface Json {
  /** As `JSON.parse` gives it, for selectors and schemas. */
  plain: Value;
  /** The same, but with the numbers that a double would round kept exact. */
  exact: Value;
}

export interface Malformed {
  reason: string;
  offset: number;
}

/** Parses strictly: no comments, no duplicate keys, nothing after the value. */
export function parseJson(text: string): Json | Malformed {
  const inexact = new LocationTree<ExactNumber>();
  const names: (Set<string> | undefined)[] = [];
  let fault: Malformed | undefined;

  const enter = (members?: Set<string>): void => {
    if (names.push(members) <= LIMITS.jsonDepth) return;
    throw new InvalidInput(
      `The JSON is nested more than ${LIMITS.jsonDepth} levels deep. Check it as \`format: text\`.`,
    );
  };
  const leave = (): void => void names.pop();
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
          if (typeof value !== 'number') return;
          const written = text.slice(offset, offset + length);
          if (ExactNumber.isNeededFor(written)) inexact.reach(location()).mark = new ExactNumber(written);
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

/** Calls `map` on each string literal and each stretch between two, and joins the results. */
function mapLiterals(text: string, map: (part: string, isString: boolean) => string): string {
  const parts: string[] = [];
  let position = 0;
  for (let open = text.indexOf('"'); open >= 0; open = text.indexOf('"', position)) {
    let close = open + 1;
    while (close < text.length && text[close] !== '"') close += text[close] === '\\' ? 2 : 1;
    parts.push(map(text.slice(position, open), false), map(text.slice(open, close + 1), true));
    position = close + 1;
  }
  return parts.join('') + map(text.slice(position), false);
}

/** Valid JSON without its insignificant whitespace; escapes and numbers stay as written. */
export function compactJson(text: string): string {
  return mapLiterals(text, (part, isString) => (isString ? part : part.replace(/\s+/g, '')));
}

/** Rewrites decoded strings, keys included. What is not a valid string literal stays as it is. */
export function mapJsonStrings(text: string, map: (decoded: string) => string): string {
  return mapLiterals(text, (part, isString) => {
    if (!isString) return part;
    let decoded: string;
    try {
      decoded = JSON.parse(part);
    } catch {
      return part;
    }
    const mapped = map(decoded);
    return mapped === decoded ? part : JSON.stringify(mapped);
  });
}
