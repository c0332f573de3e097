import type { Range } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { collapseWhitespace, escapeRegExp } from '../model/wording.js';
import { factChanges } from './fact-changes.js';
import { type FactLine, factLines, isFact, termsOf } from './facts.js';
import { withoutShared } from './multiset.js';
import { ESCAPE_CODE, formChange, gainedEscapeCodes, isProse, scaledBy, volatileFormChange } from './notation.js';
import { compilePattern } from './pattern.js';
import { overlapping, replaceRanges } from './ranges.js';

/** A value on both sides, as text, and how its form changed, if it did. */
export interface Reformed {
  before: string;
  after: string;
  how?: string;
  /** Where it stands in the baseline's text. */
  ranges?: Range[];
}

/** Each is looked for in the whole candidate. */
const MOST_VOLATILE_LINES = 50;

/** The values of a text whose form may have changed. `hidden` are the volatile stretches of `before`. */
export function textFormChanges(before: string, after: string, hidden: Range[]): Reformed[] {
  if (gainedEscapeCodes(before, after)) {
    const line = after.split('\n').find((text) => gainedEscapeCodes('', text)) ?? '';
    return [{ before: line.replace(ESCAPE_CODE, ''), after: line, how: formChange(before, after) }];
  }
  const [old, now] = [before.trim(), after.trim()];
  const how = wholeFormChange(old, now, hidden.length > 0);
  if (how) return [{ before: old, after: now, how, ranges: [{ start: 0, end: before.length }] }];
  const scaled = scaledNumbers(before, after, hidden);
  const found = [...inVolatileLines(before, hidden, after), ...(scaled ?? inRecords(before, after, hidden))];
  return found.length > 0 ? found : inBareLines(before, after);
}

function wholeFormChange(before: string, after: string, isVolatile: boolean): string | undefined {
  if (before.includes('\0') && after !== '' && !after.includes('\0')) return 'stripped of its NUL separators';
  if (isVolatile || before.includes('\n')) return undefined;
  // A script takes all that such a command prints for the value.
  const lines = after.split('\n');
  const isAmongProse = /^\S+$/.test(before) && lines.includes(before) && lines.some(isProse);
  return isAmongProse ? 'printed alone, and now has other text around it' : formChange(before, after);
}

