import type { Range } from '../model/draft.js';
import { DATE, ESCAPE_CODE, UUID } from './notation.js';

export type FactKind = 'id' | 'hash' | 'path' | 'address' | 'flag' | 'version' | 'date' | 'number' | 'value';

/** A word of a line, or a fact. */
export interface LineTerm extends Range {
  text: string;
  /** Absent for a word of prose. A `value` is a plain word that stands apart: in quotes, in a cell, after a label. */
  kind?: FactKind;
  /** For a number: the word that says what it counts. */
  label?: LineTerm;
}

export type Fact = LineTerm & { kind: FactKind };

const LETTER = String.raw`\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{M}`;
const TERM = new RegExp(
  [
    String.raw`(?<date>${DATE})(?![\w/])`,
    String.raw`(?<address>[a-z][a-z\d+]{1,15}://[^\s"'<>\`]*[\w/=])`.replace('\\`', '`'),
    String.raw`\d{1,3}(?:,\d{3})+(?:\.\d+)?(?![\w,])`,
    String.raw`\d+(?=/\d+(?![\w/.-]))|(?<=\d/)\d+(?![\w/.-])`,
    String.raw`\d+:\d+(?![\w:.])`,
    // A version after `@` is a fact of its own, and a path keeps its line and column.
    String.raw`(?:\{\w+\}|(?<!\d)/|/(?!\d+(?![\w/.-]))|@(?!v?\d)|[${LETTER}\d_~$%+.\\-])+`,
    String.raw`\p{L}+`,
  ].join('|'),
  'gu',
);
const POSITION = /(?::\d+){1,2}(?![\w.])|\(\d+, ?\d+\)/y;
const ABBREVIATION = /^(e\.g|i\.e|a\.k\.a|and\/or|n\/a|w\/o|i\/o|yes\/no|on\/off|\d+(st|nd|rd|th))$/i;
/** In a usage, `[options]` stands for the flags and names none. */
const ANY_OPTIONS = /^(options?|flags)$/i;
const SMALL_WORDS = new Set(
  'a an and are as at be by for from in is it of on or the to was were with out has have than'.split(' '),
);

/** The first that fits a term is its kind. */
const KINDS: [FactKind, RegExp][] = [
  ['flag', /^--?[a-z][\w.-]*$/i],
  ['hash', new RegExp(String.raw`^(?:${UUID}|(?=.*[a-f])(?=.*\d)[\da-f]{7,}|\d{16,})$`, 'i')],
  ['address', /^\d{1,3}(\.\d{1,3}){3}([:/]\d+)?$|^[\w.+-]+@[\w-]+\.[\w.-]+$/],
  ['version', /^(v\d+|\d+\.\d+)\.\d[\w.+-]*$/],
  ['number', /^[-+$]?\d[\d,]*([.:]\d+)?([a-zµ]{1,3}|%)?$/i],
  ['path', /[\p{L}\d][/\\]|[/\\][\p{L}\d._]|^\.\p{L}|[\p{L}\d]\.\p{L}|\p{L}.*:\d/u],
  // `{id}` stands for a saved value.
  ['id', /\{\w+\}|\p{L}.*\d|\d.*\p{L}|\d-\d|\w_\w|^@\w|^\$[A-Z]|^[a-z]+[A-Z][a-z]/u],
];

