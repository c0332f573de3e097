import type { Draft } from '../model/draft.js';
import { causeOf, InvalidInput } from '../model/problem.js';
import { sourceOf } from '../render/summary.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';

/** Notes what cannot be read, and goes on without it. */
export async function readOrReport<T>(drafts: Draft[], read: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    const place = sourceOf(error.place);
    drafts.push(baselineUnusable(`at the base${place && `, ${place}`}: ${causeOf(error)}`));
    return undefined;
  }
}
