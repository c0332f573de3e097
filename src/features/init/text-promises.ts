import { wordsOf } from '../../compare/lines.js';
import { mergeRanges, overlapping, replaceRanges } from '../../compare/ranges.js';
import { containsText, select } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import type { Section } from '../../formats/format.js';
import { sectionsOf } from '../../formats/markdown.js';
import type { Range } from '../../model/draft.js';
import type { Projection, Selector } from '../../model/schemas/contract.js';
import { VOLATILE_TEXT } from '../../model/value.js';
import { collapseWhitespace, escapeRegExp } from '../../model/wording.js';
import { allEqual, type Noted, type Promises, type Runs, requiredIn } from './proposal.js';
import { digestPatterns, givesOrders } from './prose.js';

type Subject = Noted<Selector | { text: string }>;

const MOST_NAMED = 16;
const LABEL = /^[ \t]*(\p{L}[\p{L} _-]{0,30}:)(?=\s|$)/gmu;
const ANY_LINE = String.raw`^.*\S`;
const SENTENCE_LINE = '^.*[a-z][.!](?: .*)?$';
const OMISSION = /\d+ (?:\w+ )?(?:more|omitted|hidden|truncated|not shown)\b/;

// A required pattern must match as often as it does in the baseline.
const EVERY_LINE: Noted<Selector> = { value: { pattern: ANY_LINE }, note: 'no fewer lines' };
const EVERY_HEADING: Noted<Selector> = { value: { pattern: '^#+ .+' }, note: 'no fewer headings' };
const EVERY_ITEM: Noted<Selector> = {
  value: { pattern: String.raw`^ *(?:[-*+]|\d+[.)]) .+` },
  note: 'no fewer list items',
};
const EVERY_ROW: Noted<Selector> = { value: { pattern: String.raw`^\|.+` }, note: 'no fewer table rows' };

/** A text has no keys. Its headings, its labels and the number of its entries stand in for them. */
export function textPromises(samples: Runs<View>[]): Promises {
  const views = samples.map(({ outputs }) => outputs[0]);
  const isMarkdown = views[0]?.format.sections !== undefined;
  const instructions = (isMarkdown && sectionsWithOrders(views)) || linesWithOrders(views);
  // An instruction may be reworded and rewrapped; its obligations are what must stay.
  const counts = isMarkdown
    ? [EVERY_ITEM, EVERY_ROW].filter(({ value }) => !views.some((view) => isInstructed(value, instructions, view)))
    : [EVERY_LINE].filter(() => !instructions.includes('$') || isListing(views));
  const subjects = [...(isMarkdown ? headingsIn(views) : labelsIn(views)), ...counts];
  return {
    require: subjects.flatMap(({ value, note }) => {
      const some = samples.filter(({ outputs }) => holdsInAll(value, outputs));
      return some.length > 0 ? { value: requiredIn(value, some, samples), note } : [];
    }),
    digests: digestPatterns(views.map(wordsOf)),
    instructions,
    identity: {},
    projection: views.map(projectionIn).find(Boolean),
  };
}

function holdsInAll(subject: Subject['value'], views: View[]): boolean {
  if (typeof subject === 'object' && 'text' in subject) return views.every((view) => containsText(view, subject.text));
  const counts = views.map((view) => select(view, subject).length);
  return allEqual(counts) && counts[0] !== 0;
}

const maskedText = ({ text, hidden }: View, within?: Range): string =>
  replaceRanges(text, hidden, VOLATILE_TEXT, within);

function hasStableTitle(view: View, { start, bodyStart, title }: Section): boolean {
  return title.trim() !== '' && overlapping(view.hidden, { start, end: bodyStart }).length === 0;
}

function headingsIn(views: View[]): Subject[] {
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

function labelsIn(views: View[]): Subject[] {
  const labels = views.flatMap((view) => Array.from(view.text.matchAll(LABEL), ([, label = '']) => label));
  const distinct = new Set(labels.filter((label) => label.split(' ').length <= 3).map(collapseWhitespace));
  return distinct.size > MOST_NAMED ? [] : [...distinct].map((text) => ({ value: { text } }));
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
