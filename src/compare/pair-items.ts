import { LIMITS, tooMany } from '../model/limits.js';
import { childOf, isObject, Masked, typeOf, type Value } from '../model/value.js';
import { contentHash, contentKey, type Features, featuresOf, scalarKey, similarity } from './similarity.js';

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
const NO_FEATURES: Features = [];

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
  if (Math.max(base.length, candidate.length) > LIMITS.comparedItems)
    throw tooMany('A list that changed has', LIMITS.comparedItems, 'items');
  const pairer = new Pairer(base, candidate);
  const names = identity ?? inferIdentity(base, candidate);
  if (names) {
    const identify = (item: Value): string | undefined => identityOf(item, names);
    // Content goes first only among items that share an identity.
    if (new Set(base.map(identify)).size < base.length) pairer.byKey(contentHash);
    pairer.byKey(identify);
    // Items with different identities are different items; one that lost its identity may still be found.
    pairer.byLikeness((before, after) => identify(before) === undefined || identify(after) === undefined);
  } else {
    pairer.byKey(contentHash);
    const baseHashes = new Set(base.map(contentHash));
    // A copy of another item does not stand in for one that left.
    pairer.byLikeness((_, after) => !isObject(after) || !baseHashes.has(contentHash(after)));
  }
  return pairer.pairing;
}

class Pairer {
  readonly pairing: Pairing;
  private readonly taken: Uint8Array;

  constructor(
    private readonly base: readonly Value[],
    private readonly candidate: readonly Value[],
  ) {
    this.pairing = base.map(() => GONE);
    this.taken = new Uint8Array(candidate.length);
  }

  byKey(keyOf: (item: Value) => string | number | undefined): void {
    // The free candidates with one key form a chain, in their order.
    const first = new Map<string | number | undefined, number>();
    const next = new Int32Array(this.candidate.length);
    for (const to of this.freeCandidates().reverse()) {
      const key = keyOf(this.candidate[to] as Value);
      next[to] = first.get(key) ?? GONE;
      if (key !== undefined) first.set(key, to);
    }
    for (const from of this.freeBases()) {
      const key = keyOf(this.base[from] as Value);
      const to = first.get(key) ?? GONE;
      if (to === GONE) continue;
      this.pair(from, to);
      first.set(key, next[to] as number);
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
    const features = this.candidate.map((item, to) => (this.taken[to] ? NO_FEATURES : featuresOf(item)));
    const holders = rareHolders(features);
    const options: { from: number; to: number; score: number }[] = [];
    for (const [rank, from] of bases.entries()) {
      const own = featuresOf(this.base[from] as Value);
      const rare = own.flatMap((feature) => holders.get(feature) ?? []);
      for (const to of new Set([...candidates.slice(rank, rank + 1), ...rare])) {
        const score = similarity(own, features[to] as Features);
        if (score >= ENOUGH_SIMILARITY && allowed(from, to)) options.push({ from, to, score });
      }
    }
    options.sort((a, b) => b.score - a.score || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
    for (const { from, to } of options) if (this.pairing[from] === GONE && !this.taken[to]) this.pair(from, to);
  }

  /** What is left has changed in place if it follows the same neighbour, unless it names something else. */
  private byPosition(allowed: (from: number, to: number) => boolean): void {
    for (const from of this.freeBases()) {
      const neighbour = from === 0 ? undefined : (this.pairing[from - 1] as number);
      const to = neighbour === undefined || neighbour === GONE ? from : neighbour + 1;
      const [before, after] = [this.base[from] as Value, this.candidate[to]];
      if (after === undefined || this.taken[to] || !allowed(from, to)) continue;
      const hasOwnName = typeof before === 'string' || identifyingNames([before]).length > 0;
      if (!hasOwnName || typeOf(before) !== typeOf(after)) this.pair(from, to);
    }
  }

  private pair(from: number, to: number): void {
    this.pairing[from] = to;
    this.taken[to] = 1;
  }

  private freeBases(): number[] {
    return [...this.base.keys()].filter((index) => this.pairing[index] === GONE);
  }

  private freeCandidates(): number[] {
    return [...this.candidate.keys()].filter((index) => !this.taken[index]);
  }
}

/** The items that have each feature, or none if too many do. A lone holder, as most are, needs no list. */
function rareHolders(features: readonly Features[]): Map<number, number | number[] | null> {
  const holders = new Map<number, number | number[] | null>();
  for (const [item, own] of features.entries()) {
    for (const feature of own) {
      const holder = holders.get(feature);
      if (holder === undefined) holders.set(feature, item);
      else if (typeof holder === 'number') holders.set(feature, [holder, item]);
      else if (holder && holder.push(item) > MOST_ITEMS_PER_FEATURE) holders.set(feature, null);
    }
  }
  return holders;
}
