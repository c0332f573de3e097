import type { FactKind } from '../../compare/facts.js';
import { factLines, isFact } from '../../compare/facts.js';
import { wordsOf } from '../../compare/lines.js';
import { mergeRanges, overlapping, replaceRanges } from '../../compare/ranges.js';
import { containsText, select } from '../../compare/select.js';
import { selectedText } from '../../compare/selected-text.js';
import type { View } from '../../compare/view.js';
import type { TextSection } from '../../formats/format.js';
import { sectionsOf } from '../../formats/markdown.js';
import type { RequiredSubject } from '../../model/contract.js';
import { isRequiredText } from '../../model/contract.js';
import type { Range } from '../../model/draft.js';
import { groupBy } from '../../model/group.js';
import type { Projection, Selector } from '../../model/schemas/contract.js';
import { VOLATILE_TEXT } from '../../model/value.js';
import { collapseWhitespace, escapeRegExp } from '../../model/wording.js';
import { allEqual, emptiness, type Noted, type Promises, type Runs, requiredIn } from './proposal.js';
import { digestPatterns, givesOrders } from './prose.js';
import type { SortKeys } from './sorted.js';
import { sortKeyOf } from './sorted.js';
import { statusPatterns } from './statuses.js';

type NotedSubject = Noted<RequiredSubject>;
type Count = Noted<{ pattern: string }>;

const MOST_NAMED = 16;
/** With a short value: a longer one is a sentence. */
const LABEL = /^[ \t]*(\p{L}[\p{L} _-]{0,30}:)(?:\s+\S+){1,4}\s*$/u;
const ANY_LINE = String.raw`^.*\w`;
const SENTENCE_LINE = '^.*[a-z][.!](?: .*)?$';
const CHATTER = /^\W*(hint|tip|note|info|debug)\b\W|^\W*[A-Z]\w+ing\b.*(\.{3}|…)/i;
const OMISSION = /\d+ (?:\w+ )?(?:more|omitted|hidden|truncated|not shown)\b/;

// A required pattern must match as often as it does in the baseline.
const EVERY_LINE: Count = { value: { pattern: ANY_LINE }, note: 'no fewer lines' };
const EVERY_LINE_BUT_ASIDES: Count = {
  value: { pattern: String.raw`^[ \t]*[^(\s].*\w` },
  note: 'no fewer lines, but for those in brackets',
};
const EVERY_WORD: Count = { value: { pattern: String.raw`\w+` }, note: 'no fewer words' };
const EVERY_HEADING: Count = { value: { pattern: '^#+ .+' }, note: 'no fewer headings' };
const EVERY_ITEM: Count = {
  value: { pattern: String.raw`^ *(?:[-*+]|\d+[.)]) .+` },
  note: 'no fewer list items',
};
const EVERY_FENCE: Count = { value: { pattern: '^ *```' }, note: 'no fewer blocks of code' };
const EVERY_ROW: Count = { value: { pattern: String.raw`^\|.+` }, note: 'no fewer table rows' };

/** A text has no keys. Its facts stand in for them and, where it has none, its labels and the number of its entries. */
export function textPromises(samples: Runs<View>[]): Promises {
  const views = samples.map(({ outputs }) => outputs[0]);
  const hasSections = Boolean(views[0]?.format.sections);
  const instructions = (hasSections && sectionsWithOrders(views)) || linesWithOrders(views);
  const lines = views.flatMap(guardedLines);
  // Prose may be reworded and rewrapped, so its lines are not counted.
  const countable = hasSections
    ? [EVERY_ITEM, EVERY_ROW].filter(({ value }) => !views.some((view) => isInstructed(value, instructions, view)))
    : entryCount(lines).filter(
        () => isListing(views) && !lines.some((line, at) => isWrapped(line.text, lines[at + 1]?.text)),
      );
  const counts = countable.filter(({ value: { pattern } }) => {
    const entries = lines.filter(({ text }) => new RegExp(pattern).test(text) && /\w/.test(text));
    return entries.filter(({ hasOwnFact }) => !hasOwnFact).length * 2 > entries.length - Number(hasSections);
  });
  const marks = hasSections ? [EVERY_FENCE] : statusPatterns(lines.map(({ text }) => text));
  const subjects = [...(hasSections ? headingsIn(views) : labelsIn(lines)), ...counts, ...marks];
  const isBlank = ({ text }: View): boolean => text.trim() === '';
  const whole = views.every(isBlank) ? [] : ['$'];
  const isSorted = samples.every(({ outputs }) => allEqual(outputs.map(wordsOf))) && views.some(hasSortedLines);
  return {
    facts: whole,
    forms: whole,
    ordered: isSorted ? [{ value: '$', note: 'the lines are sorted' }] : [],
    require: [
      ...emptiness('$', samples, isBlank),
      ...subjects.flatMap(({ value, note }) => {
        const some = samples.filter(({ outputs }) => holdsInAll(value, outputs));
        return some.length > 0 ? { value: requiredIn(value, some, samples), note } : [];
      }),
    ],
    digests: digestPatterns(views.map(wordsOf)),
    instructions,
    identity: {},
    projection: views.map(projectionIn).find(Boolean),
  };
}

