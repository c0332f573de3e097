import type { Capture } from '../model/snapshot.js';
import { ExactNumber, isObject, Masked, typeOf, type Value, VOLATILE_TEXT } from '../model/value.js';
import { clip, formatNumber } from '../model/wording.js';

const PREVIEW_LENGTH = 200;

/** The start of a value as JSON. Its cost does not depend on the size of the value. */
export function preview(value: Value | undefined, length = PREVIEW_LENGTH): string {
  let text = '';
  for (const piece of pieces(value ?? null, length)) {
    text += piece;
    if (text.length > length) break;
  }
  return clip(text, length);
}

function* pieces(value: Value, length: number): Generator<string> {
  if (value instanceof ExactNumber) yield value.text;
  else if (value instanceof Masked) yield VOLATILE_TEXT;
  else if (Array.isArray(value)) {
    yield '[';
    for (const [index, item] of value.entries()) {
      if (index > 0) yield ',';
      yield* pieces(item, length);
    }
    yield ']';
  } else if (isObject(value)) {
    yield '{';
    for (const [index, name] of Object.keys(value).entries()) {
      yield `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
      yield* pieces(value[name] as Value, length);
    }
    yield '}';
  } else yield JSON.stringify(typeof value === 'string' ? value.slice(0, length) : value);
}

/** The first few of a list's items, a line each. */
export function previewItems(items: readonly (Value | undefined)[]): string {
  const rest = items.length > 3 ? [`and ${formatNumber(items.length - 3)} more`] : [];
  return [...items.slice(0, 3).map((item) => preview(item, 100)), ...rest].join('\n');
}

/** Two texts cut to the place where they start to differ. */
export function fromFirstDifference(before: string, after: string, length: number): { before: string; after: string } {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const start = shared < length / 2 ? 0 : shared - Math.floor(length / 4);
  const cut = (text: string): string =>
    clip((start > 0 ? '…' : '') + text.slice(start).replace(/^[\udc00-\udfff]/, ''), length);
  return { before: cut(before), after: cut(after) };
}

/** The evidence for a value that changed; either side may be absent. */
export function evidenceOf(before: Value | undefined, after: Value | undefined): { before?: string; after?: string } {
  if (typeof before === 'string' && typeof after === 'string') {
    return fromFirstDifference(JSON.stringify(before), JSON.stringify(after), PREVIEW_LENGTH);
  }
  return {
    ...(before !== undefined && { before: preview(before) }),
    ...(after !== undefined && { after: preview(after) }),
  };
}

const TYPE_NAMES = {
  null: 'null',
  boolean: 'a boolean',
  number: 'a number',
  string: 'a string',
  array: 'a list',
  object: 'an object',
};

export function typeName(value: Value): string {
  return TYPE_NAMES[typeOf(value)];
}

export function stderrOf({ stderr }: Capture): { after?: string; afterIsStderr?: true } {
  return stderr?.trim() ? { after: `stderr: ${clip(stderr.trim(), 1000)}`, afterIsStderr: true } : {};
}
