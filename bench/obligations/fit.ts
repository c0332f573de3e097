import { type Evidence, gatherEvidence } from '../../src/obligations/evidence.js';
import type { Weights } from '../../src/obligations/fates/reworded.js';
import { read } from '../../src/obligations/read/read.js';
import { withAddedRules } from './added-rules.js';
import { type LabelledPair, touchesLabel } from './pairs.js';
import { isOpenEnded, priorOf } from './priors.js';

const ROUNDS = 200;
const RATE = 0.3;
/** How hard each weight is pulled back to its prior. */
const PULL = 1.5;
/** Labels name the clear losses, maybe not all, so the rest of a lossy pair counts as innocent only this much. */
const UNLABELLED = 0.2;
/** A word gets a weight only if this many pairs show it, and keeps it only if it is this large. */
const FEWEST_PAIRS = 4;
const SMALLEST_WEIGHT = 0.05;

/** Evidence of which at least one item is a loss, or none is. */
interface Bag<Item> {
  items: Item[];
  lossy: boolean;
  weight: number;
}

/** A pair as the fit sees it: the names of each item's features. */
type Example = Bag<string[]>[];

function exampleOf(pair: LabelledPair): Example {
  const evidence = gatherEvidence(read(pair.before), read(pair.after)).filter(
    (item) => !item.foreign && item.features.length > 0,
  );
  const bag = (lossy: boolean, weight: number, holds: (span: Evidence['span']) => boolean): Bag<string[]> => ({
    items: evidence.filter(({ span }) => holds(span)).map((item) => item.features),
    lossy,
    weight,
  });
  return [
    bag(false, pair.label === 'faithful' ? 1 : UNLABELLED, ({ start, end }) => !touchesLabel(pair, start, end)),
    ...pair.lost.map((loss) =>
      bag(true, 1 / Math.sqrt(pair.lost.length), ({ start, end }) =>
        touchesLabel({ ...pair, lost: [loss] }, start, end),
      ),
    ),
  ];
}

/** Fits a logistic model in which a labelled loss needs only one item of evidence to find it (noisy-or). */
export function fitWeights(pairs: LabelledPair[]): Weights {
  const examples = [...pairs, ...withAddedRules(pairs)].map(exampleOf);
  const names = namesIn(examples);
  const slots = new Map(names.map((name, slot) => [name, slot]));
  const bags = examples.flat().map((bag) => ({
    ...bag,
    items: bag.items.map((item) => Int32Array.from(item.flatMap((name) => slots.get(name) ?? []))),
  }));
  const priors = names.map(priorOf);
  const weights = Float64Array.from(priors, ({ weight }) => weight);
  const travelled = weights.map(() => 1e-6);

  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight, slot) => PULL * ((priors[slot]?.weight ?? 0) - weight));
    for (const bag of bags) addSlopes(bag, weights, slopes);
    for (const [slot, slope] of slopes.entries()) {
      travelled[slot] = (travelled[slot] ?? 0) + slope ** 2;
      const weight = (weights[slot] ?? 0) + (RATE * slope) / Math.sqrt(travelled[slot] ?? 1);
      weights[slot] = weight * (priors[slot]?.sign ?? 0) < 0 ? 0 : weight;
    }
  }
  const rounded = names.map((name, slot) => [name, Math.round((weights[slot] ?? 0) * 100) / 100] as const);
  return Object.fromEntries(rounded.filter(([, weight]) => Math.abs(weight) >= SMALLEST_WEIGHT));
}

function namesIn(examples: Example[]): string[] {
  const counts = new Map<string, number>();
  for (const bags of examples)
    for (const name of new Set(bags.flatMap((bag) => bag.items.flat()))) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].flatMap(([name, count]) => (count >= FEWEST_PAIRS || !isOpenEnded(name) ? name : [])).sort();
}

function addSlopes({ items, lossy, weight }: Bag<Int32Array>, weights: Float64Array, slopes: Float64Array): void {
  const chances = items.map((item) => {
    let score = 0;
    for (const slot of item) score += weights[slot] ?? 0;
    return 1 / (1 + Math.exp(-score));
  });
  const none = chances.reduce((product, chance) => product * (1 - chance), 1);
  const scale = weight * (lossy ? none / (1 - none + 1e-9) : -1);
  for (const [at, item] of items.entries()) {
    for (const slot of item) slopes[slot] = (slopes[slot] ?? 0) + scale * (chances[at] ?? 0);
  }
}