function holdsInAll(subject: NotedSubject['value'], views: View[]): boolean {
  if (isRequiredText(subject)) return views.every((view) => containsText(view, subject.text));
  const counts = views.map((view) => select(view, subject).length);
  return allEqual(counts) && counts[0] !== 0;
}

const maskedText = ({ text, hidden }: View, within?: Range): string =>
  replaceRanges(text, hidden, VOLATILE_TEXT, within);

function hasStableTitle(view: View, { start, bodyStart, title }: TextSection): boolean {
  return title.trim() !== '' && overlapping(view.hidden, { start, end: bodyStart }).length === 0;
}

function headingsIn(views: View[]): NotedSubject[] {
  const sections = views.flatMap((view) => sectionsOf(view).map((section) => ({ view, section })));
  // A number in a heading is usually a count or an id, which is content.
  const named = sections.filter(({ view, section }) => hasStableTitle(view, section) && !/\d\W*$/.test(section.title));
  const titles = [
    ...new Set(named.toSorted((a, b) => a.section.depth - b.section.depth).map(({ section }) => section.title)),
  ];
  return [
    ...titles.slice(0, MOST_NAMED).map((section) => ({ value: { section } })),
    ...(named.length < sections.length || titles.length > MOST_NAMED ? [EVERY_HEADING] : []),
  ];
}

interface GuardedLine {
  text: string;
  hasFact: boolean;
  /** One that no other line has, so that `facts` sees the line go. */
  hasOwnFact: boolean;
}

function guardedLines(view: View): GuardedLine[] {
  const lines = factLines(selectedText(view, '$').text).map(({ text, terms }) => ({
    text,
    facts: terms()
      .filter(isFact)
      .map((fact) => `${fact.text} ${fact.label?.text}`),
  }));
  const uses = groupBy(
    lines.flatMap(({ facts }) => [...new Set(facts)]),
    String,
  );
  return lines.map(({ text, facts }) => ({
    text,
    hasFact: facts.length > 0,
    hasOwnFact: facts.some((fact) => uses.get(fact)?.length === 1),
  }));
}

/** What to count in a text that lists things. Hints and notes on progress may go without a loss. */
function entryCount(lines: GuardedLine[]): Count[] {
  if (isCode(lines)) return [EVERY_WORD];
  if (lines.some(({ text }) => CHATTER.test(text))) return [];
  return [lines.some(({ text }) => /^\s*\(.* .*\)$/.test(text)) ? EVERY_LINE_BUT_ASIDES : EVERY_LINE];
}

