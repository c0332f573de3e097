import { type Document, isPair, isScalar, visit } from 'yaml';

/** The keys whose values are a user's own words. */
const WORDED = ['text', 'anyOf', 'equals', 'pattern', 'section', 'redact', 'args', 'append'];

/** The unquoted texts that a `#` may have cut short: what follows it is read as a comment. */
export function cutTexts(document: Document, source: string): { offset: number; message: string }[] {
  const found: { offset: number; message: string }[] = [];
  visit(document, {
    Scalar(role, { type, range }, path) {
      const [start, end] = range ?? [0, 0];
      const { key } = path.findLast(isPair) ?? {};
      if (role === 'key' || type !== 'PLAIN' || !isScalar(key) || !WORDED.includes(String(key.value))) return;
      const kept = source.slice(start, end);
      const [, gap, rest = ''] = /^([ \t]*)(#.*)/.exec(source.slice(end, end + 200)) ?? [];
      // `# like this` after one word, or set off by more than a space, is how people write a comment.
      if (!(/^#+[^\s#]/.test(rest) || (gap === ' ' && (kept.includes(' ') || /^# \d/.test(rest))))) return;
      const message = `YAML reads "${rest}" as a comment, so the text is only "${kept}". Put the text in quotes.`;
      found.push({ offset: start, message });
    },
  });
  return found;
}
