import { childrenOf, textOf } from '../model/value.js';
import { editScalars, readBy, SyntaxFault } from './builder.js';
import type { Format } from './format.js';
import { linesOf } from './outline.js';

const SURE_LINES = {
  '=': /^(export )?[A-Za-z_][\w.:/@-]*( = |=(?!\S* +[\w.-]+=))/,
  ':': /^ *[A-Za-z][\w()/-]*( [\w()/-]+){0,3}[ \t]*:([ \t]|$)/,
};
const LOG_LEVEL = /^ *(error|warn(ing)?|note|info|hint|fatal|debug|usage|tip)\b[^:\n]*:/im;
const FEWEST_LINES = { '=': 2, ':': 3 };

export const keyvalue: Format = {
  name: 'keyvalue',
  extensions: ['env', 'properties', 'keyvalue'],
  rank: 60,
  takes: ['delimiter'],
  isUntyped: true,
  ...readBy('key-value lines', (text, top, { delimiter = firstDelimiter(text) }) => {
    const entries: { key: string; start: number; column: number; valueStart: number; end: number }[] = [];
    for (const { start, end: lineEnd } of linesOf(text)) {
      const line = text.slice(start, lineEnd).trimEnd();
      // In `Key: value` lines, "# of files" is a key.
      if (line.startsWith('#') && (delimiter === '=' || !line.includes(delimiter))) continue;
      const [column, end, last] = [line.indexOf(delimiter), start + line.length, entries.at(-1)];
      // An indented line goes on with the value above, unless the keys are set flush right.
      if (last && /^\s/.test(line) && column !== last.column) last.end = end;
      else if (column < 1) throw new SyntaxFault(`a line has no key with "${delimiter}" after it`, start);
      else
        entries.push({
          key: line.slice(0, column).trim(),
          start,
          column,
          valueStart: start + column + delimiter.length,
          end,
        });
    }
    const object = top.add(undefined, {}, 0);
    for (const { key, start, valueStart, end } of entries) {
      const value = text.slice(valueStart, end).trimStart();
      object.add(key, value, start, end - value.length, end);
    }
    return undefined;
  }),
  detect(text) {
    const delimiter = firstDelimiter(text);
    const lines = text.trimEnd().split('\n');
    const keyed = lines.filter((line) => SURE_LINES[delimiter].test(line));
    const isFlat = keyed.every((line) => /^\S/.test(line) || line.indexOf(delimiter) === lines[0]?.indexOf(delimiter));
    const continued = lines.filter((line) => /^ +[^\s*-]/.test(line) && !SURE_LINES[delimiter].test(line));
    const isSure = isFlat && keyed.length + continued.length === lines.length && keyed.length > continued.length;
    return isSure && keyed.length >= FEWEST_LINES[delimiter] && !LOG_LEVEL.test(text) ? { delimiter } : undefined;
  },
  print: (value, { delimiter = '=' }) =>
    childrenOf(value)
      .map(([key, child]) => `${key}${delimiter === ':' ? ': ' : delimiter}${textOf(child)}\n`)
      .join(''),
  edit: editScalars(textOf),
};

function firstDelimiter(text: string): '=' | ':' {
  return /^(?!#)[^=:\n]*([=:])/m.exec(text)?.[1] === ':' ? ':' : '=';
}