/** What may stand before a cell: the line's start, with a bullet or the branches of a tree; a wide gap; a border. */
const CELL_START = /(^[\s*+•|│├└─┬`-]*|\t| {2}|[|│] ?)$/;
const CELL_END = /^(\s*$|\t| {2}| ?[|│])/;
/** The number of a list item or of a quoted source line counts nothing, and the branch of a tree is no flag. */
const MARGIN = /^\s*(?=\S)(\d{1,3}[.)] |(?:> *)?\d+ *[|│](?!.*[|│]\s*$)|[| ]{0,80}[|`]--(?=[^`|]*$))/;
const CONTEXT = 40;
/** Unicode counts this sign as a letter. */
const INFORMATION_SIGN = /ℹ\uFE0F?/gu;
/** A line that quotes JSON, where `\n` parts two words and starts no path. */
const QUOTED_MEMBER = /"\w+": ?"/;

const blank = (text: string): string => ' '.repeat(text.length);

function withoutMarkup(printed: string): string {
  const line = printed.replace(ESCAPE_CODE, blank).replace(INFORMATION_SIGN, (sign) => '✱'.repeat(sign.length));
  if (!QUOTED_MEMBER.test(line)) return line;
  return line.replace(/\\./g, (pair) => (/[nrt]/.test(pair) ? '; ' : pair === '\\"' ? ' "' : pair));
}

/** The words and facts of one line. `offset` is where it starts, and `isInList` whether a lone word on it is an entry. */
export function termsOf(printed: string, offset = 0, isInList = false): LineTerm[] {
  const line = withoutMarkup(printed);
  const terms: LineTerm[] = [];
  const namesFrom = startOfNames(line);
  TERM.lastIndex = MARGIN.exec(line)?.[0].length ?? 0;
  for (let match = TERM.exec(line); match; match = TERM.exec(line)) {
    const lead = /^(\.{3,}|-{3,}|[-+]+(?=[/.]))/.exec(match[0])?.[0].length ?? 0;
    const start = match.index + lead;
    let end = match.index + match[0].length;
    while (end > start && '.-+'.includes(line.charAt(end - 1))) end--;
    POSITION.lastIndex = end;
    const position = POSITION.exec(line)?.[0];
    if (position && (/[./]/.test(line.slice(start, end)) || /:\d+:/.test(position + line.charAt(POSITION.lastIndex)))) {
      end += position.length;
      TERM.lastIndex = end;
    }
    const text = line.slice(start, end);
    if (!/[\p{L}\d]/u.test(text)) continue;
    const [before, after] = [line.slice(Math.max(0, start - CONTEXT), start), line.slice(end, end + CONTEXT)];
    const named = match.groups?.date ? 'date' : match.groups?.address ? 'address' : undefined;
    const kind =
      named ?? kindOf(text) ?? (start >= namesFrom || standsApart(text, before, after, isInList) ? 'value' : undefined);
    terms.push({ start: offset + start, end: offset + end, text, kind });
  }
  for (const [index, term] of terms.entries()) {
    if (term.kind === 'number')
      term.label = labelOf(term, terms[index - 1], terms[index + 1], (from, to) =>
        line.slice(from - offset, to - offset),
      );
  }
  return terms;
}

/** Where a line goes on with nothing but names: two or more with commas, or after a label many without a small word. */
function startOfNames(line: string): number {
  const label = /^\s*\w[\w ]{0,30}:\s/.exec(line)?.[0] ?? '';
  const rest = line.slice(label.length).trim();
  const isRow =
    label !== '' && /^[\w-]+( [\w-]+){7,}$/.test(rest) && !rest.split(' ').some((word) => SMALL_WORDS.has(word));
  return isRow || /^[\w-]+(, [\w-]+)+$/.test(rest) ? label.length : line.length;
}

function kindOf(text: string): FactKind | undefined {
  if (/^\p{L}\p{Ll}*$/u.test(text) || ABBREVIATION.test(text)) return undefined;
  const parts = text.split('-');
  // `no-unused-vars` is a name, and `up-to-date` is not.
  const isName = parts.length > 2 && !parts.some((part) => SMALL_WORDS.has(part));
  return KINDS.find(([, shape]) => shape.test(text.slice(0, 300)))?.[0] ?? (isName ? 'id' : undefined);
}

function standsApart(text: string, before: string, after: string, isInList: boolean): boolean {
  const around = before.slice(-1) + after.charAt(0);
  if (around === '[]' && ANY_OPTIONS.test(text)) return false;
  if (/^(""|''|``|‘’|“”)$/.test(around) || (around === '[]' && after.charAt(1) !== '(')) return true;
  if (/\w=$/.test(before) || (/\w((\*\*)?:(\*\*)?|\s+=)\s+$/.test(before) && CELL_END.test(after))) return true;
  if (/^\s*[-*] $/.test(before) && after.startsWith(': ') && /^\p{Ll}/u.test(text)) return true;
  if (/\w,$/.test(before) || /^,\w/.test(after)) return true;
  if (/[([]default( is|s to)?:? $/i.test(before) && /^[)\],]/.test(after)) return true;
  const isAlone = !/[\p{L}\d]/u.test(before + after);
  return CELL_START.test(before) && CELL_END.test(after) && (isInList || !isAlone);
}

function labelOf(
  number: LineTerm,
  previous: LineTerm | undefined,
  next: LineTerm | undefined,
  between: (from: number, to: number) => string,
): LineTerm | undefined {
  const isWord = (term?: LineTerm): term is LineTerm => term !== undefined && !term.kind && !SMALL_WORDS.has(term.text);
  const gap = isWord(previous) ? between(previous.end, number.start) : undefined;
  if (
    gap &&
    /^["*]*[:=]\**\s*$/.test(gap) &&
    !(isWord(next) && between(number.end, next.start) === ' ' && between(next.end, next.end + 1) !== ':')
  )
    return previous;
  if (/\D$/.test(number.text)) return undefined;
  if (isWord(next) && between(number.end, next.start) === ' ') return next;
  return gap && /^ [#(]?$/.test(gap) ? previous : undefined;
}

export const isFact = (term: LineTerm): term is Fact => term.kind !== undefined;

/** A line with its terms, which are found when first asked for. */
export interface FactLine extends Range {
  text: string;
  terms(): LineTerm[];
}

/** The lines of a text that are not blank. */
export function factLines(text: string, offset = 0): FactLine[] {
  const texts = text.split('\n');
  const isLone = (line = ''): boolean => /^[^\p{L}\d]*[\p{L}\d]\S*\s*$/u.test(line) && !line.trimEnd().endsWith(':');
  const isOnly = !text.trim().includes('\n');
  let end = offset - 1;
  return texts.flatMap((line, index) => {
    const start = end + 1;
    end = start + line.length;
    // A word alone on a line is a heading, or the end of a sentence, unless there are more like it.
    const terms = (): LineTerm[] =>
      termsOf(line, start, isOnly || isLone(texts[index - 1]) || isLone(texts[index + 1]));
    return line.trim() === '' ? [] : { start, end, text: line, terms };
  });
}

export function factsIn(text: string, offset = 0): Fact[] {
  return factLines(text, offset).flatMap(({ terms }) => terms().filter(isFact));
}

/** The fact as a finding quotes it: a number with what it counts. */
export function spanOf({ start, end, label }: LineTerm): Range {
  return { start: Math.min(start, label?.start ?? start), end: Math.max(end, label?.end ?? end) };
}
