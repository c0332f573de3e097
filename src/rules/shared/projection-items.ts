import { type Alignment, listPath } from '../../compare/align.js';
import { identifyingNames, identityOf, tellsApart } from '../../compare/identity.js';
import { select, selectsNodes } from '../../compare/select.js';
import { contentKey } from '../../compare/similarity.js';
import { maskDocument, type View } from '../../compare/view.js';
import type { Contract } from '../../model/contract.js';
import type { Location, Step } from '../../model/location.js';
import type { Selector } from '../../model/schemas/contract.js';
import { childOf, childrenOf, equalValues, replaceAt, type Value, valueAt } from '../../model/value.js';

export interface Item {
  plain: Value;
  exact: Value;
  masked: Value;
  /** In the list that it was read from. */
  index: number;
}

export interface ItemList {
  items: Item[];
  /** Absent for the matches of a pattern. */
  location?: Location;
}

/** The lists that a projection's `items` selects. A pattern's matches make one list. */
export function listsOf(view: View | undefined, selector: Selector): ItemList[] {
  if (!view) return [];
  if (!selectsNodes(view, selector)) {
    return [
      {
        items: select(view, selector).map(({ value, stable }, index) => ({
          plain: value,
          exact: value,
          masked: stable,
          index,
        })),
      },
    ];
  }
  const listsAt = (path: string): ItemList[] =>
    select(view, path).flatMap(({ location = [], value, stable }) => {
      if (!Array.isArray(value)) return [];
      const plain = valueAt(view.json?.plain, location) as Value[];
      const masked = Array.isArray(stable) ? stable : value;
      return {
        location,
        items: value.map((exact, index) => ({
          exact,
          plain: plain[index] as Value,
          masked: masked[index] as Value,
          index,
        })),
      };
    });
  const lists = listsAt(listPath(selector));
  return lists.length > 0 ? lists : listsAt(selector);
}

/** One of the lists that `items` selects. Its counts and its detail's list are those at the same position. */
export interface NumberedList extends ItemList {
  position: number;
}

/** Each list of the baseline with the candidate's, if it is still there, and then the new lists. */
export function pairLists(
  selector: Selector,
  candidate: View,
  base?: { view: View; alignment: Alignment },
): { before?: NumberedList; now?: NumberedList }[] {
  const numbered = (view?: View): NumberedList[] =>
    listsOf(view, selector).map((list, position) => ({ ...list, position }));
  const unpaired = new Map(numbered(candidate).map((list) => [JSON.stringify(list.location), list]));
  const pairs = numbered(base?.view).map((before) => {
    const followed = before.location && base?.alignment.follow(before.location);
    const key = JSON.stringify(followed && 'to' in followed ? followed.to : followed);
    const now = unpaired.get(key);
    unpaired.delete(key);
    return { before, now };
  });
  return [...pairs, ...[...unpaired.values()].map((now) => ({ now }))];
}

/** One side's items. */
export interface Side {
  shown: Item[];
  detail: Item[];
  /** The members that hold digests. They make a poor identity: two digests that were swapped would go unseen. */
  digests?: ReadonlySet<Step | undefined>;
}

export function digestNames(view: View, { digests }: Contract): Side['digests'] {
  return new Set(digests.flatMap((selector) => select(view, selector).map(({ location }) => location?.at(-1))));
}

/** Where each item of a bounded list is, before and after. */
export interface Inventory {
  /** How many different items each side reaches through its view and its detail. */
  reachableBefore: number;
  reachable: number;
  /** How many different items the candidate's view shows. */
  distinct: number;
  /** How many of the baseline's items the candidate's view does not show. */
  hiddenCount: number;
  /** The baseline's items, and those of them that the candidate does not reach. */
  all: Item[];
  lost: Item[];
  /** The items that comparing the two views misses, each in its fullest form. Those that are new come last. */
  unseen: { before?: Item; now: Item }[];
}

/** Items are matched by identity or by content. Likeness would not do: a list's items are all alike. */
export function takeInventory(base: Side, candidate: Side, declared: string[] | undefined): Inventory {
  const identity = identityFor(base.shown.length + base.detail.length > 0 ? base : candidate, declared);
  const [shownBefore, shown] = [keyed(base.shown, identity), keyed(candidate.shown, identity)];
  const before = new Map([...shownBefore, ...keyed(base.detail, identity)]);
  const now = new Map([...shown, ...keyed(candidate.detail, identity)]);
  const isWholeIn = (view: Map<string, Item>, key: string, item: Item): boolean =>
    equalValues(view.get(key)?.masked, item.masked);
  const unseen = [...now].filter(([key, item]) => {
    const old = before.get(key);
    return !isWholeIn(shown, key, item) || (old !== undefined && !isWholeIn(shownBefore, key, old));
  });
  return {
    reachableBefore: before.size,
    reachable: now.size,
    distinct: shown.size,
    hiddenCount: [...before.keys()].filter((key) => !shown.has(key)).length,
    all: [...before.values()],
    lost: [...before].flatMap(([key, item]) => (now.has(key) ? [] : item)),
    unseen: unseen
      .map(([key, item]) => ({ before: before.get(key), now: item }))
      .sort((a, b) => Number(!a.before) - Number(!b.before)),
  };
}

/** Equal items without an identity are numbered, so that two of them count as two. */
function keyed(items: Item[], identity: string[] | undefined): Map<string, Item> {
  const seen = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const content = contentKey(item.masked);
      seen.set(content, (seen.get(content) ?? 0) + 1);
      return [(identity && identityOf(item.masked, identity)) ?? `${seen.get(content)} ${content}`, item];
    }),
  );
}

/** How the items of a bounded list are told apart. A declared identity that repeats cannot do it. */
export function identityFor(side: Side, declared: string[] | undefined): string[] | undefined {
  const isUnique = (items: Item[]): boolean => keyed(items, declared).size === items.length;
  return declared && isUnique(side.shown) && isUnique(side.detail) ? declared : inferIdentity(side);
}

/** A member that the view's thin items have too: one named like an id, or else any text that tells them apart. */
function inferIdentity({ shown, detail, digests }: Side): string[] | undefined {
  for (const list of [detail, shown]) {
    const items = list.map(({ masked }) => masked);
    const texts = childrenOf(items[0] ?? null).flatMap(([name, value]) =>
      typeof name === 'string' && typeof value === 'string' ? name : [],
    );
    const isShown = (name: string): boolean => shown.every(({ masked }) => childOf(masked, name) !== undefined);
    const canIdentify = (name: string): boolean => isShown(name) && tellsApart(name, items);
    const names = [...identifyingNames(items), ...texts];
    const name = names.find((own) => !digests?.has(own) && canIdentify(own)) ?? names.find(canIdentify);
    if (name !== undefined) return [name];
  }
  return undefined;
}

/** The view as it would be with `items` in its list, so that the content rules can judge hidden items in place. */
export function viewWithItems(view: View, location: Location, items: Item[]): View {
  const replaced = (form: 'plain' | 'exact'): Value =>
    replaceAt(
      view.json?.[form] ?? null,
      location,
      items.map((item) => item[form]),
    );
  return maskDocument(
    { ...view, text: '', json: { plain: replaced('plain'), exact: replaced('exact') } },
    view.volatile,
  );
}
