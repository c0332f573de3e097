import { read } from '../../obligations/read/read.js';

/** Enough of a text to tell what kind it is. */
const SAMPLE_LENGTH = 8000;
const BINDING = /\b(must|never|always|shall|should|do not|don't)\b/i;

/** Whether a text tells its reader what to do. A title such as "Fix the login" is a command only in its grammar. */
export function givesOrders(text: string): boolean {
  if (!/\S\s+\S+\s+\S/.test(text)) return false;
  return read(text.slice(0, SAMPLE_LENGTH)).sentences.some(({ clauses, form, text: sentence }) => {
    if (form === 'code' || form === 'heading' || !clauses.some(({ mood }) => mood === 'directive')) return false;
    return BINDING.test(sentence) || form === 'step' || (/[.!]$/.test(sentence) && sentence.split(/\s+/).length >= 4);
  });
}

/** A digest within a text: with its algorithm, or as long as those of MD5, SHA-1 and SHA-2. */
export const DIGEST_PATTERNS = [String.raw`\b(?:sha\d+|md5|blake\w+)[:-][\w+/=]{8,}`, String.raw`\b[0-9a-f]{32,128}\b`];

/** The patterns that find the digests in texts whose volatile parts are masked. */
export function digestPatterns(texts: string[]): { pattern: string }[] {
  let rest = texts.join('\n');
  return DIGEST_PATTERNS.flatMap((pattern) => {
    const before = rest;
    rest = rest.replace(new RegExp(pattern, 'g'), '');
    return rest === before ? [] : { pattern };
  });
}
