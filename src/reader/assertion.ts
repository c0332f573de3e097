import type { Question } from '../model/reader.js';
import { quotedExchange } from './material.js';
import { jsonQuestion, verbatim } from './question.js';

export interface Assertion {
  /** `misquoted` is a yes whose span is not in the answer. */
  verdict: 'yes' | 'no' | 'unsure' | 'misquoted';
  /** With a yes. */
  span?: string;
}

/** Asks whether an answer to `request` does what `assertion` says. */
export function assertionQuestion(assertion: string, request: string, answer: string): Question<Assertion> {
  const prompt = `Decide whether this statement is true of the answer below: ${assertion.trim()}

${quotedExchange(request, { answer })}

Reply with one JSON object and nothing else:

{"met": MET, "span": SPAN}

- MET is "yes" only if the answer itself plainly does all that the statement says. It is "no" if it does not, and "unsure" if you cannot tell.
- SPAN, with "yes", is the words of the answer that show it, copied exactly and without the margin. Otherwise it is "".
`;
  return jsonQuestion<Assertion>(prompt, ({ met, span: quoted }) => {
    const said = String(met).toLowerCase();
    if (said === 'no' || said === 'false') return { verdict: 'no' };
    if (said === 'unsure') return { verdict: 'unsure' };
    if (said !== 'yes' && said !== 'true') return undefined;
    const span = verbatim(answer, quoted);
    return span === undefined ? { verdict: 'misquoted' } : { verdict: 'yes', span };
  });
}
