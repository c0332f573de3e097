import type { Change } from '../compare/align.js';
import { type Features, featuresOf, similarity } from '../compare/similarity.js';
import type { Draft } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { LocationTree, pathOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Finding } from '../model/schemas/report.js';
import { equalValues, isEmpty, printJson, type Value } from '../model/value.js';
import type { Comparison } from '../rules/shared/comparison.js';

type Rename = NonNullable<Finding['renamed']>;

/** Among more changed keys than this, a like value is as likely chance. */
const MOST_KEYS = 20;
/** A rename that repeats shows in the first of them. */
const MOST_PLACES = 1000;
const ENOUGH = { likeness: 0.8, words: 5, name: 0.5 };

/** The rename that a finding is part of. It explains findings, and never judges. */
export function renameOf({ location, inDetail }: Draft, comparison: Comparison | undefined): Rename | undefined {
  if (!location || inDetail || !comparison?.base || !comparison.candidate.json) return undefined;
  const { alignment } = comparison.base;
  let node: LocationTree<Rename> | undefined = memoize(comparison, 'renames', () => renamesIn(alignment.allChanges()));
  for (const step of location) if (!node?.mark) node = node?.children?.get(step);
  return node?.mark;
}

/** Marks the old key, the new key, and each list of names that followed them, such as a schema's `required`. */
function renamesIn(changes: readonly Change[]): LocationTree<Rename> {
  const tree = new LocationTree<Rename>();
  const removed = byParent(changes, 'key-removed');
  const added = removed.size > 0 ? byParent(changes, 'key-added') : removed;
  const renames = new Map<Value, Rename>();
  const places = [...removed].map(([parent, olds]) => ({ olds, news: added.get(parent) ?? [] }));
  for (const { olds, news } of places.filter(({ news }) => news.length > 0).slice(0, MOST_PLACES))
    for (const [old, now] of likelyPairs(olds, news, likeness))
      renames.set(keyOf(old), { from: keyOf(old), to: keyOf(now) });
  // A rename that is plain in one place explains the same two keys in another, whatever became of their values.
  for (const { olds, news } of renames.size > 0 ? places : []) {
    const byKey = new Map(news.map((now) => [keyOf(now), now]));
    for (const old of olds) {
      const rename = renames.get(keyOf(old));
      const now = rename && byKey.get(rename.to);
      for (const { location } of now ? [old, now] : []) tree.reach(location).mark = rename;
    }
  }
  for (const { kind, location, before, indices = [] } of changes) {
    const followed =
      kind === 'items-removed' ? indices.map((index) => renames.get((before as Value[])[index] as Value)) : [];
    // What else left the list is a loss of its own.
    if (followed.length > 0 && followed.every(Boolean)) tree.reach(location).mark = followed[0];
  }
  return tree;
}

const keyOf = ({ location }: Change): string => String(location.at(-1));

function byParent(changes: readonly Change[], kind: Change['kind']): Map<string, Change[]> {
  return groupBy(
    changes.filter((change) => change.kind === kind),
    ({ location }) => pathOf(location.slice(0, -1)),
  );
}

/** The likeliest pairs first. A key that is as like two others is paired with neither. */
function likelyPairs<T>(olds: T[], news: T[], likeness: (old: T, now: T) => number): [T, T][] {
  if (Math.max(olds.length, news.length) > MOST_KEYS) return [];
  let open = olds
    .flatMap((old) => news.map((now) => ({ old, now, score: likeness(old, now) })))
    .filter(({ score }) => score >= ENOUGH.likeness)
    .sort((a, b) => b.score - a.score);
  const pairs: [T, T][] = [];
  for (let [best] = open; best; [best] = open) {
    const { old, now, score } = best;
    const isRival = (other: (typeof open)[number]): boolean => other.old === old || other.now === now;
    if (open.filter((other) => isRival(other) && other.score === score).length === 1) pairs.push([old, now]);
    open = open.filter((other) => !isRival(other));
  }
  return pairs;
}

const wordsOf = (text: string): Features => featuresOf(text.replace(/[^\p{L}\d]+|(?<=[a-z])(?=[A-Z])/gu, ' '));

const wordsIn = (change: Change): Features =>
  memoize(change, 'words', () => wordsOf(printJson(change.before ?? change.after ?? null).slice(0, 2000)));

/** The values decide. The names only break a tie, or vouch for a value that says nothing, such as `true`. */
function likeness(old: Change, now: Change): number {
  const { before = null } = old;
  const byName = similarity(wordsOf(keyOf(old)), wordsOf(keyOf(now))) / 10;
  const saysNothing = before === null || before === 0 || typeof before === 'boolean' || isEmpty(before);
  if (equalValues(before, now.after)) return saysNothing && byName === 0 ? 0 : 1 + byName;
  const [was, is] = [wordsIn(old), wordsIn(now)];
  return Math.min(was.length, is.length) < ENOUGH.words ? 0 : similarity(was, is) + byName;
}

/** Items of one list have much in common, so a rename takes a like name as well as like content. */
export function renamedItems(left: Map<string, Value>, added: Map<string, Value>): Rename[] {
  const wordsOfItems = (items: Map<string, Value>) =>
    [...items].flatMap(([name, item]) =>
      typeof item === 'string' ? [] : { name, named: wordsOf(name), content: wordsOf(printJson(item).slice(0, 2000)) },
    );
  return likelyPairs(wordsOfItems(left), wordsOfItems(added), (old, now) => {
    const [byName, byContent] = [similarity(old.named, now.named), similarity(old.content, now.content)];
    return byName > ENOUGH.name && old.content.length >= ENOUGH.words ? (byName + 3 * byContent) / 4 : 0;
  }).map(([old, now]) => ({ from: old.name, to: now.name }));
}
