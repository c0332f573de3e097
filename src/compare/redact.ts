import { formatOf } from '../formats/document.js';
import type { Reading } from '../model/contract.js';
import { matchRanges, searching } from './pattern.js';
import { mergeRanges, replaceRanges } from './ranges.js';

export const REDACTED = '<redacted>';

export function redactText(text: string, patterns: readonly string[]): string {
  if (patterns.length === 0) return text;
  // Splitting first keeps a second pass from redacting the marker itself.
  const redactPart = (part: string): string =>
    replaceRanges(part, mergeRanges(patterns.flatMap((pattern) => matchRanges(pattern, part, true))), REDACTED);
  return text.split(REDACTED).map(redactPart).join(REDACTED);
}

/** Decoded strings go first, so that an escape hides no secret and a match eats no quote. */
export function redactOutput(stdout: string, reading: Reading, patterns: readonly string[]): string {
  if (patterns.length === 0) return stdout;
  const inStrings = (): string =>
    formatOf(reading).mapStrings?.(stdout, (value) => redactText(value, patterns)) ?? stdout;
  return redactText(searching(patterns, stdout, inStrings), patterns);
}
