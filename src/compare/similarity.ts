import { ExactNumber, forEachChild, Masked, typeOf, type Value } from '../model/value.js';

function hashText(text: string, seed: number): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return mix(hash);
}

function mix(hash: number): number {
  const first = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** A scalar as text that keeps `1` apart from `"1"`. */
export function scalarKey(value: Value): string | undefined {
  if (value instanceof ExactNumber) return `number ${value.canonical}`;
  if (value instanceof Masked) return `volatile ${value.type} ${value.empty}`;
  return typeof value === 'object' && value !== null ? undefined : `${typeof value} ${value}`;
}

const [LOW_SEED, HIGH_SEED] = [0x811c9dc5, 0x2545f491];
/** Keeps a string apart from the other scalar that it spells. */
const STRING_SALT = 0x1b873593;
const LOW_BITS = 2 ** 32;
/** Hashing fewer values again costs less than remembering their hash. */
const FEWEST_CACHED_VALUES = 32;

const containerHashes = new WeakMap<object, number>();
let hashedValues = 0;

const joined = (low: number, high: number): number => (high >>> 11) * LOW_BITS + (low >>> 0);

/** 53 bits, equal for values that differ at most in the order of their members and items. It only pairs; it never judges. */
export function contentHash(value: Value): number {
  const hashedBefore = hashedValues++;
  const key = typeof value === 'string' ? value : scalarKey(value);
  const salt = typeof value === 'string' ? STRING_SALT : 0;
  if (key !== undefined) return joined(hashText(key, LOW_SEED + salt), hashText(key, HIGH_SEED + salt));
  const cached = containerHashes.get(value as object);
  if (cached !== undefined) return cached;
  let low = Array.isArray(value) ? 1 : 2;
  let high = low;
  forEachChild(value, (child, step) => {
    const hash = contentHash(child);
    const name = typeof step === 'string' ? step : '';
    low = (low + hashText(name, hash ^ LOW_SEED)) | 0;
    high = (high + hashText(name, hash ^ Math.imul(hash / LOW_BITS, HIGH_SEED))) | 0;
  });
  const hash = joined(low, high);
  if (hashedValues - hashedBefore >= FEWEST_CACHED_VALUES) containerHashes.set(value as object, hash);
  return hash;
}

/** Like `contentHash`, but exact for a scalar. */
export function contentKey(value: Value): string {
  return scalarKey(value) ?? `${typeOf(value)} ${contentHash(value)}`;
}

const MOST_FEATURES = 200;

/** Hashes, in ascending order and each once. */
export type Features = readonly number[];

/** What two values may have in common: a string's words, or a container's leaves with their paths. */
export function featuresOf(value: Value): Features {
  const features = typeof value === 'string' ? wordHashes(value) : leafHashes(value);
  return [...new Set(features)].sort((a, b) => a - b);
}

function wordHashes(text: string): number[] {
  const words = text.toLowerCase().split(/[\s,;.!?]+/, MOST_FEATURES);
  return words.filter(Boolean).map((word) => hashText(word, HIGH_SEED));
}

function leafHashes(value: Value): number[] {
  const hashes: number[] = [];
  // Breadth first, so that the cap drops deep detail rather than an item's own fields.
  const queue: [path: number, node: Value][] = [[LOW_SEED, value]];
  for (const [path, node] of queue) {
    const key = scalarKey(node);
    if (key !== undefined && !(node instanceof Masked)) hashes.push(hashText(key, path));
    forEachChild(node, (child, step) => {
      if (queue.length < MOST_FEATURES) queue.push([typeof step === 'string' ? hashText(step, path) : path, child]);
    });
  }
  return hashes;
}

/** From 0 to 1. Mostly the share of the smaller set, so that an item that only lost fields is still itself. */
export function similarity(left: Features, right: Features): number {
  let [shared, index] = [0, 0];
  for (const feature of left) {
    while (index < right.length && (right[index] as number) < feature) index++;
    if (right[index] === feature) shared++;
  }
  if (shared === 0) return 0;
  return (0.9 * shared) / Math.min(left.length, right.length) + (0.1 * shared) / Math.max(left.length, right.length);
}
