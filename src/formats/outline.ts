import type { Range } from '../model/draft.js';
import type { Location, Step } from '../model/location.js';
import { clip, collapseWhitespace } from '../model/wording.js';

/** A stretch of an output: a value with its key, a Markdown section, or a line with those indented below it. */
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

export function rootPart(kind: Part['kind'], text: string): Part {
  return { kind, start: 0, valueStart: 0, end: text.length, children: [] };
}

export function locationOf({ parent, step }: Part): Location {
  return parent ? [...locationOf(parent), step as Step] : [];
}

/** The lines that are not blank, each with its line break. */
export function* linesOf(text: string): Generator<Range> {
  for (const { 0: line, index } of text.matchAll(/[^\n]+\n?/g))
    if (line.trim() !== '') yield { start: index, end: index + line.length };
}

/** Where a global pattern matches. */
export function runsOf(text: string, pattern: RegExp): Range[] {
  return Array.from(text.matchAll(pattern), ({ 0: run, index }) => ({ start: index, end: index + run.length }));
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

export function addPart(
  parent: Part,
  kind: Part['kind'],
  step: Step,
  start: number,
  end: number,
  valueStart = start,
): Part {
  const part: Part = { kind, step, start, valueStart, end, parent, children: [] };
  parent.children.push(part);
  return part;
}

/** Lines that differ only in their numbers look the same, so a log's lines fall into a few kinds. */
export function outlineLines(text: string): Part {
  const root = rootPart('lines', text);
  for (const { start, end } of linesOf(text)) {
    const line = text.slice(start, Math.min(end, start + 4 * LINE_LOOK_LENGTH));
    const look = clip(collapseWhitespace(line).replace(/\d+/g, '#'), LINE_LOOK_LENGTH);
    const heading = /^\s/.test(line) ? root.children.at(-1) : undefined;
    addPart(heading ?? root, 'lines', look, start, end);
    if (heading) heading.end = end;
  }
  return root;
}

/** Gives the part of a string in `text` the parts of what it decodes to, each placed among the string's escapes. */
export function graft(part: Part, text: string, inner: Part, decoded: string): void {
  const offsets = new Int32Array(decoded.length + 1);
  const isQuoted = text[part.valueStart] === '"';
  let position = part.valueStart + Number(isQuoted);
  for (let index = 0; index <= decoded.length; index++) {
    const isEscape = (): boolean => isQuoted && text[position] === '\\';
    while (index < decoded.length && position < part.end && text[position] !== decoded[index] && !isEscape())
      position++;
    offsets[index] = Math.min(position, part.end);
    position += isEscape() ? (text[position + 1] === 'u' ? 6 : 2) : 1;
  }
  const copy = ({ kind, children }: Part, owner: Part): void => {
    if (kind === 'lines') return;
    owner.kind = kind;
    for (const child of children) {
      const [start = 0, end = 0, valueStart] = [child.start, child.end, child.valueStart].map((at) => offsets[at]);
      copy(child, addPart(owner, child.kind, child.step ?? '', start, end, valueStart));
    }
  };
  copy(inner, part);
}

export interface Splice extends Range {
  replacement: string;
}

/** `text` with each stretch replaced. One that starts inside another only widens it. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const pieces: string[] = [];
  let position = 0;
  for (const { start, end, replacement } of splices.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= position) pieces.push(text.slice(position, start), replacement);
    position = Math.max(position, end);
  }
  return pieces.join('') + text.slice(position);
}
