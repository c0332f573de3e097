import { digestsIn, isDigest } from '../../../compare/digest.js';
import type { Splice } from '../../../formats/outline.js';

/** A change to each digest in `text`, with the pattern that matches its like. `name` is of the member that holds it. */
export function digestEdits(text: string, name = ''): (Splice & { pattern: string })[] {
  const digests = name && isDigest(text, name) ? [{ start: 0, end: text.length, pattern: '.+' }] : digestsIn(text);
  // One character changes, and the digest stays well formed.
  const altered = (digest: string): string =>
    digest.replace(/[a-z\d](?=[^a-z\d]*$)/i, (last) => (last === '0' ? '1' : '0'));
  return digests
    .map((digest) => ({ ...digest, replacement: altered(text.slice(digest.start, digest.end)) }))
    .filter(({ start, replacement }) => !text.startsWith(replacement, start));
}
