import { documentOf } from '../compare/decode.js';
import { preview } from '../compare/preview.js';
import { select } from '../compare/select.js';
import { viewOf } from '../compare/view.js';
import { formatOf } from '../formats/document.js';
import { type Contract, labelOf, type Reading } from '../model/contract.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import { typeOf, type Value } from '../model/value.js';

export interface SavedValue {
  name: string;
  /** As the program printed it, for the later steps' calls. */
  text: string;
  /** Set if it is a number or a boolean. */
  literal?: Value;
  /** If it is volatile or secret: its text with machine paths as placeholders, which no later output may keep. */
  hidden?: string;
}

/** The values that a step's `save` names, or the first that its output lacks. */
export function saveValues(contract: Contract, capture: Capture): { saved: SavedValue[] } & Pick<Snapshot, 'unsaved'> {
  const selectIn = (stdout: string, selector: Selector) => {
    const view = viewOf(stdout === capture.stdout ? capture : { ...capture, stdout }, contract);
    const match = view && select(view, selector)[0];
    const { value = null, stable = null } = match ?? {};
    const isScalar = ['string', 'number', 'boolean'].includes(typeOf(value));
    // A whole text or a section ends in a line break that is no part of the value.
    const text = typeof value === 'string' ? value.replace(view?.json ? '' : /^\s+|\s+$/g, '') : preview(value);
    return { text: isScalar ? text : '', isVolatile: stable !== value, value, match };
  };
  const saved: SavedValue[] = [];
  for (const [name, selector] of Object.entries(contract.save)) {
    const { text, value, match } = selectIn(capture.raw ?? capture.stdout, selector);
    const cause = match ? 'is empty, or not a single value' : 'selects nothing';
    if (text === '') return { saved, unsaved: { name, selector, cause: `${labelOf(selector)} ${cause}` } };
    const portable = selectIn(capture.unredacted ?? capture.stdout, selector);
    const isSecret = portable.text !== selectIn(capture.stdout, selector).text;
    const literal = typeof value === 'string' ? undefined : value;
    saved.push({ name, text, literal, hidden: portable.isVolatile || isSecret ? portable.text : undefined });
  }
  return { saved };
}

/** Turns volatile saved values back into their placeholders, where they stand whole. */
export function hideSaved(printed: string, saved: readonly SavedValue[], reading?: Reading): string {
  const names = new Map(saved.flatMap(({ hidden, name }) => (hidden ? [[hidden, name]] : [])));
  if (names.size === 0) return printed;
  // A program that forgets to fill in its own template prints what would pass for the value.
  const text = [...names.values()].reduce((sum, name) => sum.replaceAll(`{${name}}`, `{{${name}}}`), printed);
  const values = [...names.keys()]
    .sort((a, b) => b.length - a.length)
    .map((value) => value.replace(/[^\w\s/-]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`));
  const whole = new RegExp(
    `(?<![\\p{L}\\p{N}]|\\d\\.(?=\\d))(?:${values.join('|')})(?![\\p{L}\\p{N}]|(?<=\\d)\\.\\d)`,
    'gu',
  );
  const hide = (part: string): string => part.replace(whole, (value) => `{${names.get(value)}}`);
  if (!reading) return hide(text);
  const inStrings = formatOf(reading).mapStrings?.(text, hide) ?? text;
  const everywhere = hide(inStrings);
  if (everywhere === inStrings || documentOf({ stdout: everywhere, exit: 0 }, reading)) return everywhere;
  // A bare value needs quotes to stay in its format, and a mark to differ from one that the program quotes.
  const quoted = inStrings.replace(whole, (value) => `"{${names.get(value)}} (unquoted)"`);
  return documentOf({ stdout: quoted, exit: 0 }, reading) ? quoted : inStrings;
}
