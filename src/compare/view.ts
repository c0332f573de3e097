import { visit } from 'jsonc-parser';
import { type Document, documentOf } from '../formats/decode.js';
import { sectionsTitled } from '../formats/markdown.js';
import type { Contract } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { type LocationTree, treeOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Capture } from '../model/snapshot.js';
import { isEmpty, Masked, mapChildren, typeOf, type Value, VOLATILE_TEXT, valueAt } from '../model/value.js';
import { locationsOf } from './jsonpath.js';
import { matchRanges, searching } from './pattern.js';
import { mergeRanges, replaceRanges } from './ranges.js';

/** A document as a contract sees it: with its volatile values masked. */
export interface View extends Document {
  volatile: readonly Selector[];
  /** The JSON value with masks applied; null for text. */
  masked: Value;
  /** The volatile stretches of a text; none for JSON. */
  hidden: Range[];
}

export type ViewOptions = Pick<Contract, 'format' | 'volatile'>;

export function viewOf(capture: Capture | null | undefined, { format, volatile }: ViewOptions): View | undefined {
  const document = documentOf(capture, format);
  return document && memoize(document, `view ${JSON.stringify(volatile)}`, () => maskDocument(document, volatile));
}

export function maskDocument(document: Document, volatile: readonly Selector[]): View {
  const { json } = document;
  if (!json) return { ...document, volatile, masked: null, hidden: hiddenRanges(document, volatile) };
  const paths = volatile.filter((selector) => typeof selector === 'string');
  const values = treeOf(paths.flatMap((path) => locationsOf(path, json.plain)));
  const patterns = patternsIn(volatile);

  const mask = (value: Value, node: LocationTree<true> | undefined): Value => {
    if (node?.mark) return new Masked(typeOf(value), isEmpty(value));
    if (!node?.children && patterns.length === 0) return value;
    if (typeof value === 'string') return replaceRanges(value, volatileMatches(value, volatile), VOLATILE_TEXT);
    return mapChildren(value, (child, step) => mask(child, node?.children?.get(step)));
  };
  const masked = searching(patterns, document.text, () => mask(json.exact, values));
  return { ...document, volatile, masked, hidden: [] };
}

function patternsIn(selectors: readonly Selector[]): string[] {
  return selectors.flatMap((selector) =>
    typeof selector === 'object' && 'pattern' in selector ? selector.pattern : [],
  );
}

export function volatileMatches(text: string, volatile: readonly Selector[]): Range[] {
  return mergeRanges(patternsIn(volatile).flatMap((pattern) => matchRanges(pattern, text)));
}

function hiddenRanges(document: Document, volatile: readonly Selector[]): Range[] {
  const { text } = document;
  if (volatile.includes('$')) return [{ start: 0, end: text.length }];
  const bodies = volatile
    .flatMap((selector) =>
      typeof selector === 'object' && 'section' in selector ? sectionsTitled(document, selector.section) : [],
    )
    // The line breaks around a body stay, so that the headings stay on lines of their own.
    .map(({ bodyStart, end }) => ({ start: bodyStart + 1, end: end - 1 }))
    .filter(({ start, end }) => start < end);
  return mergeRanges([...bodies, ...volatileMatches(text, volatile)]);
}

const STAND_INS = { null: 'null', boolean: 'true', number: '0', string: '""', array: '[]', object: '{}' };

/** Stdout with a fixed stand-in for each volatile value: equal for two runs that differ in nothing else. */
export function stableText(capture: Capture, options: ViewOptions): string {
  const view = options.volatile.length > 0 ? viewOf(capture, options) : undefined;
  if (!view) return capture.stdout;
  return memoize(view, 'stable', () => {
    if (!view.json)
      return view.hidden.length > 0 ? replaceRanges(view.text, view.hidden, VOLATILE_TEXT) : capture.stdout;
    if (view.format === 'json') return withStandIns(capture.stdout, view.masked);
    if (view.masked instanceof Masked) return '';
    let record = 0;
    const rewrite = (line: string): string =>
      line.trim() ? withStandIns(line, valueAt(view.masked, [record++])) : line;
    return capture.stdout.split('\n').map(rewrite).join('\n');
  });
}

function withStandIns(text: string, masked: Value | undefined): string {
  const parts: string[] = [];
  let position = 0;
  let skipping: Masked | undefined;
  const replace = (start: number, end: number, replacement: string): void => {
    parts.push(text.slice(position, start), replacement);
    position = end;
  };
  const begin = (
    offset: number,
    _length: number,
    _line: number,
    _column: number,
    location: () => (string | number)[],
  ) => {
    const value = valueAt(masked, location());
    if (!(value instanceof Masked)) return true;
    skipping = value;
    replace(offset, offset, STAND_INS[value.type]);
    return false;
  };
  const end = (offset: number): void => {
    if (skipping) position = offset + 1;
    skipping = undefined;
  };
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue(literal, offset, length, _line, _column, location) {
      const value = valueAt(masked, location());
      if (value instanceof Masked) replace(offset, offset + length, STAND_INS[value.type]);
      else if (typeof value === 'string' && value !== literal) replace(offset, offset + length, JSON.stringify(value));
    },
  });
  return parts.join('') + text.slice(position);
}
