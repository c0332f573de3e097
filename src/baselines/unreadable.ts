import type { Draft } from '../model/draft.js';
import { InvalidInput } from '../model/problem.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';

/** Notes what cannot be read, and goes on without it. */
export async function readOrReport<T>(drafts: Draft[], read: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    const { file, line } = error.place;
    const cause = error.message.split(/(?<=\.)\s/)[0];
    drafts.push(
      baselineUnusable(file ? `at the base, ${file}${line ? `:${line}` : ''}: ${cause}` : `at the base: ${cause}`),
    );
    return undefined;
  }
}
