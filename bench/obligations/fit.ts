import { type Evidence, gatherEvidence } from '../../src/obligations/evidence.js';
import type { Weights } from '../../src/obligations/weigh.js';
import { type Pair, touchesLabel } from './pairs.js';
import { priorOf } from './priors.js';

const ROUNDS = 400;
const RATE = 0.3;
/** How hard each weight is pulled back to its prior. */
const PULL = 1.5;
/** Labels name the clear losses, maybe not all, so the rest of a lossy pair counts as innocent only this much. */
const UNLABELLED = 0.2;

/** Evidence of which at least one item is a loss, or none is. */
interface Bag {
  items: string[][];
  lossy: boolean;
  weight: number;
}

/** Fits a logistic model in which a labelled loss needs only one item of evidence to find it (noisy-or). */
export function fitWeights(pairs: Pair[]): Weights {
  const bags = pairs.flatMap(bagsOf);
  const names = [...new Set(bags.flatMap((bag) => bag.items.flat()))].sort();
  const slots = new Map(names.map((name, slot) => [name, slot]));
  const indexed = bags.map(({ items, lossy, weight }) => ({
    lossy,
    weight,
    items: items.map((item) => item.map((name) => slots.get(name) ?? 0)),
  }));
  const priors = names.map(priorOf);
  const weights = priors.map(({ weight }) => weight);
  const travelled = names.map(() => 1e-6);

  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight, slot) => PULL * ((priors[slot]?.weight ?? 0) - weight));
    for (const { items, lossy, weight } of indexed) {
      const chances = items.map(
        (item) => 1 / (1 + Math.exp(-item.reduce((sum, slot) => sum + (weights[slot] ?? 0), 0))),
      );
      const none = chances.reduce((product, chance) => product * (1 - chance), 1);
      const scale = lossy ? none / (1 - none + 1e-9) : -weight;
      for (const [at, item] of items.entries()) {
        for (const slot of item) slopes[slot] = (slopes[slot] ?? 0) + scale * (chances[at] ?? 0);
      }
    }
    for (const [slot, slope] of slopes.entries()) {
      travelled[slot] = (travelled[slot] ?? 0) + slope ** 2;
      const weight = (weights[slot] ?? 0) + (RATE * slope) / Math.sqrt(travelled[slot] ?? 1);
      weights[slot] = weight * (priors[slot]?.sign ?? 0) < 0 ? 0 : weight;
    }
  }
  return Object.fromEntries(names.map((name, slot) => [name, Math.round((weights[slot] ?? 0) * 100) / 100]));
}

function bagsOf(pair: Pair): Bag[] {
  const evidence = gatherEvidence(pair.before, pair.after).filter((item) => !item.foreign && item.features.length > 0);
  const bag = (lossy: boolean, weight: number, holds: (span: Evidence['span']) => boolean): Bag => ({
    items: evidence.filter(({ span }) => holds(span)).map((item) => item.features),
    lossy,
    weight,
  });
  return [
    bag(false, pair.label === 'faithful' ? 1 : UNLABELLED, ({ start, end }) => !touchesLabel(pair, start, end)),
    ...pair.lost.map((loss) => bag(true, 1, ({ start, end }) => touchesLabel({ ...pair, lost: [loss] }, start, end))),
  ];
}
