import { prebuilt } from '../model/prebuilt.js';
import { printJson, type Value } from '../model/value.js';
import { type Builder, editScalars, numberOf, printExactly, readBy, SyntaxFault } from './builder.js';
import type { Format } from './format.js';

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
/** Space, the dash of a list item, and comment lines. */
const LAYOUT = /(?:^ *#.*|\s|-(?=\s|$))*/my;
const KEY = new RegExp(String.raw`(?:${QUOTED}|[^\n:[",|\t]+)(?=[:[])`, 'y');
/** What follows a key, or opens a list without one: its length and fields, and the colon. */
const HEADER = new RegExp(String.raw`(?:\[\d+:?[|\t]?\](?:\{(?:${QUOTED}|[^":\n])*\})?)?:|\[\]`, 'y');
const TOKEN = new RegExp(String.raw`${QUOTED}|[-+.\w]*`, 'y');
const DELIMITER = / *[,|\t]?/y;

export const toon: Format = {
  name: 'toon',
  extensions: ['toon'],
  rank: 35,
  isAlternative: true,
  ...readBy('TOON', read),
  detect: (text) =>
    /^[ -]*([\w."][\w."-]*)?\[\d+:?[|\t]?\](\{.*\}:$|:)/m.test(text) && !/^\[\d+\]: *\w+:\//m.test(text)
      ? {}
      : undefined,
  print: (value) => `${printExactly(value, prebuilt('@toon-format/toon').encode)}\n`,
  edit: editScalars((value) => (/\\[bf]/.test(printJson(value)) ? undefined : printJson(value))),
};

/** The library gives events without positions, so a cursor follows them through the text. */
function read(text: string, top: Builder): undefined {
  const { decodeStreamSync, ToonDecodeError } = prebuilt('@toon-format/toon');
  const lines = text.split('\n');
  const indentSize = /^ +(?=[^\s#])/m.exec(text)?.[0].length;
  const open = [top];
  let cursor = 0;
  let key: { name: string; start: number } | undefined;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = cursor;
    const taken = pattern.exec(text)?.[0] ?? '';
    cursor += taken.length;
    return taken;
  };
  const add = (value: Value, valueStart: number): Builder => {
    const added = (open.at(-1) as Builder).add(key?.name, value, key?.start ?? valueStart, valueStart, cursor);
    key = undefined;
    return added;
  };

  try {
    for (const event of decodeStreamSync(lines, { strict: true, indentSize })) {
      if (event.type === 'endObject' || event.type === 'endArray') {
        open.pop();
        continue;
      }
      take(LAYOUT);
      const start = cursor;
      if (event.type === 'key') {
        // In a row of a table the key is not written.
        key = { name: event.key, start };
        const written = take(KEY);
        if (written.startsWith('"') || written.trim() === event.key) take(HEADER);
        else cursor = start;
      } else if (event.type === 'primitive') {
        const { value } = event;
        if (typeof value === 'string' && text[cursor] !== '"') cursor += value.length;
        else take(TOKEN);
        const written = text.slice(start, cursor);
        add(typeof value === 'number' && Number(written) === value ? numberOf(written) : value, start);
        take(DELIMITER);
      } else {
        if (text[cursor] === '[' && (!key || text.startsWith('[]', cursor))) take(HEADER);
        open.push(add(event.type === 'startArray' ? [] : {}, start));
      }
    }
  } catch (error) {
    if (!(error instanceof ToonDecodeError)) throw error;
    const offset = lines.slice(0, (error.line ?? 1) - 1).reduce((sum, { length }) => sum + length + 1, 0);
    throw new SyntaxFault(
      error.message.replace(/^(Line \d+: )?(.)/, (_, __, first) => first.toLowerCase()),
      offset,
    );
  }
}
