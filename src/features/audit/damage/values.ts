import { isProse } from '../../../compare/notation.js';
import { overlapping } from '../../../compare/ranges.js';
import { type View, volatileMatches } from '../../../compare/view.js';
import { outlineOf } from '../../../formats/document.js';
import type { Part, Splice } from '../../../formats/outline.js';
import { spliced } from '../../../formats/outline.js';
import type { Contract } from '../../../model/contract.js';
import { generalPathOf, type Location, type LocationTree, type Step } from '../../../model/location.js';
import {
  childOf,
  childrenOf,
  isEmpty,
  isObject,
  Masked,
  printJson,
  textOf,
  typeOf,
  type Value,
  VOLATILE_TEXT,
} from '../../../model/value.js';
import { clauseEdits } from './clauses.js';
import { type Damage, type DamageKind, editing, editOf } from './damage.js';
import { digestEdits } from './digests.js';
import { factEdits, formEdits } from './facts.js';

/** One value of the output. */
interface DamageSite {
  location: Location;
  /** The location with an index for each step into a list or a map, whose entries are alike. */
  general: Location;
  value: Value;
  masked: Value;
  part?: Part;
}

type Edit = Pick<Damage, 'hit' | 'edits' | 'apply'>;

const EMPTY: Partial<Record<string, Value>> = { string: '', array: [], object: {} };
const FEWEST_MAP_ENTRIES = { ofRecords: 4, ofScalars: 40 };

/** What a contract says about the values of an output. */
export interface Declared extends Pick<Contract, 'facts' | 'forms'> {
  instructions: LocationTree<true>;
  inputSchemas: LocationTree<true>;
}

/** The damage that a structured output can take. */
export function* structuredDamage(view: View, declared: Declared): Generator<Damage> {
  const { source, masked, format } = view;
  const isTable = view.json?.columns !== undefined;
  if (masked instanceof Masked) return;

  function* visit(site: DamageSite): Generator<Damage> {
    // A schema that loses a constraint accepts more, which is no damage.
    const isInSchema = declared.inputSchemas.covers(site.location);
    const isRow = isTable && site.location.length === 1;
    if (!isInSchema && !isRow && (site !== root || !format.isStream)) yield* valueDamage(view, site);
    if (typeof site.masked === 'string')
      yield* stringDamage(view, site, isInSchema ? { ...declared, facts: [], forms: [] } : declared);
    const children = childrenOf(site.masked);
    const isAlike = Array.isArray(site.masked) || isMap(site.masked);
    const parts = new Map(site.part?.children.map((part) => [part.step, part]));
    for (const [step, child] of children) {
      const inner = {
        location: [...site.location, step],
        general: [...site.general, isAlike ? 0 : step],
        value: childOf(site.value, step) ?? null,
        masked: child,
        part: parts.get(step),
      };
      const removal = replacing(view, inner, undefined);
      const isRemovable = !isRow && !isInSchema;
      if (isRow && site.location[0] === 0) yield damageAt(inner, 'drop-key', withoutColumn(view, step));
      else if (isRemovable && typeof step === 'string') yield damageAt(inner, 'drop-key', removal);
      else if (isRemovable && children.length > 1)
        yield damageAt({ ...site, location: inner.location }, 'shorten-list', removal);
      yield* visit(inner);
    }
  }

  const root = { location: [], general: [], value: view.json?.exact ?? null, masked, part: outlineOf(view) };
  yield* visit(root);
  if (childrenOf(masked).length > 0) {
    // In a stream, a cut between two records is a shorter list.
    const last = format.isStream ? root.part.children.at(-1) : undefined;
    const start = Math.floor(((last?.start ?? 0) + (last?.end ?? source.trimEnd().length)) / 2);
    yield damageAt(root, 'truncate', editOf(source, { start, end: source.length }));
  }
}

/** Without `value`, the site is taken out. */
function replacing(view: View, site: DamageSite, value: Value | undefined): Edit {
  const { part, location } = site;
  const start = value === undefined ? part?.start : part?.valueStart;
  const hit = part ? view.source.slice(start, part.end) : printJson(site.value);
  return { hit, ...editing(view, () => [{ location, value }]) };
}

/** A cell can only leave with its column. */
function withoutColumn(view: View, name: Step): Edit {
  const rows = childrenOf(view.masked);
  const hit = rows.map(([, row]) => textOf(childOf(row, name) ?? null)).join(' ');
  return { hit, ...editing(view, () => rows.map(([at]) => ({ location: [at, name] }))) };
}

/** An object whose keys are data, such as ids or file names. */
function isMap(value: Value): boolean {
  const entries = childrenOf(value).map(([, child]) => child);
  const shapes = new Set(entries.map((entry) => (isObject(entry) ? Object.keys(entry).sort().join() : typeOf(entry))));
  return shapes.size === 1 && entries.length >= FEWEST_MAP_ENTRIES[isObject(entries[0]) ? 'ofRecords' : 'ofScalars'];
}

function damageAt(
  { location, general, masked }: DamageSite,
  kind: DamageKind,
  edit: Edit & Pick<Damage, 'quote' | 'sentence'>,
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

function* valueDamage(view: View, site: DamageSite): Generator<Damage> {
  const { value, masked } = site;
  const empty = EMPTY[typeOf(masked)];
  const isVolatile = masked instanceof Masked || masked === VOLATILE_TEXT;
  if (empty !== undefined && !isEmpty(masked) && !isVolatile)
    yield damageAt(site, 'empty-value', replacing(view, site, empty));
  if (view.format.isUntyped) return;
  const retyped = Array.isArray(value) ? { items: value } : empty === undefined ? printJson(value) : [value];
  yield damageAt(site, 'change-type', replacing(view, site, retyped));
}

function* stringDamage(view: View, site: DamageSite, declared: Declared): Generator<Damage> {
  const isInstruction = declared.instructions.covers(site.location);
  const value = site.value as string;
  const hidden = volatileMatches(value, view.volatile);
  const isStable = (edit: Splice): boolean => overlapping(hidden, edit).length === 0;
  const inString = (edit: Splice): Edit => ({
    hit: value.slice(edit.start, edit.end),
    ...editing(view, () => [{ location: site.location, value: spliced(value, [edit]) }]),
  });

  const name = site.location.findLast((step) => typeof step === 'string') ?? '';
  for (const edit of digestEdits(value, name).filter(isStable)) yield damageAt(site, 'change-digest', inString(edit));
  for (const edit of clauseEdits(value, () => isInstruction).filter(isStable))
    yield damageAt(site, edit.kind, { ...inString(edit), quote: edit.quote, sentence: edit.sentence });
  if (declared.facts.length > 0 && isProse(value))
    for (const edit of factEdits(value).filter(isStable)) yield damageAt(site, 'drop-fact', inString(edit));
  if (declared.forms.length > 0)
    for (const edit of formEdits(value).filter(isStable)) yield damageAt(site, 'change-form', inString(edit));
}
