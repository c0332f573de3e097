import type { Range } from '../model/draft.js';
import type { TextPlace } from '../model/obligation.js';
import { countLineBreaks } from '../model/wording.js';
import { ancestry } from './document/blocks.js';
import type { Passage } from './document/model.js';
import { splitPassages } from './document/passages.js';

/** Gives the lines and the heading of stretches of one text. */
export function locator(text: string, passages: Passage[]): (range: Range) => TextPlace {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const passageEnds = passages.map(({ end }) => end);
  return ({ start, end }) => {
    const first = countUpTo(lineStarts, start);
    const passage = passages[countUpTo(passageEnds, start)] ?? passages.at(-1);
    const sections = ancestry(passage?.block.section).filter((section) => section.start <= start);
    return {
      lines: [first, first + countLineBreaks(text.slice(start, end).trimEnd())],
      heading: (sections.find(({ level }) => level > 0) ?? sections[0])?.title ?? '',
    };
  };
}

/** Where a verbatim span first stands in a text. */
export function locate(text: string, span: string): TextPlace | undefined {
  const start = text.indexOf(span);
  return start < 0 ? undefined : locator(text, splitPassages(text))({ start, end: start + span.length });
}

/** How many of the sorted numbers are at most `limit`. */
function countUpTo(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
