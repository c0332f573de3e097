import { digestsIn } from '../../compare/digest.js';
import { read } from '../../obligations/read/read.js';

/** Enough of a text to tell what kind it is. */
const SAMPLE_LENGTH = 8000;
const BINDING = /\b(must|never|always|shall|should|do not|don't)\b/i;
/** A finding about a place in a file, a count of what was found, or a pointer to the manual: each may read as an order. */
const NO_ORDER =
  /^(found|read) \d.*|^ *\S+[:(]\d+[:,)].*|^ *\d+:\d+ .*|\b(for (more|further|additional|full) (info|detail|help|doc)|report (\w+ )?bugs)\w*.*/gim;
const HELP_POINTER = /^.*(--help|\bhelp [<[]|\bfor (more )?(info|details|help)).*$/gim;

/** Whether a text tells its reader what to do. A title such as "Fix the login" is a command only in its grammar. */
export function givesOrders(text: string): boolean {
  if (!/\S\s+\S+\s+\S/.test(text)) return false;
  const sample = text.slice(0, SAMPLE_LENGTH).replace(HELP_POINTER, '').replace(NO_ORDER, '');
  return read(sample).sentences.some(({ clauses, form, text: sentence }) => {
    if (form === 'code' || form === 'heading' || !clauses.some(({ mood }) => mood === 'directive')) return false;
    return BINDING.test(sentence) || form === 'step' || (/[.!]$/.test(sentence) && sentence.split(/\s+/).length >= 4);
  });
}

/** A description is worded as a command too, as in "List the volumes.", so it takes more to make it one. */
export const givesFirmOrders = (text: string): boolean => BINDING.test(text) && givesOrders(text);

/** The patterns that find the digests in texts whose volatile parts are masked. */
export function digestPatterns(texts: string[]): { pattern: string }[] {
  return [...new Set(texts.flatMap(digestsIn).map(({ pattern }) => pattern))].map((pattern) => ({ pattern }));
}
