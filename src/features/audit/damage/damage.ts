import { editValues } from '../../../formats/document.js';
import type { Document, ValueEdit } from '../../../formats/format.js';
import { spliced } from '../../../formats/outline.js';
import type { RequiredSubject } from '../../../model/contract.js';
import type { Range } from '../../../model/draft.js';
import type { Location } from '../../../model/location.js';

export const DAMAGE_KINDS = [
  'drop-key',
  'empty-value',
  'shorten-list',
  'change-type',
  'change-digest',
  'cut-clause',
  'weaken-clause',
  'remove-section',
  'empty-section',
  'remove-line',
  'truncate',
  'move-column',
  'drop-fact',
  'change-form',
  'reorder',
  'add-content',
  'narrow-input',
] as const;

export type DamageKind = (typeof DAMAGE_KINDS)[number];

/** One way to spoil one output. Those that share a kind, a path and a quote are copies, and count once. */
export interface Damage {
  kind: DamageKind;
  /** The place, written so that it is the same in all items of a list and in all lines of one shape. */
  path: string;
  /** For a clause: the words that go or change. */
  quote?: string;
  /** For a clause: its sentence. */
  sentence?: string;
  /** The part of the output that is hit. */
  hit: string;
  /** In JSON: the value that is hit. */
  location?: Location;
  /** What it does to a structured output. If the format cannot print just that, it is not tried. */
  edits?(): ValueEdit[];
  /** The damaged output. */
  apply(): string;
  /** How a promise could name the place, the most natural way first. */
  subjects(): RequiredSubject[];
}

export function editOf(text: string, { start, end }: Range, replacement = ''): Pick<Damage, 'hit' | 'apply'> {
  return { hit: text.slice(start, end), apply: () => spliced(text, [{ start, end, replacement }]) };
}

export function editing(document: Document, edits: () => ValueEdit[]): Pick<Damage, 'edits' | 'apply'> {
  return { edits, apply: () => editValues(document, edits()) };
}
