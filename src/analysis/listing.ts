import { type Format, isJsonFormat } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { type Location, LocationTree } from '../model/location.js';
import { countBelow, type Part, partsOf } from './parts.js';

/** An output as the lines that a page shows. Lines are counted from 0. */
export interface Listing {
  lines: string[];
  /** The line of a JSON value, or of the nearest value around it that is there. */
  lineAt(location: Location): number;
  /** The lines that a stretch of a text touches. */
  linesIn(range: Range): number[];
}

/** JSON is laid out afresh, so that both sides line up however they were printed. */
export function listingOf(stdout: string, format: Format): Listing {
  const text = stdout.replaceAll('\r\n', '\n');
  return isJsonFormat(format) ? jsonListing(text, partsOf(text, format)) : textListing(text);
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

function jsonListing(text: string, root: Part): Listing {
  const lines: string[] = [];
  const places = new LocationTree<number>();
  const print = (part: Part, place: LocationTree<number>, indent: string): void => {
    const { kind, step, children, parent } = part;
    const start = indent + (typeof step === 'string' ? `${JSON.stringify(step)}: ` : '');
    const comma = parent && parent.children.at(-1) !== part ? ',' : '';
    const [open, close] = kind === 'array' ? '[]' : '{}';
    place.mark = lines.length;
    if (kind === 'scalar') lines.push(start + text.slice(part.valueStart, part.end) + comma);
    else if (children.length === 0) lines.push(start + open + close + comma);
    else {
      lines.push(start + open);
      for (const child of children) print(child, place.reach([child.step ?? '']), `${indent}  `);
      lines.push(indent + close + comma);
    }
  };
  print(root, places, '');
  const lineAt = (location: Location): number => places.find(location)?.mark ?? lineAt(location.slice(0, -1));
  return { lines, lineAt, linesIn: () => [] };
}
