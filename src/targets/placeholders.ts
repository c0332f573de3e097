import { unicodeEscape } from '../model/wording.js';

export type Values = Record<string, string>;

/** Replaces each `{name}` that has a value; other braces stay as typed. */
export function expand(text: string, values: Values): string {
  return text.replace(/\{([\w.-]+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? (values[name] as string) : whole,
  );
}

/** A path as it may be printed: plain, in a JSON string, or in a URL. */
function spellingsOf(path: string): string[] {
  const json = JSON.stringify(path).slice(1, -1);
  const ascii = json.replace(/[^ -~]/g, unicodeEscape);
  return [path, json, ascii, ascii.replaceAll('/', '\\/'), encodeURI(path)];
}

// Before a path: no part of a name, unless that is the end of an escape such as `\n` or of a colour code.
const AT_START = /(?:^|[^\p{L}\p{N}_.~}-]|\\[nrt]|\[[\d;]*m|(?:^|\s)-[A-Za-z]|\.\.\.)$/u;
// After it: no more of the name, though a full stop may end the sentence.
const CONTINUES = /^\.?[\p{L}\p{N}_-]/u;

/**
 * Turns machine paths back into placeholders, whole segments only and the longest first.
 * Where two placeholders name one path, the earlier entry wins.
 */
export function pathHider(paths: readonly (readonly [name: string, path: string])[]): (text: string) => string {
  const names = new Map(
    paths
      .toReversed()
      .flatMap(([name, path]) => (path === '/' ? [] : spellingsOf(path).map((spelling) => [spelling, name] as const))),
  );
  const spellings = [...names.keys()].sort((a, b) => b.length - a.length);
  return (text) =>
    spellings.reduce(
      (current, spelling) =>
        current.replaceAll(spelling, (_, offset: number) => {
          const end = offset + spelling.length;
          const isWhole =
            AT_START.test(current.slice(Math.max(0, offset - 24), offset)) &&
            !CONTINUES.test(current.slice(end, end + 3));
          return isWhole ? `{${names.get(spelling)}}` : spelling;
        }),
      text,
    );
}
