import { createHash } from 'node:crypto';
import type { Range } from '../model/draft.js';
import { wordsOfKey } from '../model/wording.js';

export function digestOf(data: string | Uint8Array): string {
  return `sha256:${createHash('sha256').update(data).digest('hex')}`;
}

/** With its algorithm, or a long run of hex digits. Each means the same to RE2 and to JavaScript. */
const DIGEST_PATTERNS = [
  String.raw`\b(?:sha\d+|md5|blake\w+)(?:[:=]|-[\w+/]{12})[\w+/=]{4,}`,
  String.raw`\b[0-9a-f]{16,128}\b`,
];
const DIGEST_NAME = /\b(hash|digest|checksum|signature|fingerprint|etag|integrity|sha\d*|md5)(e?s)?$/;

/** What looks like a digest in a text, each with the pattern that matches it and its like. */
export function digestsIn(text: string): (Range & { pattern: string })[] {
  return [...text.matchAll(new RegExp(`(${DIGEST_PATTERNS.join(')|(')})`, 'g'))]
    .filter(([digest]) => /[a-f]/.test(digest) && /\d/.test(digest))
    .map(({ 0: digest, 1: labelled, index }) => ({
      start: index,
      end: index + digest.length,
      pattern: DIGEST_PATTERNS[labelled ? 0 : 1] as string,
    }));
}

/** Whether all of a member's value is a digest, by its looks or by the member's name. */
export function isDigest(value: string, name: string): boolean {
  const isNamedSo = DIGEST_NAME.test(wordsOfKey(name)) && /^[\w+/=:."-]{3,}$/.test(value);
  return isNamedSo || digestsIn(value).some(({ start, end }) => end - start === value.length);
}
