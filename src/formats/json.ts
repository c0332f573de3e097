import type { Range } from '../model/draft.js';
import { printJson } from '../model/value.js';
import type { Format } from './format.js';
import { addJsonParts, parseJson } from './json-parser.js';
import { compactJson, mapJsonStrings } from './json-text.js';
import { type Part, rootPart, spliced } from './outline.js';

export const json = {
  name: 'json',
  title: 'JSON',
  extensions: ['json'],
  rank: 10,
  isAlternative: true,
  opening: /^[\s[]*(\{\s*"|\[\s*")/,
  // A bare number or word is text, though it may parse as JSON.
  detect: (text) => (/^\s*[[{]/.test(text) ? {} : undefined),
  parse: (text) => (text.trim() === '' ? { reason: 'it is empty' } : parseJson(text)),
  print: (value) => `${printJson(value)}\n`,
  outline: ({ text }) =>
    Object.assign(addJsonParts(rootPart('array', text), text, 0), { parent: undefined, step: undefined }),
  edit(text, edits) {
    const dropped = new Set(edits.flatMap(([part, value]) => (value === undefined ? part : [])));
    const owners = new Set([...dropped].map(({ parent }) => parent as Part));
    return spliced(text, [
      ...edits.flatMap(([{ valueStart: start, end }, value]) =>
        value === undefined ? [] : { start, end, replacement: printJson(value) },
      ),
      ...[...owners].flatMap((owner) => withCommas(owner, dropped).map((range) => ({ ...range, replacement: '' }))),
    ]);
  },
  compact: (text) => compactJson(text),
  mapStrings: mapJsonStrings,
} satisfies Format;

/** A child goes with the comma after it; those after the last that stays go with the comma before them. */
function withCommas({ children }: Part, dropped: ReadonlySet<Part>): Range[] {
  const lastKept = children.findLastIndex((child) => !dropped.has(child));
  return children.flatMap((child, index) => {
    if (!dropped.has(child)) return [];
    return index < lastKept
      ? { start: child.start, end: (children[index + 1] as Part).start }
      : { start: children[index - 1]?.end ?? child.start, end: child.end };
  });
}
