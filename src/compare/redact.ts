import { mapJsonStrings } from '../formats/json-text.js';
import { type Format, isJsonFormat } from '../model/contract.js';
import { matchRanges, searching } from './pattern.js';
import { mergeRanges, replaceRanges } from './ranges.js';

const REDACTED = '<redacted>';

export function redactText(text: string, patterns: readonly string[]): string {
  if (patterns.length === 0) return text;
  // Splitting first keeps a second pass from redacting the marker itself.
  const redactPart = (part: string): string =>
    replaceRanges(part, mergeRanges(patterns.flatMap((pattern) => matchRanges(pattern, part, true))), REDACTED);
  return text.split(REDACTED).map(redactPart).join(REDACTED);
}

/** In JSON the decoded strings go first, so that an escape hides no secret and a match eats no quote. */
export function redactOutput(stdout: string, format: Format, patterns: readonly string[]): string {
  if (patterns.length === 0) return stdout;
  const inStrings = (): string => mapJsonStrings(stdout, (value) => redactText(value, patterns));
  return redactText(isJsonFormat(format) ? searching(patterns, stdout, inStrings) : stdout, patterns);
}
