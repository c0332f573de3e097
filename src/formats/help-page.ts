// Takes a --help page apart by its layout, which the common argument parsers share.
import type { Range } from '../model/draft.js';
import { collapseWhitespace } from '../model/wording.js';

export interface HelpPassage extends Range {
  text: string;
}

/** A flag or a command. Its `text` is what follows its names: its arguments and its description. */
export interface HelpEntry extends HelpPassage {
  names: string[];
}

export interface HelpPage {
  usage?: HelpPassage & { isLabelled: boolean };
  commands: HelpEntry[];
  flags: HelpEntry[];
  /** The flags that the usage names. */
  usageFlags: string[];
  /** All other paragraphs. */
  prose: HelpPassage[];
}

interface HelpLine extends HelpPassage {
  indent: number;
  /** The title of a drawn frame, or all that a frame holds. */
  isTitle: boolean;
}

const USAGE = /^(?:usage(?: of \S+)?:|(?:usage|synopsis):?$)\s*/i;
const GAP = /\s{2,}|\t| [-:] /;
const NAME = String.raw`--?(?:\[no-?\])?[A-Za-z\d?#@](?:[-.]?[\w?#+])*`;
const ARGUMENT = String.raw`\[=[^\]]*\]+|=[^\s,]*(?:,\S+)?|[ ]?(?:<[^>]*>|\[[^\]]*\]+|\{[^}]*\})[^\s,]*| [A-Z][A-Z\d_:=-]*(?![^\s,])| [^\s,-]+(?=, -)`;
/** One spelling of a flag, with its arguments and what leads to the next spelling. */
const SPELLING = new RegExp(
  String.raw`(${NAME})((?:${ARGUMENT})*)((?:\s*[,|/]\s*|\s+or\s+| )(?=${NAME})|\s+(?=${NAME}(?:\s\s|=|$)))?`,
  'y',
);
const COMMAND = /^[a-z\d_][\w:.+-]*$/;
const COMMANDS_HEADING = /\b(sub-?)?commands?\b|^topics\b/i;
/** They say nothing that the page's value does not. */
const PLAIN_HEADING = /^(available )?((sub)?commands|options|flags|optional arguments):?$/i;
/** A flag without a short spelling is often set this much further in. */
const SHORT_SPELLING = '-x, '.length;