/** Where each line is one value, a script reads it from the start of that line. */
function inBareLines(before: string, after: string): Reformed[] {
  if (/\S[^\S\n]+\S/.test(before)) return [];
  const lines = factLines(after);
  const starts = new Set(lines.map((line) => fieldsOf(line)[0]?.text));
  const holders = new Map(
    lines.flatMap((line) => line.text.split(/[\s,'"]+/).map((field) => [field, line.text] as const)),
  );
  const moved = factLines(before).filter(({ text }) => /\w$/.test(text) && !starts.has(text) && holders.has(text));
  const ranges = moved.map(({ start, end }) => ({ start, end }));
  const how = 'alone on its line, and now has other text there';
  return moved.slice(0, 1).map(({ text }) => ({ before: text, after: holders.get(text) ?? '', how, ranges }));
}

/** The numbers of a text that all changed by a factor between units. */
function scaledNumbers(before: string, after: string, hidden: Range[]): Reformed[] | undefined {
  const pairs = factChanges(before, after).flatMap(({ fact, now, isReplaced }) =>
    fact.kind === 'number' && now && isReplaced && overlapping(hidden, fact).length === 0
      ? { before: fact.text, after: now.text, ranges: [{ start: fact.start, end: fact.end }] }
      : [],
  );
  const how = scaledBy(pairs, false);
  return how && pairs[0] ? [{ ...pairs[0], how, ranges: pairs.flatMap(({ ranges }) => ranges) }] : undefined;
}

type Field = Range & { text: string };

const fieldsOf = ({ text, start }: FactLine): Field[] =>
  Array.from(text.matchAll(/\S+/g), ({ 0: field, index }) => ({
    text: field,
    start: start + index,
    end: start + index + field.length,
  }));

/** In lines that a script would cut into fields, each field is a value. The first change of each kind stands for all. */
function inRecords(before: string, after: string, hidden: Range[]): Reformed[] {
  const lines = factLines(before);
  const [removed, added] = withoutShared(lines, factLines(after), ({ text }) => collapseWhitespace(text));
  if (removed.length !== added.length) return [];
  const widths = new Map(lines.map((line) => [line, fieldsOf(line).length]));
  const linesOfWidth = groupBy(widths.values(), (width) => width);
  const found = removed.flatMap((line, index): Reformed[] => {
    const now = added[index] as FactLine;
    const [fields, others, facts] = [fieldsOf(line), fieldsOf(now), line.terms().filter(isFact)];
    const ends = new Map(facts.map(({ start, end }) => [start, end]));
    const isFactField = ({ start, end }: Range): boolean => ends.get(start) === end;
    const isInColumns = fields.length === others.length && linesOfWidth.get(fields.length)?.length !== 1;
    if (!isInColumns || fields.filter(isFactField).length * 2 < fields.length) return [];
    if (withoutShared(fields, others, ({ text }) => text)[0].length === 0) {
      const how = 'moved to another place in its line';
      return [{ before: line.text, after: now.text, how, ranges: [{ start: line.start, end: line.end }] }];
    }
    return fields.flatMap(({ text, start, end }, at) => {
      const other = (others[at] as Field).text;
      const isValue = isFactField({ start, end }) && overlapping(hidden, { start, end }).length === 0;
      // A fact that is lost is not a matter of form.
      const how = isValue && keepsAll(text, other) ? formChange(text, other) : undefined;
      return how ? { before: text, after: other, how, ranges: [{ start, end }] } : [];
    });
  });
  return [...groupBy(found, ({ how }) => how).values()].map((alike) => ({
    ...(alike[0] as Reformed),
    ranges: alike.flatMap(({ ranges = [] }) => ranges),
  }));
}

const keepsAll = (before: string, after: string): boolean => after.replaceAll(',', '').includes(before);

/** Finds what stands in the place of each volatile stretch by the rest of its line, since its mask may no longer match. */
export function inVolatileLines(before: string, hidden: Range[], after: string): Reformed[] {
  // A date and its time may have a mask each.
  const values: Range[] = [];
  for (const { start, end } of hidden) {
    const last = values.at(-1);
    if (last && /^,? *$/.test(before.slice(last.end, start))) last.end = end;
    else values.push({ start, end });
  }
  const lines = groupBy(values, ({ start }) => before.lastIndexOf('\n', start - 1) + 1);
  const seen = new Set<string>();
  return [...lines].slice(0, MOST_VOLATILE_LINES).flatMap(([start, ranges]) => {
    const end = `${before}\n`.indexOf('\n', start);
    const stable = collapseWhitespace(replaceRanges(before, ranges, '\0', { start, end }));
    const isFindable = /[\p{L}\d]/u.test(stable) || !before.trim().includes('\n');
    if (!isFindable || seen.has(stable) || stable.length > 500 || ranges.some((range) => range.end > end)) return [];
    seen.add(stable);
    const pattern = `^[ \\t]*${escapeRegExp(stable).replaceAll(' ', '[ \\t]+').replaceAll('\0', '(\\S.*?)')}[ \\t]*$`;
    const matcher = compilePattern(pattern).matcher(after);
    if (!matcher.find()) return [];
    const found = ranges.map((range, index) => ({
      before: before.slice(range.start, range.end),
      after: matcher.group(index + 1) ?? '',
      ranges: [range],
    }));
    // Words that were added beside a value are no part of it.
    const keepsForm = (was: string, is: string): boolean =>
      termsOf(is).some(({ text, kind }) => kind === termsOf(was)[0]?.kind && !volatileFormChange(was, text));
    return found.map((pair) => ({
      ...pair,
      how: keepsForm(pair.before, pair.after) ? undefined : volatileFormChange(pair.before, pair.after),
    }));
  });
}
