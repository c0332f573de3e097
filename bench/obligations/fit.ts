import { type Evidence, gatherEvidence } from '../../src/obligations/evidence.js';
import type { Weights } from '../../src/obligations/weigh.js';
import { type Pair, touchesLabel } from './pairs.js';

const ROUNDS = 400;
const RATE = 0.3;
/** How hard each weight is pulled back to its prior. */
const PULL = 1;
/** Before any data: a difference is innocent unless its test calls it clear. */
const UNCLEAR = -2;
const CLEAR = 3;

/** Evidence of which at least one item is a loss, or none is. */
interface Bag {
  items: string[][];
  lossy: boolean;
}

/** Fits a logistic model in which a labelled loss needs only one item of evidence to find it (noisy-or). */
export function fit(pairs: Pair[]): Weights {
  const bags = pairs.flatMap(bagsOf);
  const names = [...new Set(bags.flatMap((bag) => bag.items.flat()))].sort();
  const slots = new Map(names.map((name, slot) => [name, slot]));
  const indexed = bags.map(({ items, lossy }) => ({
    lossy,
    items: items.map((item) => item.map((name) => slots.get(name) ?? 0)),
  }));
  const priors = names.map((name) => (name === 'clear' ? CLEAR : name.includes('.') ? 0 : UNCLEAR));
  const weights = [...priors];
  const travelled = names.map(() => 1e-6);

  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight, slot) => PULL * ((priors[slot] ?? 0) - weight));
    for (const { items, lossy } of indexed) {
      const chances = items.map(
        (item) => 1 / (1 + Math.exp(-item.reduce((sum, slot) => sum + (weights[slot] ?? 0), 0))),
      );
      const none = chances.reduce((product, chance) => product * (1 - chance), 1);
      const scale = lossy ? none / (1 - none + 1e-9) : -1;
      for (const [at, item] of items.entries()) {
        for (const slot of item) slopes[slot] = (slopes[slot] ?? 0) + scale * (chances[at] ?? 0);
      }
    }
    for (const [slot, slope] of slopes.entries()) {
      travelled[slot] = (travelled[slot] ?? 0) + slope ** 2;
      weights[slot] = (weights[slot] ?? 0) + (RATE * slope) / Math.sqrt(travelled[slot] ?? 1);
    }
  }
  return Object.fromEntries(names.map((name, slot) => [name, Math.round((weights[slot] ?? 0) * 100) / 100]));
}

function bagsOf(pair: Pair): Bag[] {
  const evidence = gatherEvidence(pair.before, pair.after).filter((item) => !item.foreign);
  const features = (items: Evidence[]): string[][] => items.map((item) => item.features);
  if (pair.label === 'faithful') return [{ items: features(evidence), lossy: false }];
  // Labels name the clear losses, not all of them, so the rest of a lossy pair teaches nothing.
  return pair.lost
    .map((loss) => evidence.filter(({ span }) => touchesLabel({ ...pair, lost: [loss] }, span.start, span.end)))
    .filter((items) => items.length > 0)
    .map((items) => ({ items: features(items), lossy: true }));
}
