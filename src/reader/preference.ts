import type { Question } from '../model/reader.js';
import { quotedExchange } from './material.js';
import { jsonQuestion, verbatim } from './question.js';

export interface Preference {
  /** `misquoted` is a choice whose span is in neither answer. */
  choice: 'A' | 'B' | 'tie' | 'misquoted';
  /** With A or B. */
  span?: string;
}

/** Asks which of two answers to `request` is the better by `question`. */
export function preferenceQuestion(question: string, request: string, a: string, b: string): Question<Preference> {
  const prompt = `Compare the two answers below, A and B, by this question alone: ${question.trim()}

${quotedExchange(request, { A: a, B: b })}

Reply with one JSON object and nothing else:

{"better": BETTER, "span": SPAN}

- BETTER is "A" or "B". It is "tie" if neither is clearly better, or if you cannot tell. Their order means nothing, and length is no merit in itself.
- SPAN, with "A" or "B", is the words that decide it, copied exactly from one of the answers and without the margin. Otherwise it is "".
`;
  return jsonQuestion<Preference>(prompt, ({ better, span: quoted }) => {
    const choice = String(better).toUpperCase();
    if (choice === 'TIE') return { choice: 'tie' };
    if (choice !== 'A' && choice !== 'B') return undefined;
    const span = verbatim(a, quoted) ?? verbatim(b, quoted);
    return span === undefined ? { choice: 'misquoted' } : { choice, span };
  });
}
