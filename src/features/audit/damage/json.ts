import { type Node, parseTree } from 'jsonc-parser';
import { overlapping } from '../../../compare/ranges.js';
import { type View, volatileMatches } from '../../../compare/view.js';
import type { Range } from '../../../model/draft.js';
import { generalPathOf, type Location, type LocationTree } from '../../../model/location.js';
import {
  childOf,
  childrenOf,
  isEmpty,
  isObject,
  Masked,
  typeOf,
  type Value,
  VOLATILE_TEXT,
} from '../../../model/value.js';
import { clauseEdits } from './clauses.js';
import { type Damage, type DamageKind, type Edit, edited, editOf } from './damage.js';
import { alteredDigest, digestEdits, isDigestName } from './digests.js';

/** One value of the output. */
interface Site extends Range {
  location: Location;
  /** The location with an index for each step into a list or a map, whose entries are alike. */
  general: Location;
  masked: Value;
}

const EMPTY: Partial<Record<string, string>> = { string: '""', array: '[]', object: '{}' };
const FEWEST_MAP_ENTRIES = { ofRecords: 4, ofScalars: 40 };

/** The damage that a JSON or JSON Lines output can take. `instructions` are the values declared as such. */
export function* jsonDamage(view: View, instructions: LocationTree<true>): Generator<Damage> {
  const { text, masked } = view;
  if (masked instanceof Masked) return;

  function* visit(node: Node, offset: number, place: Omit<Site, keyof Range>): Generator<Damage> {
    const site = { ...place, ...rangeOf(node, offset) };
    yield* valueDamage(text, site);
    if (typeof site.masked === 'string')
      yield* stringDamage(view, site, node.value, instructions.covers(site.location));
    if (site.masked instanceof Masked) return;
    const children = node.children ?? [];
    const isAlike = node.type === 'array' || isMap(site.masked);
    for (const [index, child] of children.entries()) {
      const [name, value = child] = child.type === 'property' ? (child.children ?? []) : [];
      const step = name?.value ?? index;
      const inner = {
        location: [...site.location, step],
        general: [...site.general, isAlike ? 0 : step],
        masked: childOf(site.masked, step) ?? null,
      };
      const removal = editOf(text, withComma(children, index, offset));
      if (name) yield damageAt(inner, 'drop-key', removal);
      else if (children.length > 1) yield damageAt({ ...site, location: inner.location }, 'shorten-list', removal);
      yield* visit(value, offset, inner);
    }
  }

  const root = { location: [], general: [], masked };
  const lines = view.format === 'json' ? [] : [...text.matchAll(/[^\n]+\n?/g)].filter(([line]) => line.trim() !== '');
  if (view.format === 'json') yield* visit(parseTree(text) as Node, 0, root);
  for (const [record, { 0: line, index: start }] of lines.entries()) {
    const place = { location: [record], general: [0], masked: childOf(masked, record) ?? null };
    const removal = editOf(text, { start, end: start + line.length });
    if (lines.length > 1) yield damageAt({ ...root, location: place.location }, 'shorten-list', removal);
    yield* visit(parseTree(line) as Node, start, place);
  }
  if (childrenOf(masked).length > 0) {
    // In JSON Lines, a cut between two records is a shorter list.
    const start = Math.floor(((lines.at(-1)?.index ?? 0) + text.trimEnd().length) / 2);
    yield damageAt(root, 'truncate', editOf(text, { start, end: text.length }));
  }
}

function rangeOf(node: Node, offset: number): Range {
  return { start: offset + node.offset, end: offset + node.offset + node.length };
}

function withComma(siblings: Node[], index: number, offset: number): Range {
  const [previous, own, next] = [-1, 0, 1].map((shift) => {
    const sibling = siblings[index + shift];
    return sibling && rangeOf(sibling, offset);
  }) as [Range | undefined, Range, Range | undefined];
  return next ? { start: own.start, end: next.start } : { start: previous?.end ?? own.start, end: own.end };
}

/** An object whose keys are data, such as ids or file names. */
function isMap(value: Value): boolean {
  const entries = childrenOf(value).map(([, child]) => child);
  const shapes = new Set(entries.map((entry) => (isObject(entry) ? Object.keys(entry).sort().join() : typeOf(entry))));
  return shapes.size === 1 && entries.length >= FEWEST_MAP_ENTRIES[isObject(entries[0]) ? 'ofRecords' : 'ofScalars'];
}

function damageAt(
  { location, general, masked }: Omit<Site, keyof Range>,
  kind: DamageKind,
  edit: Pick<Damage, 'hit' | 'apply' | 'quote' | 'sentence'>,
): Damage {
  const path = generalPathOf(general);
  // One line that protects a whole subtree is better advice than one for each of its keys.
  const subjects = (): string[] => [...(childrenOf(masked).length > 0 ? [`${path}..*`] : []), ...pathsTo(general)];
  return { kind, path, location, ...edit, subjects };
}

/** The path itself; then looser ones, for a key that only some items have. */
function pathsTo(general: Location): string[] {
  const firstList = general.findIndex((step) => typeof step === 'number');
  const lastName = general.findLastIndex((step) => typeof step === 'string');
  if (firstList < 0 || lastName < firstList) return [generalPathOf(general)];
  const list = generalPathOf(general.slice(0, firstList));
  const tail = generalPathOf(general.slice(lastName)).replace(/^\$\.?/, '');
  return [generalPathOf(general), `${list}..${tail}`, `${list}..*`];
}

function* valueDamage(text: string, site: Site): Generator<Damage> {
  const { masked } = site;
  const written = text.slice(site.start, site.end);
  const type = typeOf(masked);
  const empty = EMPTY[type];
  const isVolatile = masked instanceof Masked || masked === VOLATILE_TEXT;
  if (empty && !isEmpty(masked) && !isVolatile) yield damageAt(site, 'empty-value', editOf(text, site, empty));
  const retyped = type === 'array' ? `{"items":${written}}` : empty ? `[${written}]` : `"${written}"`;
  yield damageAt(site, 'change-type', editOf(text, site, retyped));
}

function* stringDamage({ text, volatile }: View, site: Site, value: string, isInstruction: boolean): Generator<Damage> {
  const hidden = volatileMatches(value, volatile);
  const isStable = (edit: Edit): boolean => overlapping(hidden, edit).length === 0;
  const inString = (edit: Edit): Pick<Damage, 'hit' | 'apply'> => ({
    hit: value.slice(edit.start, edit.end),
    apply: () => edited(text, { ...site, replacement: JSON.stringify(edited(value, edit)) }),
  });

  const name = site.location.findLast((step) => typeof step === 'string') ?? '';
  const whole = { start: 0, end: value.length, replacement: alteredDigest(value) };
  const isDigest = isDigestName(name) && whole.replacement !== value && !/\s/.test(value);
  for (const edit of (isDigest ? [whole] : digestEdits(value)).filter(isStable))
    yield damageAt(site, 'change-digest', inString(edit));
  for (const edit of clauseEdits(value, () => isInstruction).filter(isStable))
    yield damageAt(site, edit.kind, { ...inString(edit), quote: edit.quote, sentence: edit.sentence });
}
