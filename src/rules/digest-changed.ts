import type { Change } from '../compare/align.js';
import { changedMatches } from '../compare/pair-matches.js';
import { evidenceOf } from '../compare/preview.js';
import { type Selection, select, selectsNodes } from '../compare/select.js';
import { labelOf, promiseId } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import type { Location } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import { type Comparison, fateOf, retiredIfIdle } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'digest-changed'> = {
  id: 'digest-changed',
  severity: 'fail',
  waivedBy: 'path',
  isPinned: true,
  distinctBy: 'before',
  onChange,
};

const NEXT =
  'Find what changed in the data behind it. If that is intended, accept the new value with `contract accept`.';

const MESSAGES: Record<Change['kind'], string> = {
  'key-removed': 'A digest is gone.',
  'key-added': 'A value under `digests` gained a key.',
  retyped: 'A digest changed type.',
  altered: 'A digest changed.',
  'items-removed': 'A list under `digests` lost items.',
  'items-added': 'A list under `digests` gained items.',
  reordered: 'A list under `digests` was reordered.',
};

function onChange(comparison: Required<Comparison>): Violation[] {
  return comparison.contract.digests.flatMap((selector) => {
    const promise = promiseId('digests', selector);
    const { view } = comparison.base;
    const drafts = selectsNodes(view, selector)
      ? select(view, selector).flatMap((selection) => changedNode(selection, comparison))
      : changedFragments(selector, comparison);

    const retires = retiredIfIdle(promise, selector, comparison);
    return drafts.map((draft) => ({ next: NEXT, promise, retires, ...draft }));
  });
}

function changedNode(before: Selection, comparison: Required<Comparison>): Violation[] {
  const root = before.location as Location;
  const fate = fateOf(root, comparison);
  if (fate.is === 'projected') return [];
  const changes: Change[] =
    fate.is === 'gone'
      ? [{ kind: 'key-removed', location: root, before: before.stable }]
      : comparison.base.alignment.changes(before.stable, fate.now.stable, root);
  // One list gives one finding, however many ways it differs.
  const distinct = changes.filter(({ location }, index) => location !== changes[index - 1]?.location);
  return distinct.map((change) => ({
    location: change.location,
    message: MESSAGES[change.kind],
    ...evidenceOf(change.before, change.after),
    explains: { subtree: change.location },
    found: change.after,
  }));
}

function changedFragments(selector: Selector, comparison: Required<Comparison>): Violation[] {
  const { base, candidate } = comparison;
  const pairs = changedMatches(selector, base.view, candidate, base.alignment).filter(
    ({ old: { location } }) => !location || fateOf(location, comparison).is !== 'projected',
  );
  return pairs.map(({ old: { stable, location, range }, now, label }) => ({
    ...(location ? { location } : { path: labelOf(selector) }),
    message: MESSAGES[now ? 'altered' : 'key-removed'],
    ...evidenceOf(stable, now?.stable),
    explains: { subtree: location, ranges: range && [range] },
    found: now?.stable,
    lost: label === undefined || location ? undefined : { items: [label], among: [] },
  }));
}
