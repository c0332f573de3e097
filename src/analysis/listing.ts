import type { Document } from '../formats/format.js';
import { countBelow } from '../formats/outline.js';
import type { Range } from '../model/draft.js';
import { type Location, LocationTree } from '../model/location.js';
import { childrenOf, printJson, type Value } from '../model/value.js';

/** An output as the lines that a page shows. Lines are counted from 0. */
export interface Listing {
  lines: string[];
  /** The line of a JSON value, or of the nearest value around it that is there. */
  lineAt(location: Location): number;
  /** The lines that a stretch of a text touches. */
  linesIn(range: Range): number[];
}

/** A value is laid out afresh as JSON, so that both sides line up however they were printed. */
export function listingOf({ json, text }: Pick<Document, 'json' | 'text'>): Listing {
  return json ? jsonListing(json.exact) : textListing(text);
}

function textListing(text: string): Listing {
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return {
    lines: text === '' ? [] : text.replace(/\n$/, '').split('\n'),
    lineAt: () => 0,
    linesIn({ start, end }) {
      const [first, last] = [countBelow(breaks, start), countBelow(breaks, Math.max(start, end - 1))];
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    },
  };
}

function jsonListing(root: Value): Listing {
  const lines: string[] = [];
  const places = new LocationTree<number>();
  const print = (value: Value, place: LocationTree<number>, indent: string, key: string, comma: string): void => {
    const children = childrenOf(value);
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    place.mark = lines.push(indent + key + (children.length > 0 ? open : printJson(value) + comma)) - 1;
    for (const [index, [step, child]] of children.entries()) {
      const name = typeof step === 'string' ? `${JSON.stringify(step)}: ` : '';
      print(child, place.reach([step]), `${indent}  `, name, index + 1 < children.length ? ',' : '');
    }
    if (children.length > 0) lines.push(indent + close + comma);
  };
  print(root, places, '', '', '');
  const lineAt = (location: Location): number => places.find(location)?.mark ?? lineAt(location.slice(0, -1));
  return { lines, lineAt, linesIn: () => [] };
}
