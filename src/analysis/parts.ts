import { visit } from 'jsonc-parser';
import { sectionsOf } from '../formats/markdown.js';
import type { Format } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import type { Location, Step } from '../model/location.js';
import { clip, collapseWhitespace } from '../model/wording.js';

/** A stretch of an output: a JSON value with its key, a Markdown section, or a line with those indented below it. */
export interface Part extends Range {
  kind: 'object' | 'array' | 'scalar' | 'section' | 'lines';
  /** A member name, an index, a heading or the look of a line. Absent for the whole output. */
  step?: Step;
  /** Where the value starts, after the key. */
  valueStart: number;
  parent?: Part;
  children: Part[];
}

const LINE_LOOK_LENGTH = 48;

/** `text` must be valid in `format`. */
export function partsOf(text: string, format: Format): Part {
  const root: Part = { kind: 'lines', start: 0, valueStart: 0, end: text.length, children: [] };
  if (format === 'markdown') addSections(root, text);
  else if (format === 'text') addLines(root, text);
  else {
    root.kind = 'array';
    const records = format === 'json' ? [{ start: 0, end: text.length }] : linesOf(text);
    for (const { start, end } of records) addValue(root, text.slice(start, end), start);
    if (format === 'json') return Object.assign(root.children[0] as Part, { parent: undefined, step: undefined });
  }
  return root;
}

export function locationOf({ parent, step }: Part): Location {
  return parent ? [...locationOf(parent), step as Step] : [];
}

/** The lines that are not blank, each with its line break. */
export function linesOf(text: string): Range[] {
  return Array.from(text.matchAll(/[^\n]+\n?/g))
    .filter(([line]) => line.trim() !== '')
    .map(({ 0: line, index }) => ({ start: index, end: index + line.length }));
}

/** How many of the ascending `offsets` are below `offset`. */
export function countBelow(offsets: readonly number[], offset: number): number {
  let low = 0;
  for (let high = offsets.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] as number) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Turns an offset in the decoded text, where CRLF is LF, into one in `text`. */
export function offsetsIn(text: string): (decoded: number) => number {
  const breaks = Array.from(text.matchAll(/\r\n/g), ({ index }, earlier) => index - earlier);
  return (decoded) => decoded + countBelow(breaks, decoded);
}

function add(parent: Part, kind: Part['kind'], step: Step, start: number, end: number, valueStart = start): Part {
  const part: Part = { kind, step, start, valueStart, end, parent, children: [] };
  parent.children.push(part);
  return part;
}

function addValue(list: Part, text: string, shift: number): void {
  let parent = list;
  let key: { name: string; start: number } | undefined;
  const begin = (kind: Part['kind'], offset: number, length: number): Part => {
    const [step, start] = key ? [key.name, key.start] : [parent.children.length, offset];
    key = undefined;
    return add(parent, kind, step, shift + start, shift + offset + length, shift + offset);
  };
  const enter = (kind: Part['kind']) => (offset: number) => {
    parent = begin(kind, offset, 1);
  };
  const leave = (offset: number): void => {
    parent.end = shift + offset + 1;
    parent = parent.parent as Part;
  };
  visit(text, {
    onObjectProperty(name, start) {
      key = { name, start };
    },
    onLiteralValue: (_, offset, length) => void begin('scalar', offset, length),
    onObjectBegin: enter('object'),
    onArrayBegin: enter('array'),
    onObjectEnd: leave,
    onArrayEnd: leave,
  });
}

function addSections(root: Part, text: string): void {
  const offsetOf = offsetsIn(text);
  let parent = root;
  for (const { title, start, end } of sectionsOf({ format: 'markdown', text: text.replaceAll('\r\n', '\n') })) {
    while (parent.parent && parent.end <= offsetOf(start)) parent = parent.parent;
    parent = add(parent, 'section', title, offsetOf(start), offsetOf(end));
  }
  if (root.children.length === 0) addLines(root, text);
}

/** Lines that differ only in their numbers look the same, so a log's lines fall into a few kinds. */
function addLines(root: Part, text: string): void {
  for (const { start, end } of linesOf(text)) {
    const line = text.slice(start, Math.min(end, start + 4 * LINE_LOOK_LENGTH));
    const look = clip(collapseWhitespace(line).replace(/\d+/g, '#'), LINE_LOOK_LENGTH);
    const heading = /^\s/.test(line) ? root.children.at(-1) : undefined;
    add(heading ?? root, 'lines', look, start, end);
    if (heading) heading.end = end;
  }
}
