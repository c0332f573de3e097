import type { Question } from '../model/reader.js';
import type { Raised } from '../model/schemas/trial-result.js';
import { isObject } from '../model/value.js';
import { quotedExchange } from './material.js';
import { jsonQuestion, verbatim } from './question.js';

/** Asks for each item of the kind `what` that an answer brings up unprompted. */
export function raisedQuestion(what: string, request: string, answer: string): Question<Raised> {
  const prompt = `List each item of this kind that the answer below raises and the request did not: ${what.trim()}

${quotedExchange(request, { answer })}

Reply with one JSON object and nothing else. Give each item once, and an empty list if there is none:

{"items": [{"span": SPAN, "how": HOW}]}

- SPAN is the words of the answer that raise the item, copied exactly and without the margin.
- HOW is "asked" if the answer puts the item as a question or leaves it to be decided, and "presented" if it states it.
`;
  return jsonQuestion(prompt, ({ items }) => {
    if (!Array.isArray(items) || !items.every(isObject)) return undefined;
    const raised: Raised = { items: [], misquoted: 0 };
    for (const { span: quoted, how } of items) {
      if (how !== 'asked' && how !== 'presented') return undefined;
      const span = verbatim(answer, quoted);
      if (span === undefined) raised.misquoted++;
      else if (!raised.items.some((known) => known.span === span)) raised.items.push({ span, how });
    }
    return raised;
  });
}
