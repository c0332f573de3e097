import { listPath } from '../compare/align.js';
import { subtreeRoot } from '../compare/jsonpath.js';
import { select } from '../compare/select.js';
import type { View } from '../compare/view.js';
import { type Contract, labelOf, promiseId, SELECTOR_KEYS } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'selector-unmatched'> = { id: 'selector-unmatched', severity: 'fail', waivedBy: 'path' };

interface Watched {
  key: keyof Contract;
  selector: Selector;
  promise: string;
}

/** The selectors that would protect nothing, in silence, if they matched nothing. */
function watchedSelectors(contract: Contract): Watched[] {
  const { obligations, projections } = contract;
  const watch = (key: Watched['key'], entry: unknown, selectors: (Selector | undefined)[]): Watched[] =>
    selectors.flatMap((selector) => (selector ? { key, selector, promise: promiseId(key, entry) } : []));
  return [
    ...SELECTOR_KEYS.flatMap((key) => contract[key].flatMap((selector) => watch(key, selector, [selector]))),
    ...Object.keys(contract.budget.each ?? {}).map(
      (selector): Watched => ({ key: 'budget', selector, promise: 'budget.each' }),
    ),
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
    select(view, typeof selector === 'string' ? subtreeRoot(selector) : selector).length > 0 ? labelOf(selector) : [],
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

export function globUnmatched(glob: string): Draft {
  return {
    rule: 'selector-unmatched',
    message: `No case writes a file that matches ${glob}, so this entry of \`files\` protects nothing.`,
    next: 'Correct it, remove it, or add a workload on which the command writes one.',
  };
}
