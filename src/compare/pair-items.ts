import { groupBy } from '../model/group.js';
import { LIMITS, tooMany } from '../model/limits.js';
import { isContainer, isEmpty, typeOf, type Value } from '../model/value.js';
import { contains, largestMatching } from './containment.js';
import { identifyingNames, identityOf, inferIdentity, sharedTitle } from './identity.js';
import { withSharedMembers } from './shared-members.js';
import { contentHash, type Features, featuresOf, similarity } from './similarity.js';

/** For each item of the baseline's list, the index of the same item in the candidate's, or `GONE`. */
export type Pairing = number[];

export const GONE = -1;

const ENOUGH_SIMILARITY = 0.45;
/** A feature that more items share says too little to be worth following. */
const MOST_ITEMS_PER_FEATURE = 12;
/** With no more pairs of items left than this, each of them is tried. */
const MOST_PAIRS_TRIED = 400;
const NO_FEATURES: Features = [];

type MayPair = (before: Value, after: Value) => boolean;

/** Pairs by `identity`, else by a member that looks like one, else by content. */
export function pairItems(base: readonly Value[], candidate: readonly Value[], identity?: readonly string[]): Pairing {
  if (Math.max(base.length, candidate.length) > LIMITS.comparedItems)
    throw tooMany('A list that changed has', LIMITS.comparedItems, 'items');
  const pairer = new Pairer(base, candidate);
  const names = identity ?? inferIdentity(base, candidate);
  if (!names) {
    pairer.byContent(() => true);
    return pairer.pairing;
  }
  const identify = (item: Value): string | undefined => identityOf(item, names);
  pairer.byIdentity(identify);
  // Items with different identities are different items; one that lost its identity may still be found.
  pairer.byContent((before, after) => identify(before) === undefined || identify(after) === undefined);
  return pairer.pairing;
}

class Pairer {
  readonly pairing: Pairing;
  private readonly taken: Uint8Array;
  private unpaired: number;
  /** The items without the members that only their own side has, and the hash of each. */
  private shared: { base: Value[]; candidate: Value[] } = { base: [], candidate: [] };
  private hashes: { base: number[]; candidate: number[] } = { base: [], candidate: [] };
  /** For such a hash, the item of the baseline that has it, or that became an item with it. */
  private readonly originals = new Map<number, number>();

  constructor(
    private readonly base: readonly Value[],
    private readonly candidate: readonly Value[],
  ) {
    this.pairing = base.map(() => GONE);
    this.taken = new Uint8Array(candidate.length);
    this.unpaired = Math.min(base.length, candidate.length);
  }

  byIdentity(identify: (item: Value) => string | undefined): void {
    const [before, after] = [this.base.map(identify), this.candidate.map(identify)];
    const repeated = new Set([...repeatsIn(before), ...repeatsIn(after)]);
    const single = (identity: string | undefined) => (repeated.has(identity) ? undefined : identity);
    this.byKey(before.map(single), after.map(single));
    const groupsOf = (identities: (string | undefined)[]): Map<string, number[]> =>
      groupBy(identities.keys(), (index) => (repeated.has(identities[index]) ? identities[index] : undefined));
    const inCandidate = groupsOf(after);
    for (const [identity, froms] of groupsOf(before)) this.pairDuplicates(froms, inCandidate.get(identity) ?? []);
  }

  /** Items that share an identity are told apart by content, and those that are left keep their order. */
  private pairDuplicates(froms: number[], tos: number[]): void {
    const group = new Pairer(
      froms.map((from) => this.base[from] as Value),
      tos.map((to) => this.candidate[to] as Value),
    );
    group.byContent(() => true);
    const free = group.freeCandidates().reverse();
    for (const from of group.freeBases()) {
      while (free.length > 0 && group.isCopy(from, free.at(-1) as number)) free.pop();
      if (free.length > 0) group.pair(from, free.pop() as number);
    }
    for (const [from, to] of group.pairing.entries()) {
      if (to !== GONE) this.pair(froms[from] as number, tos[to] as number);
    }
  }

  /** From the surest match to the least sure. */
  byContent(mayPair: MayPair): void {
    if (this.unpaired === 0) return;
    const allowed = (from: number, to: number): boolean =>
      mayPair(this.base[from] as Value, this.candidate[to] as Value);
    this.byKey(this.base.map(contentHash), this.candidate.map(contentHash));
    if (this.unpaired === 0) return;
    this.bySharedMembers();
    if (this.unpaired === 0) return;
    const options = this.likelyPairs(allowed);
    this.byContainment(options);
    this.byTitle(allowed);
    for (const { from, to, score } of options) {
      const isFree = this.pairing[from] === GONE && !this.taken[to];
      if (isFree && score >= ENOUGH_SIMILARITY && !this.isCopy(from, to)) this.pair(from, to);
    }
    this.byPosition(allowed);
  }

  private byKey(before: (string | number | undefined)[], after: (string | number | undefined)[]): void {
    // The free candidates with one key form a chain, in their order.
    const first = new Map<string | number | undefined, number>();
    const next = new Int32Array(this.candidate.length);
    for (const to of this.freeCandidates().reverse()) {
      next[to] = first.get(after[to]) ?? GONE;
      if (after[to] !== undefined) first.set(after[to], to);
    }
    for (const from of this.freeBases()) {
      const to = first.get(before[from]) ?? GONE;
      if (to === GONE) continue;
      this.pair(from, to);
      first.set(before[from], next[to] as number);
    }
  }

