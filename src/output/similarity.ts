import { childrenOf, ExactNumber, Masked, type Value } from '../model/value.js';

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
  if (value instanceof Masked) return `volatile ${value.type}`;
  return typeof value === 'object' && value !== null ? undefined : `${typeof value} ${value}`;
}

const containerHashes = new WeakMap<object, string>();

/** Equal for values that differ at most in the order of their members and items. It only pairs; it never judges. */
export function contentKey(value: Value): string {
  const known = scalarKey(value) ?? containerHashes.get(value as object);
  if (known !== undefined) return known;
  let [low, high] = [0, 0];
  for (const [step, child] of childrenOf(value)) {
    const entry = typeof step === 'string' ? `${step}\0${contentKey(child)}` : contentKey(child);
    low = (low + hashText(entry, 0x811c9dc5)) | 0;
    high = (high + hashText(entry, 0x2545f491)) | 0;
  }
  const key = `${Array.isArray(value) ? 'array' : 'object'} ${low} ${high}`;
  containerHashes.set(value as object, key);
  return key;
}

const MOST_FEATURES = 200;

/** What two values may have in common: a string's words, or a container's leaves with their paths. */
export function featuresOf(value: Value): Set<string> {
  if (typeof value === 'string')
    return new Set(
      value
        .toLowerCase()
        .split(/[\s,;.!?]+/, MOST_FEATURES)
        .filter(Boolean),
    );
  const features = new Set<string>();
  // Breadth first, so that the cap drops deep detail rather than an item's own fields.
  const queue: [string, Value][] = [['', value]];
  for (const [path, node] of queue) {
    const key = scalarKey(node);
    if (key !== undefined && !(node instanceof Masked)) features.add(`${path}=${key}`);
    for (const [step, child] of childrenOf(node)) {
      if (queue.length < MOST_FEATURES) queue.push([typeof step === 'string' ? `${path}.${step}` : path, child]);
    }
  }
  return features;
}

/** From 0 to 1. Mostly the share of the smaller set, so that an item that only lost fields is still itself. */
export function similarity(left: Set<string>, right: Set<string>): number {
  let shared = 0;
  for (const feature of left) if (right.has(feature)) shared++;
  if (shared === 0) return 0;
  return (0.9 * shared) / Math.min(left.size, right.size) + (0.1 * shared) / Math.max(left.size, right.size);
}
