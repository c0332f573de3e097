import type { FormatOptions } from '../model/contract.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { InvalidInput } from '../model/problem.js';
import { withTimeLimit } from '../model/time-limit.js';
import { childOf, ExactNumber, mapChildren, typeOf, type Value } from '../model/value.js';
import { clip } from '../model/wording.js';
import type { Format, Parsed } from './format.js';
import { addPart, type Part, rootPart, spliced } from './outline.js';

/** Thrown by a reader at what its format does not allow. */
export class SyntaxFault {
  constructor(
    readonly reason: string,
    readonly offset?: number,
  ) {}
}

interface ValueCount {
  title: string;
  values: number;
  hasExactNumber: boolean;
}

/** A list or object that a reader fills. It keeps the limits, and notes spans only when an outline is wanted. */
export class Builder {
  constructor(
    readonly value: Value,
    private readonly tally: ValueCount,
    private readonly depth: number,
    private readonly part?: Part,
  ) {}

  /** Adds a member or, to a list, an item. `start` is that of its key. A list or object is filled through the result. */
  add(name: string | undefined, value: Value, start: number, valueStart = start, end = valueStart): Builder {
    const { tally } = this;
    const type = typeOf(value);
    const kind = type === 'array' || type === 'object' ? type : 'scalar';
    tally.values += kind === 'scalar' ? 1 : LIMITS.valuesPerContainer;
    tally.hasExactNumber ||= value instanceof ExactNumber;
    if (tally.values > LIMITS.jsonValues) throw tooMany(`The ${tally.title} holds`, LIMITS.jsonValues, 'values');
    if (kind !== 'scalar' && this.depth >= LIMITS.jsonDepth) throw tooDeep(tally.title);

    const step = Array.isArray(this.value) ? this.value.push(value) - 1 : (name ?? '');
    if (typeof step === 'string') {
      if (this.has(step)) throw new SyntaxFault(`the key ${clip(step, 60)} occurs twice`, start);
      setMember(this.value, step, value);
    }
    const part = this.part && addPart(this.part, kind, step, start, end, valueStart);
    this.extendTo(end);
    return new Builder(value, tally, this.depth + 1, part);
  }

  has(name: string): boolean {
    return childOf(this.value, name) !== undefined;
  }

  extendTo(end: number): void {
    for (let part = this.part; part && part.end < end; part = part.parent) part.end = end;
  }
}

export function setMember(object: Value, name: string, value: Value): void {
  if (name !== '__proto__') (object as Record<string, Value>)[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

export function tooDeep(title: string): InvalidInput {
  return new InvalidInput(
    `The ${title} is nested more than ${LIMITS.jsonDepth} levels deep. Check it as \`format: text\`.`,
  );
}

/** Adds the text's value to `top`, a list. Several values stand for a list of them. */
type FormatParser = (text: string, top: Builder, options: FormatOptions) => Omit<Parsed, 'plain' | 'exact'> | undefined;

/** A format's `parse` and `outline`, from one function that reads it. */
export function readBy(title: string, read: FormatParser): Pick<Format, 'title' | 'mostBytes' | 'parse' | 'outline'> {
  const run = (text: string, options: FormatOptions, part?: Part): Parsed =>
    withTimeLimit(`Reading the ${title}`, text.length, () => {
      const [values, tally] = [[] as Value[], { title, values: 0, hasExactNumber: false }];
      part?.children.splice(0);
      const more = read(text, new Builder(values, tally, 0, part), options);
      const exact = values.length > 1 ? values : (values[0] ?? null);
      return { exact, plain: tally.hasExactNumber ? rounded(exact) : exact, ...more };
    });
  return {
    title,
    mostBytes: LIMITS.largeBytes,
    parse(text, options) {
      try {
        return run(text, options);
      } catch (error) {
        if (error instanceof SyntaxFault) return error;
        throw error;
      }
    },
    outline({ text, options }) {
      const top = rootPart('array', text);
      run(text, options, top);
      const [only, another] = top.children;
      return only && !another ? Object.assign(only, { parent: undefined, step: undefined }) : top;
    },
  };
}

export function rounded(value: Value): Value {
  return value instanceof ExactNumber ? Number(value.text) : mapChildren(value, rounded);
}

/** A decimal number as JSON writes it. */
export const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;

export function numberOf(written: string): Value {
  return ExactNumber.isNeededFor(written) ? new ExactNumber(written) : Number(written);
}

/** Lets a library that knows only doubles print a value, with every digit of an exact number. */
export function printExactly(value: Value, print: (value: Value) => string): string {
  const texts: string[] = [];
  const marked = (inner: Value): Value =>
    inner instanceof ExactNumber ? `exactNumber${texts.push(inner.text) - 1}Marker` : mapChildren(inner, marked);
  return print(marked(value)).replace(/exactNumber(\d+)Marker/g, (marker, index) => texts[index] ?? marker);
}

/** A format's `edit` that replaces scalars where they stand, as long as `literal` can write each. */
export function editScalars(literal: (value: Value, written: string) => string | undefined): Format['edit'] {
  return (text, edits) => {
    const splices = edits.map(([{ kind, valueStart: start, end }, value]) => {
      const isScalar = kind === 'scalar' && value !== undefined && (value === null || typeof value !== 'object');
      const replacement = isScalar && start < end ? literal(value, text.slice(start, end)) : undefined;
      return replacement === undefined ? undefined : { start, end, replacement };
    });
    return splices.every((splice) => splice !== undefined) ? spliced(text, splices) : undefined;
  };
}
