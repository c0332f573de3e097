import { childOf, isObject, Masked, typeOf, type Value } from '../model/value.js';
import { contentKey, featuresOf, scalarKey, similarity } from './similarity.js';

/** For each item of the baseline's list, the index of the same item in the candidate's, or `GONE`. */
export type Pairing = number[];

export const GONE = -1;

/** Most telling first. */
const IDENTIFYING_NAMES = [
  /^_?(id|uuid|guid|uid)$/i,
  /([_-](id|uuid)|[a-z](Id|ID))$/,
  /^(key|name|slug|path|file|url|uri|sha|ref|number)$/i,
  /([_-](key|name|path)|[a-z](Key|Name|Path))$|^file(name|path)$/,
];
const ENOUGH_SIMILARITY = 0.45;
/** A feature that more items share says too little to be worth following. */
const MOST_ITEMS_PER_FEATURE = 12;

export function identityOf(item: Value, names: readonly string[]): string | undefined {
  const values = names.map((name) => childOf(item, name));
  if (values.some((value) => value === undefined || value === null || value instanceof Masked)) return undefined;
  return values.map((value) => contentKey(value as Value)).join('\0');
}

/** The members that could identify the items: named like an id, and a different scalar in each item. */
export function identifyingNames(items: readonly Value[]): string[] {
  const names = isObject(items[0]) ? Object.keys(items[0]) : [];
  const likeIds = new Set(IDENTIFYING_NAMES.flatMap((pattern) => names.filter((name) => pattern.test(name))));
  return [...likeIds].filter((name) => tellsApart(name, items));
}

export function tellsApart(name: string, items: readonly Value[]): boolean {
  if (items.some((item) => scalarKey(childOf(item, name) ?? []) === undefined)) return false;
  const identities = new Set(items.map((item) => identityOf(item, [name])));
  return identities.size === items.length && !identities.has(undefined);
}

function inferIdentity(base: readonly Value[], candidate: readonly Value[]): string[] | undefined {
  const inCandidate = identifyingNames(candidate);
  let best: { name: string; overlap: number } | undefined;
  for (const name of identifyingNames(base).filter((shared) => inCandidate.includes(shared))) {
    const identities = new Set(base.map((item) => identityOf(item, [name])));
    const overlap = candidate.filter((item) => identities.has(identityOf(item, [name]))).length;
    if (overlap > 0) best ??= { name, overlap };
  }
  return best && [best.name];
}

/** Pairs by `identity`, else by a member that looks like one, else by content. */
export function pairItems(base: readonly Value[], candidate: readonly Value[], identity?: readonly string[]): Pairing {
  const pairer = new Pairer(base, candidate);
  const names = identity ?? inferIdentity(base, candidate);
  if (names) {
    const identify = (item: Value): string | undefined => identityOf(item, names);
    // Content goes first only among items that share an identity.
    if (new Set(base.map(identify)).size < base.length) pairer.byKey(contentKey);
    pairer.byKey(identify);
    // Items with different identities are different items; one that lost its identity may still be found.
    pairer.byLikeness((before, after) => identify(before) === undefined || identify(after) === undefined);
  } else {
    pairer.byKey(contentKey);
    const known = new Set(base.map(contentKey));
    // A copy of another item does not stand in for one that left.
    pairer.byLikeness((_, after) => !isObject(after) || !known.has(contentKey(after)));
  }
  return pairer.pairing;
}

class Pairer {
  readonly pairing: Pairing;
  private readonly taken = new Set<number>();

  constructor(
    private readonly base: readonly Value[],
    private readonly candidate: readonly Value[],
  ) {
    this.pairing = base.map(() => GONE);
  }

  byKey(keyOf: (item: Value) => string | undefined): void {
    const waiting = indexBy(this.freeCandidates().reverse(), (index) => [keyOf(this.candidate[index] as Value)]);
    for (const from of this.freeBases()) {
      const to = waiting.get(keyOf(this.base[from] as Value))?.pop();
      if (to !== undefined) this.pair(from, to);
    }
  }

  byLikeness(mayPair: (before: Value, after: Value) => boolean): void {
    const allowed = (from: number, to: number): boolean =>
      mayPair(this.base[from] as Value, this.candidate[to] as Value);
    this.bySimilarity(allowed);
    this.byPosition(allowed);
  }

  private bySimilarity(allowed: (from: number, to: number) => boolean): void {
    const [bases, candidates] = [this.freeBases(), this.freeCandidates()];
    if (bases.length === 0 || candidates.length === 0) return;
    const features = new Map(candidates.map((to) => [to, featuresOf(this.candidate[to] as Value)]));
    const holders = indexBy(candidates, (to) => features.get(to) ?? []);
    const options: { from: number; to: number; score: number }[] = [];
    for (const [rank, from] of bases.entries()) {
      const own = featuresOf(this.base[from] as Value);
      const rare = [...own]
        .map((feature) => holders.get(feature) ?? [])
        .filter(({ length }) => length <= MOST_ITEMS_PER_FEATURE);
      for (const to of new Set([...candidates.slice(rank, rank + 1), ...rare.flat()])) {
        const score = similarity(own, features.get(to) as Set<string>);
        if (score >= ENOUGH_SIMILARITY && allowed(from, to)) options.push({ from, to, score });
      }
    }
    options.sort((a, b) => b.score - a.score || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
    for (const { from, to } of options) if (this.pairing[from] === GONE && !this.taken.has(to)) this.pair(from, to);
  }

  /** What is left has changed in place if it follows the same neighbour, unless it names something else. */
  private byPosition(allowed: (from: number, to: number) => boolean): void {
    for (const from of this.freeBases()) {
      const neighbour = from === 0 ? undefined : (this.pairing[from - 1] as number);
      const to = neighbour === undefined || neighbour === GONE ? from : neighbour + 1;
      const [before, after] = [this.base[from] as Value, this.candidate[to]];
      if (after === undefined || this.taken.has(to) || !allowed(from, to)) continue;
      const hasOwnName = typeof before === 'string' || identifyingNames([before]).length > 0;
      if (!hasOwnName || typeOf(before) !== typeOf(after)) this.pair(from, to);
    }
  }

  private pair(from: number, to: number): void {
    this.pairing[from] = to;
    this.taken.add(to);
  }

  private freeBases(): number[] {
    return [...this.base.keys()].filter((index) => this.pairing[index] === GONE);
  }

  private freeCandidates(): number[] {
    return [...this.candidate.keys()].filter((index) => !this.taken.has(index));
  }
}

function indexBy(
  indices: number[],
  keysOf: (index: number) => Iterable<string | undefined>,
): Map<string | undefined, number[]> {
  const index = new Map<string | undefined, number[]>();
  for (const position of indices) {
    for (const key of keysOf(position)) {
      if (key !== undefined && !index.get(key)?.push(position)) index.set(key, [position]);
    }
  }
  return index;
}
