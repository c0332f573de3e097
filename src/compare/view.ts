import { editValues } from '../formats/document.js';
import type { Document, ValueEdit } from '../formats/format.js';
import { sectionsTitled } from '../formats/markdown.js';
import type { Contract, Reading } from '../model/contract.js';
import { isPattern, isSection } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { below, type Location, type LocationTree, treeOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Capture } from '../model/snapshot.js';
import {
  childOf,
  forEachChild,
  isEmpty,
  Masked,
  mapChildren,
  typeOf,
  type Value,
  VOLATILE_TEXT,
} from '../model/value.js';
import { documentOf } from './decode.js';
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

export type ViewOptions = Reading & Pick<Contract, 'volatile'>;

export function viewOf(capture: Capture | null | undefined, options: ViewOptions): View | undefined {
  const { volatile } = options;
  const document = documentOf(capture, options);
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

export function patternsIn(selectors: readonly Selector[]): string[] {
  return selectors.flatMap((selector) => (isPattern(selector) ? selector.pattern : []));
}

export function volatileMatches(text: string, volatile: readonly Selector[]): Range[] {
  return mergeRanges(patternsIn(volatile).flatMap((pattern) => matchRanges(pattern, text)));
}

function hiddenRanges(document: Document, volatile: readonly Selector[]): Range[] {
  const { text } = document;
  if (volatile.includes('$')) return [{ start: 0, end: text.length }];
  const bodies = volatile
    .flatMap((selector) => (isSection(selector) ? sectionsTitled(document, selector.section) : []))
    // The line breaks around a body stay, so that the headings stay on lines of their own.
    .map(({ bodyStart, end }) => ({ start: bodyStart + 1, end: end - 1 }))
    .filter(({ start, end }) => start < end);
  return mergeRanges([...bodies, ...volatileMatches(text, volatile)]);
}

const STAND_INS = { null: null, boolean: true, number: 0, string: '', array: [], object: {} };

/** Stdout with a fixed stand-in for each volatile value: equal for two runs that differ in nothing else. */
export function stableText(capture: Capture, options: ViewOptions): string {
  const view = options.volatile.length > 0 ? viewOf(capture, options) : undefined;
  if (!view) return capture.stdout;
  return memoize(view, 'stable', () => {
    if (!view.json)
      return view.hidden.length > 0 ? replaceRanges(view.text, view.hidden, VOLATILE_TEXT) : capture.stdout;
    return editValues(view, view.masked === view.json.exact ? [] : standIns(view.json.exact, view.masked, [], []));
  });
}

function standIns(value: Value | undefined, masked: Value, location: Location, edits: ValueEdit[]): ValueEdit[] {
  if (masked instanceof Masked) edits.push({ location, value: STAND_INS[masked.type] });
  else if (typeof masked === 'string') edits.push({ location, value: masked });
  forEachChild(masked, (child, step) => {
    if (child !== childOf(value, step)) standIns(childOf(value, step), child, below(location, step), edits);
  });
  return edits;
}
