import { listPath } from '../compare/align.js';
import { select, selectRoots } from '../compare/select.js';
import type { View } from '../compare/view.js';
import { type Contract, labelOf, promiseId, SELECTOR_KEYS } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { Selector } from '../model/schemas/contract.js';
import { childOf } from '../model/value.js';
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
  return watchedSelectors(contract).length + Object.keys(contract.identity).length > 0;
}

/** The labels of the watched selectors that match something in `view`. */
export function matchedSelectors(contract: Contract, view: View): string[] {
  const labels = watchedSelectors(contract).flatMap(({ selector }) =>
    selectRoots(view, selector).length > 0 ? labelOf(selector) : [],
  );
  const identities = Object.entries(contract.identity).flatMap(([path, members]) => {
    const lists = [path, listPath(path)]
      .flatMap((spelling) => select(view, spelling).map(({ value }) => value))
      .filter(Array.isArray);
    const held = [members]
      .flat()
      .filter((name) => lists.some((list) => list.some((item) => childOf(item, name) !== undefined)));
    const parts = [
      ...(lists.length > 0 ? [LIST] : []),
      ...(lists.some(({ length }) => length > 0) ? [ITEMS] : []),
      ...held,
    ];
    return parts.map((part) => identityLabel(path, part));
  });
  return [...labels, ...identities];
}

const [LIST, ITEMS] = ['[]', '[*]'];
const identityLabel = (path: string, part: string): string => `identity ${path} ${part}`;

/** A mistyped entry would leave the items to be paired by guesswork. One that `isShared` may be for another output. */
function identitiesUnmatched(
  { identity }: Contract,
  matched: ReadonlySet<string>,
  isShared: (promise: string) => boolean,
): Draft[] {
  return Object.entries(identity).flatMap(([path, members]) => {
    const has = (part: string): boolean => matched.has(identityLabel(path, part));
    const promise = promiseId('identity', path);
    const missing = has(ITEMS) ? [members].flat().find((name) => !has(name)) : undefined;
    if (missing === undefined && (has(LIST) || isShared(promise))) return [];
    const fault = missing === undefined ? 'selects no list' : `names the member "${missing}", which no item has`;
    return {
      rule: 'selector-unmatched',
      path,
      message: `This entry of \`identity\` ${fault} in any case, so it pairs nothing.`,
      next: 'Correct it, or remove it.',
      promise,
    };
  });
}

export function selectorUnmatched(
  contract: Contract,
  matched: ReadonlySet<string>,
  isShared = (_promise: string) => false,
): Draft[] {
  const unmatched = watchedSelectors(contract)
    .filter(({ selector }) => !matched.has(labelOf(selector)))
    .map(
      ({ key, selector, promise }): Draft => ({
        rule: 'selector-unmatched',
        path: labelOf(selector),
        message: `This selector under \`${key}\` matches nothing in any case, so it protects nothing.`,
        next: 'Correct it, remove it, or add a workload whose output has it.',
        promise,
      }),
    );
  return [...unmatched, ...identitiesUnmatched(contract, matched, isShared)];
}

export function globUnmatched(glob: string): Draft {
  return {
    rule: 'selector-unmatched',
    message: `No case writes a file that matches ${glob}, so this entry of \`files\` protects nothing.`,
    next: 'Correct it, remove it, or add a workload on which the command writes one.',
  };
}
