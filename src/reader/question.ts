import type { Question } from '../model/reader.js';
import { tryJson } from '../model/try-json.js';
import { canonicalJson, isObject, type ValueObject } from '../model/value.js';
import { collapseWhitespace, escapeRegExp } from '../model/wording.js';

const FENCED = /^[ \t]*```.*\n([\s\S]*?)\n[ \t]*```/gm;

/**
 * A question whose answer is one JSON object: bare, in a fence, or among remarks. A fenced answer outranks one that
 * the remarks quote. Two different answers of the same rank are none.
 */
export function jsonQuestion<Answer>(
  prompt: string,
  read: (reply: ValueObject) => Answer | undefined,
): Question<Answer> {
  const answersIn = (text: string): Answer[] =>
    objectsIn(text).flatMap((reply) => [read(reply)].filter((answer) => answer !== undefined));
  return {
    prompt,
    parse(stdout) {
      // Some programs echo the prompt, whose material may hold an answer of its own.
      const text = stdout.replace(prompt.trim(), '');
      const fenced = [...text.matchAll(FENCED)].flatMap(([, body = '']) => answersIn(body));
      const answers = fenced.length > 0 ? fenced : answersIn(text);
      return new Set(answers.map(canonicalJson)).size === 1 ? answers[0] : undefined;
    },
  };
}

/** The outermost JSON objects of a text. */
function objectsIn(text: string): ValueObject[] {
  const objects: ValueObject[] = [];
  const opening = /\{\s*"/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, match.index);
    const value = tryJson(text.slice(match.index, opening.lastIndex));
    if (isObject(value)) objects.push(value);
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) return start + index + 1;
  }
  return text.length;
}

/** The words of `text` that a reader quotes, if they are there. Only whitespace may differ, as lines get rewrapped. */
export function verbatim(text: string, quoted: unknown): string | undefined {
  if (typeof quoted !== 'string' || !/[\p{L}\p{N}]/u.test(quoted)) return undefined;
  const span = quoted.trim();
  if (text.includes(span)) return span;
  if (!collapseWhitespace(text).includes(collapseWhitespace(span))) return undefined;
  return new RegExp(span.split(/\s+/).map(escapeRegExp).join('\\s+')).exec(text)?.[0];
}
