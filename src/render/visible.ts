import { unicodeEscape } from '../model/wording.js';

/** Control characters but tab and line feed, what reorders or hides text, and what XML cannot hold. */
const HIDDEN = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\p{Surrogate}\u200b\u2028\u2029\ufeff\ufffe\uffff]/gu;

/** Shows control characters and escape codes instead of letting them act. Line breaks and tabs stay. */
export function visible(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(HIDDEN, unicodeEscape);
}

/** A CI runner reads `##[` anywhere in a log line, and `::` at its start, as a command. */
function withoutRunnerCommands(text: string): string {
  return text.replaceAll('##[', '##\\u005b').replace(/^([^\S\n]*)::/gm, '$1:\\u003a');
}

/** For a terminal or a log. */
export function plain(text: string): string {
  return withoutRunnerCommands(visible(text));
}

export function plainLine(text: string): string {
  return plain(text.replace(/\r?\n/g, '\\n'));
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For XML and HTML, as text or in a double-quoted attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (char) => ENTITIES[char] ?? char);
}
