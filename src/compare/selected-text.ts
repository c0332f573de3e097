import type { Range } from '../model/draft.js';
import type { Location } from '../model/location.js';
import { below } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Value } from '../model/value.js';
import { forEachChild, Masked, typeOf, VOLATILE_TEXT } from '../model/value.js';
import { preview } from './preview.js';
import { replaceRanges } from './ranges.js';
import { selectRoots } from './select.js';
import type { View } from './view.js';

/** Where a stretch of a selected text came from: a value, or the output's own text `shift` characters further on. */
export interface TextSource extends Range {
  location?: Location;
  shift: number;
}

/** All that a selector selects as one text, in which each volatile character is a NUL. */
export function selectedText(view: View, selector: Selector): { text: string; sources: TextSource[] } {
  const sources: TextSource[] = [];
  const texts: string[] = [];
  const add = (text: string, location?: Location, origin = 0): void => {
    const start = (sources.at(-1)?.end ?? -2) + 2;
    sources.push({ start, end: start + text.length, location, shift: origin - start });
    texts.push(text);
  };
  const addValues = (value: Value, location: Location): void => {
    if (typeof value === 'string') add(value.replaceAll(VOLATILE_TEXT, '\0'), location);
    else if (typeOf(value) === 'number' && !(value instanceof Masked)) add(preview(value), location);
    else forEachChild(value, (child, step) => addValues(child, below(location, step)));
  };
  for (const { stable, location, range } of selectRoots(view, selector)) {
    if (range)
      add(
        replaceRanges(view.text, view.hidden, (length) => '\0'.repeat(length), range),
        undefined,
        range.start,
      );
    else addValues(stable, location ?? []);
  }
  return { text: texts.join('\n\n'), sources };
}
