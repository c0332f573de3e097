import type { View } from '../compare/view.js';
import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { clip } from '../model/wording.js';
import { changedFacts } from './shared/facts.js';
import type { Rule } from './shared/rule.js';
import { unstatedValues } from './shared/values-in-text.js';
import { lostVolatileFacts } from './shared/volatile-facts.js';

const NEXT = 'Print it whole again, in any wording.';

export const rule: Rule<'fact-lost'> = {
  id: 'fact-lost',
  severity: 'fail',
  waivedBy: 'span',
  distinctBy: 'path',
  onUnexplained: (comparison, earlier) => [
    ...changedFacts(comparison, earlier)
      .filter(({ isReplaced }) => !isReplaced)
      .map(({ fact, now, span, about }) => ({
        message: `The ${fact.kind} "${clip(span, 200)}" is gone${now ? `; "${clip(now.text, 200)}" stands in its place` : ''}.`,
        next: NEXT,
        span,
        ...about,
      })),
    ...lostVolatileFacts(comparison).map((lost) => ({ ...lost, next: NEXT })),
  ],
};

/** For a structured output that became free text. */
export function valuesLostInText(base: View, text: string, contract: Contract, workload: string): Draft[] {
  return unstatedValues(base, text, contract, workload).map(({ location, span, promise, isSure }) => ({
    rule: rule.id,
    location,
    span,
    promise,
    message: `The output is now free text, which does not hold "${clip(span, 200)}"${isSure ? '' : ' in these words'}.`,
    before: clip(span, 240),
    next: NEXT,
    atMost: promise && isSure ? undefined : 'review',
  }));
}
