const PARTS_AT_ONCE = 2 ** 16;

/** Like `replace` with a global pattern, which in a long text would take some 60 bytes for each match. */
export function replaceEvery(text: string, pattern: RegExp, replacement: string): string {
  if (text.length < PARTS_AT_ONCE) return text.replace(pattern, replacement);
  const parts: string[] = [];
  let [result, position] = ['', 0];
  for (const { 0: match, index } of text.matchAll(pattern)) {
    if (parts.push(text.slice(position, index), replacement) >= PARTS_AT_ONCE) result += parts.splice(0).join('');
    position = index + match.length;
  }
  return result + parts.join('') + text.slice(position);
}

export function countOccurrences(text: string, part: string): number {
  let count = 0;
  for (let index = text.indexOf(part); index >= 0; index = text.indexOf(part, index + 1)) count++;
  return count;
}

export const countLineBreaks = (text: string): number => countOccurrences(text, '\n');

export function collapseWhitespace(text: string): string {
  // A single space is left alone, which spares most texts a copy.
  return replaceEvery(text, /\s{2,}|[^\S ]/g, ' ').trim();
}

/** Whether `after` has every word of `before`, in order. What `clip` cut from either may be any words. */
export function keepsWords(before: string, after: string): boolean {
  const [was = [], is = []] = [before, after].map((text) => text.replace(/\S*…$/, '').match(/[\p{L}\d]+/gu) ?? []);
  const kept = is.reduce((count, word) => count + Number(word === was[count]), 0);
  return (
    was.length > 0 && kept >= (after.endsWith('…') ? Math.min(was.length, Math.max(3, is.length / 2)) : was.length)
  );
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  // Never end on half of a surrogate pair.
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function formatNumber(number: number): string {
  return String(Math.round(number * 10) / 10).replace(/\B(?=(\d{3})+(?!\d))/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few entries, and how many more there are. */
export function listed(entries: readonly string[], most = 5, separator = ', '): string {
  const rest = entries.length > most ? [`and ${formatNumber(entries.length - most)} more`] : [];
  return [...entries.slice(0, most), ...rest].join(separator);
}

/** A pattern, for JavaScript or RE2, that matches exactly this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** `durationMs` and `duration_ms` both read as "duration ms". */
export function wordsOfKey(key: string): string {
  return key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .toLowerCase();
}

/** The words that only one of two texts has. It is the same wherever one edit was made. */
export function editedWords(before = '', after = ''): string {
  const [was, is] = [before, after].map((text) => new Set(text.split(/\s+/))) as [Set<string>, Set<string>];
  const only = (own: Set<string>, other: Set<string>): string[] => [...own].filter((word) => !other.has(word));
  return JSON.stringify([only(was, is), only(is, was)]);
}

/** A text on one line, of at most `length` characters. */
export const oneLine = (text: string, length: number): string => clip(collapseWhitespace(text), length);

/** As JSON and JavaScript write a UTF-16 code unit. */
export const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** As a program writes a text between XML or HTML tags. */
export const withEntities = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
