import { listPath } from '../compare/align.js';
import { select } from '../compare/select.js';
import type { View } from '../compare/view.js';
import { type Contract, labelOf, promiseId } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'selector-unmatched'> = { id: 'selector-unmatched', severity: 'fail', waivedBy: 'path' };

interface Watched {
  key: 'digests' | 'instructions' | 'obligations' | 'projections';
  selector: Selector;
  promise: string;
}

/** The selectors that would protect nothing, in silence, if they matched nothing. */
function watchedSelectors({ digests, instructions, obligations, projections }: Contract): Watched[] {
  const watch = (key: Watched['key'], entry: unknown, selectors: (Selector | undefined)[]): Watched[] =>
    selectors.flatMap((selector) => (selector ? { key, selector, promise: promiseId(key, entry) } : []));
  return [
    ...digests.flatMap((selector) => watch('digests', selector, [selector])),
    ...instructions.flatMap((selector) => watch('instructions', selector, [selector])),
    ...obligations.flatMap((obligation) => watch('obligations', obligation, [obligation.in])),
    ...projections.flatMap((projection) => {
      const { items, total, returned, omitted, detail } = projection;
      return watch('projections', projection, [
        typeof items === 'string' ? listPath(items) : items,
        total,
        returned,
        omitted,
        detail.from,
      ]);
    }),
  ];
}

export function hasWatchedSelectors(contract: Contract): boolean {
  return watchedSelectors(contract).length > 0;
}

/** The labels of the watched selectors that match something in `view`. */
export function matchedSelectors(contract: Contract, view: View): string[] {
  return watchedSelectors(contract).flatMap(({ selector }) =>
    select(view, selector).length > 0 ? labelOf(selector) : [],
  );
}

export function selectorUnmatched(contract: Contract, matched: ReadonlySet<string>): Draft[] {
  return watchedSelectors(contract)
    .filter(({ selector }) => !matched.has(labelOf(selector)))
    .map(({ key, selector, promise }) => ({
      rule: 'selector-unmatched',
      path: labelOf(selector),
      message: `This selector under \`${key}\` matches nothing in any case, so it protects nothing.`,
      next: 'Correct it, remove it, or add a workload whose output has it.',
      promise,
    }));
}
