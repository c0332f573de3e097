import type { Contract } from '../model/contract.js';
import { checkDifferences, weightOf } from '../model/limits.js';
import { below, type Location, LocationTree, type Step } from '../model/location.js';
import { memoize } from '../model/memo.js';
import { childOf, equalValues, isObject, Masked, typeOf, type Value, valueAt } from '../model/value.js';
import { locationsOf, segmentsOf, WILDCARD } from './jsonpath.js';
import { GONE, type Pairing, pairItems } from './pair-items.js';
import { pairReformed } from './pair-reformed.js';
import type { View } from './view.js';

export interface Change {
  kind: 'key-removed' | 'key-added' | 'retyped' | 'altered' | 'items-removed' | 'items-added' | 'reordered';
  /** In the baseline's coordinates. For the last three kinds, the list. */
  location: Location;
  before?: Value;
  after?: Value;
  /** The items that left or came, by their index in the list that has them. */
  indices?: number[];
}

/** People write `$.todos[*]` for the list `$.todos`. */
export function listPath(path: string): string {
  const segments = segmentsOf(path);
  return segments.at(-1) === WILDCARD ? `$${segments.slice(0, -1).join('')}` : path;
}

/** The lists of a view that have a declared identity. */
export function identitiesIn({ json }: View, identity: Contract['identity']): LocationTree<string[]> {
  const tree = new LocationTree<string[]>();
  for (const [path, names] of Object.entries(identity)) {
    const locations = [path, listPath(path)].flatMap((spelling) => locationsOf(spelling, json?.plain ?? null));
    for (const location of locations) tree.reach(location).mark = [names].flat();
  }
  return tree;
}

/** Which part of the candidate each part of the baseline became. Every rule reads the same pairing. */
export class Alignment {
  private readonly pairings = new Map<Value[], Pairing>();

  constructor(
    private readonly base: View,
    private readonly candidate: View,
    private readonly identities: LocationTree<string[]>,
    /** Whether a rule reports it when the value at a place changes its form. */
    private readonly keepsForm?: (location: Location) => boolean,
  ) {}

  pairing(before: Value[], after: Value[], list: Location): Pairing {
    const cached = this.pairings.get(before);
    if (cached) return cached;
    const [identity, keepsForm] = [this.identities.find(list)?.mark, this.keepsForm];
    let pairing = equalValues(before, after) ? [...before.keys()] : pairItems(before, after, identity);
    if (keepsForm && pairing.includes(GONE))
      pairing = pairReformed(before, after, pairing, identity, (place) => keepsForm([...list, ...place]));
    this.pairings.set(before, pairing);
    return pairing;
  }

  /** Where a location of the baseline is in the candidate, or else its shortest prefix that is gone. */
  follow(location: Location): { to: Location } | { goneAt: Location } {
    const to: Step[] = [];
    let [before, after]: (Value | undefined)[] = [this.base.masked, this.candidate.masked];
    for (const [depth, step] of location.entries()) {
      const paired =
        Array.isArray(before) && Array.isArray(after)
          ? this.pairing(before, after, location.slice(0, depth))
          : undefined;
      to.push(paired?.[step as number] ?? step);
      [before, after] = [childOf(before, step), childOf(after, to[depth] as Step)];
      // Below a masked value only the document itself can tell what is there.
      if (after === undefined && valueAt(this.candidate.json?.exact, to) === undefined)
        return { goneAt: location.slice(0, depth + 1) };
    }
    return { to };
  }

  allChanges(): Change[] {
    return memoize(this, 'changes', () => this.changes(this.base.masked, this.candidate.masked));
  }

  /** Every difference between two paired values; nothing is listed below what was removed or retyped. */
  changes(before: Value, after: Value, location: Location = [], found: Change[] = []): Change[] {
    if (before === after) return found;
    checkDifferences(found.length * weightOf(location));
    if (typeOf(before) !== typeOf(after)) found.push({ kind: 'retyped', location, before, after });
    else if (before instanceof Masked || after instanceof Masked) return found;
    else if (Array.isArray(before)) this.listChanges(before, after as Value[], location, found);
    else if (isObject(before)) this.memberChanges(before, after as Record<string, Value>, location, found);
    else if (!equalValues(before, after)) found.push({ kind: 'altered', location, before, after });
    return found;
  }

  private memberChanges(
    before: Record<string, Value>,
    after: Record<string, Value>,
    location: Location,
    found: Change[],
  ): void {
    for (const name of Object.keys(before)) {
      checkDifferences(found.length);
      const [value, now] = [before[name] as Value, childOf(after, name)];
      if (now === undefined) found.push({ kind: 'key-removed', location: below(location, name), before: value });
      else if (now !== value) this.changes(value, now, below(location, name), found);
    }
    for (const name of Object.keys(after)) {
      checkDifferences(found.length);
      if (!Object.hasOwn(before, name))
        found.push({ kind: 'key-added', location: below(location, name), after: after[name] });
    }
  }

  private listChanges(before: Value[], after: Value[], location: Location, found: Change[]): void {
    if (equalValues(before, after)) return;
    const pairing = this.pairing(before, after, location);
    const kept = pairing.filter((to) => to !== GONE);
    const removed = [...before.keys()].filter((from) => pairing[from] === GONE);
    const taken = new Uint8Array(after.length);
    for (const to of kept) taken[to] = 1;
    const added = [...after.keys()].filter((to) => !taken[to]);
    if (removed.length > 0) found.push({ kind: 'items-removed', location, before, after, indices: removed });
    if (added.length > 0) found.push({ kind: 'items-added', location, before, after, indices: added });
    if (kept.some((to, index) => to < (kept[index - 1] ?? 0)))
      found.push({ kind: 'reordered', location, before, after });
    for (const [from, to] of pairing.entries()) {
      if (to !== GONE) this.changes(before[from] as Value, after[to] as Value, below(location, from), found);
    }
  }
}
