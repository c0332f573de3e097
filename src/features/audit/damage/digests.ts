import type { Splice } from '../../../formats/outline.js';

const LABELLED = /\b((?:sha|md|blake)[\w]*[:=-])[\w+/=]{4,}/gi;
/** With a letter and a digit, and not part of a UUID or another name. */
const HEX = /(?<![\w-])(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{12,}(?![\w-])/gi;
const ALGORITHM = /^(sha\d+|md5|blake\w*)\W$/i;
const DIGEST_NAME = /(^|[^a-z])(digest|hash|checksum|signature|fingerprint|etag|sha\d*|md5)$/;

export interface DigestEdit extends Splice {
  /** Matches this digest and its like. */
  pattern: string;
}

export function isDigestName(name: string): boolean {
  return DIGEST_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase());
}

/** Changes one character, and keeps the digest well formed. */
export function alteredDigest(digest: string): string {
  return digest.replace(/[\p{L}\p{N}](?=[^\p{L}\p{N}]*$)/u, (last) => (last === '0' ? '1' : '0'));
}

/** A change to each thing in `text` that looks like a digest. */
export function digestEdits(text: string): DigestEdit[] {
  const editOf = ({ 0: digest, index }: RegExpExecArray, pattern: string): DigestEdit => ({
    start: index,
    end: index + digest.length,
    replacement: alteredDigest(digest),
    pattern,
  });
  const labelled = [...text.matchAll(LABELLED)]
    .filter(([, label = '']) => ALGORITHM.test(label))
    .map((match) => editOf(match, `${match[1]}${/\W/.test(match[0].slice(match[1]?.length)) ? '\\S+' : '\\w+'}`));
  const ends = new Set(labelled.map(({ end }) => end));
  const bare = [...text.matchAll(HEX)].map((match) => editOf(match, `\\b[[:xdigit:]]{${match[0].length}}\\b`));
  return [...labelled, ...bare.filter(({ end }) => !ends.has(end))];
}
