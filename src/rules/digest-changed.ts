import type { Change } from '../compare/align.js';
import { withoutShared } from '../compare/lines.js';
import { evidenceOf } from '../compare/preview.js';
import { type Selection, select, selectsNodes } from '../compare/select.js';
import type { View } from '../compare/view.js';
import { labelOf, promiseId } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import type { Location } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import { collapseWhitespace } from '../model/wording.js';
import { type Comparison, fateOf } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'digest-changed'> = {
  id: 'digest-changed',
  severity: 'fail',
  waivedBy: 'path',
  distinctBy: 'before',
  onChange,
};

const NEXT = 'Find what changed in the data behind it. If that is intended, declare the new value in a migration.';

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
    // While the selector still selects something, dropping it would give up more than the migration declares.
    const retires = select(comparison.candidate, selector).length === 0 ? [promise] : [];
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

function changedFragments(selector: Selector, { base, candidate }: Required<Comparison>): Violation[] {
  const [before, after] = [select(base.view, selector), select(candidate, selector)];
  const [lost, gained] = withoutShared(before, after, wordsOf);
  const pairs =
    lost.length > 0
      ? lost.map((old, index) => ({ old, now: gained[index] }))
      : traded(byLine(before, base.view), byLine(after, candidate));
  return pairs.map(({ old: { stable, location, range }, now }) => ({
    ...(location ? { location } : { path: labelOf(selector) }),
    message: MESSAGES[now ? 'altered' : 'key-removed'],
    ...evidenceOf(stable, now?.stable),
    explains: { subtree: location, ranges: range && [range] },
    found: now?.value,
  }));
}

const wordsOf = ({ stable }: Selection): string => collapseWhitespace(String(stable));

const LINE_CONTEXT = 80;

/** The matches in a text by the words around them on their line; `undefined` where those are not theirs alone. */
function byLine(matches: Selection[], { text }: View): Map<string, Selection | undefined> {
  const found = new Map<string, Selection | undefined>();
  for (const match of matches) {
    if (!match.range) continue;
    const { start, end } = match.range;
    const around = [
      text
        .slice(Math.max(0, start - LINE_CONTEXT), start)
        .split('\n')
        .at(-1),
      text.slice(end, end + LINE_CONTEXT).split('\n')[0],
    ];
    const context = collapseWhitespace(around.join('\0'));
    // A list's own numbers move with the order, and name no item.
    if (/\p{L}/u.test(context)) found.set(context, found.has(context) ? undefined : match);
  }
  return found;
}

/** Digests that are all still there, but stand beside other words than before. */
function traded(
  before: Map<string, Selection | undefined>,
  after: Map<string, Selection | undefined>,
): { old: Selection; now?: Selection }[] {
  return [...before].flatMap(([context, old]) => {
    const now = after.get(context);
    return old && now && wordsOf(old) !== wordsOf(now) ? { old, now } : [];
  });
}