/** Code has no wording to change, and may be laid out on fewer lines. */
const isCode = (lines: GuardedLine[]): boolean =>
  lines.some(({ text }) => /[;}>]$/.test(text)) &&
  lines.filter(({ text }) => /[,;({}>]$/.test(text)).length * 2 > lines.length;

/** Whether a sentence runs on from one line to the next. */
const isWrapped = (line: string, next = ''): boolean =>
  /( \p{Ll}+,?){4}$/u.test(line) && line.length > 50 && /^\s*\p{Ll}+\b/u.test(next);

function labelsIn(lines: GuardedLine[]): NotedSubject[] {
  const labels = lines.flatMap(({ text, hasFact }) =>
    hasFact || text.includes('\0') ? [] : (LABEL.exec(text)?.[1] ?? []),
  );
  const distinct = new Set(labels.filter((label) => label.split(' ').length <= 3).map(collapseWhitespace));
  return distinct.size > MOST_NAMED ? [] : [...distinct].map((text) => ({ value: { text } }));
}

/** Whether the lines are sorted by a column, a header and a total aside, or its dates or versions by themselves. */
function hasSortedLines(view: View): boolean {
  const lines = factLines(selectedText(view, '$').text)
    .map(({ terms }) => terms())
    .filter(({ length }) => length > 0);
  const rows = lines.map(
    (terms): SortKeys =>
      ({ ...terms.slice(0, 12).map(({ text }) => text), last: terms.at(-1)?.text }) as object as SortKeys,
  );
  const bodies = rows.length > 4 ? [rows, rows.slice(1), rows.slice(0, -1), rows.slice(1, -1)] : [rows];
  const ofKind = (wanted: FactKind): SortKeys[] =>
    lines.flatMap((terms) => terms.filter(({ kind }) => kind === wanted).slice(0, 1)).map(({ text }) => ({ text }));
  const series = [ofKind('date'), ofKind('version')].filter(({ length }) => length * 8 >= lines.length);
  return isListing([view]) && [...bodies, ...series].some((entries) => sortKeyOf(entries) !== undefined);
}

function isInstructed(selector: Selector, instructions: Selector[], view: View): boolean {
  const rangesOf = (other: Selector): Range[] => select(view, other).flatMap(({ range }) => range ?? []);
  const instructed = mergeRanges(instructions.flatMap(rangesOf));
  return rangesOf(selector).some((range) => overlapping(instructed, range).length > 0);
}

function linesMatching(pattern: string, views: View[]): string[] {
  return views.flatMap((view) => maskedText(view).match(new RegExp(pattern, 'gm')) ?? []);
}

function isListing(views: View[]): boolean {
  return linesMatching(SENTENCE_LINE, views).length * 3 <= linesMatching(ANY_LINE, views).length;
}

/** A listing that ends in a line of advice is still a listing, and only that line is an instruction. */
function linesWithOrders(views: View[]): Selector[] {
  const sentences = linesMatching(SENTENCE_LINE, views).join('\n\n');
  const rest = (view: View): string => maskedText(view).replace(new RegExp(SENTENCE_LINE, 'gm'), '');
  if (isListing(views) && givesOrders(sentences) && !views.map(rest).some(givesOrders))
    return [{ pattern: SENTENCE_LINE }];
  return views.some((view) => givesOrders(maskedText(view))) ? ['$'] : [];
}

/** The sections that give orders, unless most of the text does. */
function sectionsWithOrders(views: View[]): Selector[] | undefined {
  const titles = new Set<string>();
  for (const view of views) {
    const sections = sectionsOf(view);
    const ownText = (start: number, next: number): string =>
      maskedText(view, { start, end: sections[next]?.start ?? view.text.length });
    const ordering = sections.filter(({ bodyStart }, index) => givesOrders(ownText(bodyStart, index + 1)));
    const isMostly = ordering.length * 2 > sections.length || ordering.length > MOST_NAMED;
    const cannotBeNamed = ordering.some((section) => section.depth === 1 || !hasStableTitle(view, section));
    if (isMostly || cannotBeNamed || givesOrders(ownText(0, 0))) return undefined;
    for (const { title } of ordering) titles.add(title);
  }
  return [...titles].map((section) => ({ section }));
}

function projectionIn({ text }: View): Projection | undefined {
  if (!OMISSION.test(text)) return undefined;
  const lead = /\b(?:with|run|see|use)(?:: `?| `)(?=\w)/i.exec(text.slice(text.search(OMISSION)))?.[0];
  return {
    reaches: [{ text: 'a line that must stay within reach' }],
    detail: lead ? { from: { pattern: `${escapeRegExp(lead)}([^\`\\n]+)` } } : { append: ['--all'] },
  };
}