  private bySharedMembers(): void {
    const before = withSharedMembers(this.base, this.candidate);
    const after = withSharedMembers(this.candidate, this.base);
    this.shared = { base: before, candidate: after };
    this.hashes = { base: before.map(contentHash), candidate: after.map(contentHash) };
    for (const [from, hash] of this.hashes.base.entries()) this.originals.set(hash, from);
    // Two items with no member in common are not the same for having nothing left.
    const keys = this.hashes.base.map((hash, from) => (isEmpty(before[from] as Value) ? undefined : hash));
    this.byKey(keys, this.hashes.candidate);
  }

  /** The pairs of free items that are worth trying, the most alike first. */
  private likelyPairs(allowed: (from: number, to: number) => boolean): Option[] {
    const [bases, candidates] = [this.freeBases(), this.freeCandidates()];
    const features = this.shared.candidate.map((item, to) => (this.taken[to] ? NO_FEATURES : featuresOf(item)));
    const holders = bases.length * candidates.length > MOST_PAIRS_TRIED ? rareHolders(features) : undefined;
    const options: Option[] = [];
    for (const [rank, from] of bases.entries()) {
      const own = featuresOf(this.shared.base[from] as Value);
      const rare = holders && own.flatMap((feature) => holders.get(feature) ?? []);
      for (const to of rare ? new Set([...candidates.slice(rank, rank + 1), ...rare]) : candidates) {
        const score = similarity(own, features[to] as Features);
        // An item that only grew has all of its features, or none to begin with.
        if ((score >= ENOUGH_SIMILARITY || own.length === 0 || !holders) && allowed(from, to))
          options.push({ from, to, score });
      }
    }
    return options.sort((a, b) => b.score - a.score || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  }

  /** If the items can be so paired that each only grew, nothing was lost, whatever else they resemble. */
  private byContainment(options: readonly Option[]): void {
    const grown = options.filter(({ from, to }) => {
      const before = this.shared.base[from] as Value;
      return (
        isContainer(before) &&
        isEmpty(before) === isEmpty(this.base[from] as Value) &&
        contains(this.candidate[to] as Value, before)
      );
    });
    const rows = [...groupBy(grown, ({ from }) => from)];
    for (const [to, row] of largestMatching(rows.map(([, own]) => own.map(({ to }) => to))))
      this.pair(rows[row]?.[0] as number, to);
  }

  /** Two items that traded their digests are as like each other as two that traded their titles. A reader goes by the title. */
  private byTitle(allowed: (from: number, to: number) => boolean): void {
    const [froms, tos] = [this.freeBases(), this.freeCandidates()];
    const name = sharedTitle(
      froms.map((from) => this.base[from] as Value),
      tos.map((to) => this.candidate[to] as Value),
    );
    if (name === undefined) return;
    const places = new Map(tos.map((to) => [identityOf(this.candidate[to] as Value, [name]), to]));
    for (const from of froms) {
      const to = places.get(identityOf(this.base[from] as Value, [name])) as number;
      if (allowed(from, to)) this.pair(from, to);
    }
  }

  /** What is left has changed in place if it follows the same neighbour, unless it names something else. */
  private byPosition(allowed: (from: number, to: number) => boolean): void {
    for (const from of this.freeBases()) {
      const neighbour = from === 0 ? undefined : (this.pairing[from - 1] as number);
      const to = neighbour === undefined || neighbour === GONE ? from : neighbour + 1;
      const [before, after] = [this.base[from] as Value, this.candidate[to]];
      if (after === undefined || this.taken[to] || !allowed(from, to) || this.isCopy(from, to)) continue;
      const hasOwnName = typeof before === 'string' || identifyingNames([before]).length > 0;
      if (!hasOwnName || typeOf(before) !== typeOf(after)) this.pair(from, to);
    }
  }

  /** A copy of another item does not stand in for one that left. Numbers and flags repeat by chance. */
  private isCopy(from: number, to: number): boolean {
    const after = this.candidate[to] as Value;
    const hash = this.hashes.candidate[to] as number;
    const original = this.originals.get(hash);
    if (original === undefined || isEmpty(after) || !(isContainer(after) || typeof after === 'string')) return false;
    if (this.hashes.base[original] === this.hashes.base[from]) return false;
    const likeness = (index: number): number => similarity(featuresOf(this.base[index] as Value), featuresOf(after));
    return this.hashes.base[original] === hash || likeness(original) > likeness(from);
  }

  private pair(from: number, to: number): void {
    this.pairing[from] = to;
    this.taken[to] = 1;
    this.unpaired--;
    const hash = this.hashes.candidate[to];
    if (hash !== undefined && !this.originals.has(hash)) this.originals.set(hash, from);
  }

  private freeBases(): number[] {
    return [...this.base.keys()].filter((index) => this.pairing[index] === GONE);
  }

  private freeCandidates(): number[] {
    return [...this.candidate.keys()].filter((index) => !this.taken[index]);
  }
}

interface Option {
  from: number;
  to: number;
  score: number;
}

function repeatsIn<T>(values: readonly T[]): T[] {
  const seen = new Set<T>();
  return values.filter((value) => seen.has(value) || !seen.add(value));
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