export function readHelpPage(text: string): HelpPage {
  const lines = linesIn(text);
  const usage = takeUsage(lines);
  const page: HelpPage = { usage, commands: [], flags: [], usageFlags: flagsIn(usage?.text ?? ''), prose: [] };
  const program =
    usage?.text
      .split(' ')
      .slice(0, 6)
      .map((word) => word.replace(/^.*\//, '')) ?? [];
  let section: { listsCommands: boolean; indent?: number } = { listsCommands: false };
  let paragraph: HelpPassage | undefined;

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as HelpLine;
    const isOverDescription = line.text.startsWith('-') && (lines[at + 1]?.indent ?? 0) > line.indent;
    const isInProse = paragraph !== undefined && !GAP.test(line.text) && !isOverDescription;
    const flag = isInProse ? undefined : flagAt(line, isOverDescription);
    const choices = subparsersAt(line, usage?.text ?? '');
    const isInList = section.listsCommands && line.indent > 0 && line.indent === (section.indent ?? line.indent);
    const isExample =
      !GAP.test(line.text) && lines[at + 1]?.indent === line.indent && /^[A-Z]/.test(lines[at + 1]?.text ?? '');
    const entry = flag ?? (isInList && !choices && !isExample ? commandAt(line, program) : undefined);
    if (entry) {
      if (!flag) section.indent = line.indent;
      at = takeDescription(entry, lines, at);
      (flag ? page.flags : page.commands).push(entry);
      paragraph = undefined;
    } else if (choices) {
      page.commands.push({ ...line, names: choices, text: '' });
      section = { listsCommands: true, indent: line.indent + 2 };
      paragraph = { ...line, text: line.text.split(GAP).slice(1).join(' ') };
      page.prose.push(paragraph);
    } else if (line.text === '') paragraph = undefined;
    else if (isHeading(line, lines[at + 1], paragraph !== undefined)) {
      section = { listsCommands: listsCommands(line) };
      if (!PLAIN_HEADING.test(line.text)) page.prose.push({ ...line });
      paragraph = undefined;
    } else if (paragraph) Object.assign(paragraph, { text: `${paragraph.text} ${line.text}`, end: line.end });
    else {
      paragraph = { ...line };
      page.prose.push(paragraph);
    }
  }
  page.prose = page.prose
    .map((passage) => ({ ...passage, text: collapseWhitespace(passage.text) }))
    .filter(({ text }) => text);
  return page;
}

/** A drawn frame is layout, and its title a heading. */
function linesIn(text: string): HelpLine[] {
  let start = 0;
  return text.split('\n').map((written, at, all) => {
    const bare = written.replace(/[─-╿]/g, ' ').replace(/^(\s+)\*(?=\s+--)/, '$1 ');
    const isAloneInFrame = /^[╭┌]─+.$/.test(all[at - 1] ?? '') && /^[╰└]/.test(all[at + 1] ?? '');
    const isTitle = /^[╭┌].*\w/.test(written) || (isAloneInFrame && /^\p{Lu}[\p{L} &,/-]+$/u.test(bare.trim()));
    const indent = isTitle ? 0 : (/^\s*/.exec(bare)?.[0] ?? '').replace(/ {0,7}\t/g, ' '.repeat(8)).length;
    const line = { text: bare.trim() + (isTitle ? ':' : ''), indent, isTitle, start, end: start + written.length };
    start = line.end + 1;
    return line;
  });
}

/** Takes the usage out of `lines`. Without a label, it is an early line that shows a call. */
function takeUsage(lines: HelpLine[]): HelpPage['usage'] {
  const labelled = lines.findIndex(({ text }) => USAGE.test(text));
  const isCall = ({ text, indent }: HelpLine, at: number): boolean =>
    at < 6 &&
    indent === 0 &&
    (at === 0 ? /^[a-z./$][\w./-]*( [\w:-]+){0,2}( [[<].*)?$/ : /^[\w./-]+( [\w:-]+)* [[<]/).test(text);
  const first = labelled < 0 ? lines.findIndex(isCall) : labelled;
  const head = lines[first];
  if (!head) return undefined;
  const isBare = head.text.replace(USAGE, '') === '';
  let past = first + 1;
  while (isBare && lines[past]?.text === '') past++;
  for (let line = lines[past]; line?.text; line = lines[++past]) {
    const goesOn = line.indent > head.indent || /^(or|usage):/i.test(line.text) || (isBare && !/:$/.test(line.text));
    if (!goesOn || (flagAt(line) && (GAP.test(line.text) || line.indent <= SHORT_SPELLING))) break;
  }
  const taken = lines.splice(first, past - first, { ...head, text: '' });
  const text = collapseWhitespace(taken.map((line) => line.text).join(' '))
    .replace(USAGE, '')
    .replace(/^(usage|synopsis) /i, '');
  return { text, start: head.start, end: (taken.at(-1) as HelpLine).end, isLabelled: labelled >= 0 };
}

function isHeading({ text, indent }: HelpLine, next: HelpLine | undefined, isInProse: boolean): boolean {
  if (indent > 2 || text.length > 80) return false;
  // A sentence may be wrapped after a colon.
  if (text.endsWith(':')) return !isInProse || !next?.text || next.indent > indent;
  const standsOverList = !isInProse && (next?.indent ?? 0) > indent && text.split(' ').length <= 3;
  return indent === 0 && (/^[A-Z][A-Z &/-]+$/.test(text) || (standsOverList && /^[A-Z]/.test(text)));
}

/** A page that draws frames names its groups of commands by topic. */
function listsCommands({ text, isTitle }: HelpLine): boolean {
  if (/\b(option|flag|example)s?\b/i.test(text)) return false;
  return COMMANDS_HEADING.test(text) || (isTitle && !/\b(argument|parameter|variable|environment)s?\b/i.test(text));
}

/** `--[no-]color` is two spellings. */
function spellingsOf(name: string): string[] {
  return name.includes('[') ? [name.replace(/\[.*\]/, ''), name.replace(/[[\]]/g, '')] : [name];
}

/** `-abc` may be one flag or three, so it is left to the usage. */
function flagsIn(usage: string): string[] {
  const names = usage.match(new RegExp(String.raw`(?<=^|[\s[(|{])${NAME}`, 'g')) ?? [];
  return names.filter((name) => name.startsWith('--') || name.length === 2).flatMap(spellingsOf);
}

function flagAt(line: HelpLine, isOverDescription = false): HelpEntry | undefined {
  const names: string[] = [];
  const takes = new Set<string>();
  let position = 0;
  for (let hasNext = true; hasNext; ) {
    SPELLING.lastIndex = position;
    const [whole, name = '', argument, separator] = SPELLING.exec(line.text) ?? [];
    if (!whole) break;
    names.push(...spellingsOf(name));
    if (argument) takes.add(argument.replace(/^[= ]/, ''));
    [position, hasNext] = [position + whole.length, separator !== undefined];
  }
  const rest = line.text.slice(position);
  // At the margin, a sentence may start with a flag.
  const isSentence = line.indent === 0 && !/^(: |$)/.test(rest) && !GAP.test(line.text) && !isOverDescription;
  if (names.length === 0 || isSentence) return undefined;
  return { ...line, names, text: `${[...takes].join(' ')} ${rest.replace(/^\s*[:,-](\s|$)/, '')}` };
}

/** Some pages repeat the words of the call before each command. */
function commandAt(line: HelpLine, program: string[]): HelpEntry | undefined {
  const [term = ''] = line.text.split(GAP, 1);
  const hasDescription = term.length < line.text.length;
  const words = [...term.matchAll(/\S+/g)];
  const isPrefix = (at: number): boolean => at + 1 < words.length && program.includes(words[at]?.[0] ?? '');
  let first = 0;
  while (isPrefix(first) && (first === 0 || COMMAND.test(words[first + 1]?.[0] ?? ''))) first++;
  const from = words[first]?.index ?? 0;
  // A name of several words is known only by the gap after it.
  const word = String.raw`[a-z\d_][\w.+-]*(?::[\w.+-]+)*`;
  const several = hasDescription && words.length - first <= 5 ? `(?: ${word}(?![^ ])){0,2}` : '';
  const [whole, names] =
    new RegExp(String.raw`^(${word}(?:(?:, ?| ?\| ?)${word})+|${word}${several})[,:*]?(?!\S)`).exec(term.slice(from)) ??
    [];
  if (!whole || !names) return undefined;
  const rest = line.text.slice(from + whole.length);
  const aliases = /^ \(([\w, -]+)\)(?=\s\s|$)/.exec(rest);
  const all = `${names}${aliases ? `,${aliases[1]}` : ''}`.split(/ ?[,|] ?/);
  return { ...line, names: all, text: rest.slice(aliases?.[0].length).replace(/^\s+[-:] /, '') };
}

/** argparse puts its commands under a positional argument that the usage follows with dots. */
function subparsersAt({ text, indent }: HelpLine, usage: string): string[] | undefined {
  const [term = ''] = text.split(GAP, 1);
  if (indent === 0 || !/^(\{[\w,.:-]+\}|<?[\w-]+>?)$/.test(term) || !usage.endsWith(` ${term} ...`)) return undefined;
  return term.startsWith('{') ? term.slice(1, -1).split(',') : [];
}

/** Adds to `entry` the lines that are set further in, and returns the index of its last line. */
function takeDescription(entry: HelpEntry, lines: HelpLine[], at: number): number {
  const { indent, text } = lines[at] as HelpLine;
  const gap = /(?<!\s)(\s{2,}|\t)(?=[^\s-])/.exec(text);
  let column = gap ? indent + gap.index + gap[0].length : undefined;
  const deepestEntry = indent + Math.max(SHORT_SPELLING + 1, /^-\w,? +(?=--)/.exec(text)?.[0].length ?? 0);
  let last = at;
  for (let next = at + 1; next < lines.length; next++) {
    const line = lines[next] as HelpLine;
    if (line.text === '') continue;
    const isEntry = line.indent <= deepestEntry && line.indent < (column ?? Number.POSITIVE_INFINITY);
    if (line.indent <= indent || (isEntry && flagAt(line))) break;
    column ??= line.indent;
    // A word that was wrapped at its hyphen is one word.
    entry.text += /[a-z]-$/.test(entry.text) && /^[a-z]/.test(line.text) ? line.text : ` ${line.text}`;
    entry.end = line.end;
    last = next;
  }
  return last;
}
