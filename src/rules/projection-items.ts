import type { Location } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import { replaceAt, type Value, valueAt } from '../model/value.js';
import { listPath } from '../output/align.js';
import { withoutShared } from '../output/lines.js';
import { identifyingNames, identityOf } from '../output/pair-items.js';
import { select, selectsNodes } from '../output/select.js';
import { contentKey } from '../output/similarity.js';
import { maskDocument, type View } from '../output/view.js';

export interface Item {
  plain: Value;
  exact: Value;
  masked: Value;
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
      { items: select(view, selector).map(({ value, stable }) => ({ plain: value, exact: value, masked: stable })) },
    ];
  }
  const listsAt = (path: string): ItemList[] =>
    select(view, path).flatMap(({ location = [], value, stable }) => {
      if (!Array.isArray(value)) return [];
      const plain = valueAt(view.json?.plain, location) as Value[];
      const masked = Array.isArray(stable) ? stable : value;
      return {
        location,
        items: value.map((exact, index) => ({ exact, plain: plain[index] as Value, masked: masked[index] as Value })),
      };
    });
  const lists = listsAt(listPath(selector));
  return lists.length > 0 ? lists : listsAt(selector);
}

const maskedOf = (items: Item[]): Value[] => items.map(({ masked }) => masked);

/** The first of `lists` in which some member tells the items apart decides the identity for all. */
export function inferItemIdentity(lists: Item[][]): string[] | undefined {
  const name = lists.map((items) => identifyingNames(maskedOf(items))[0]).find((found) => found !== undefined);
  return name === undefined ? undefined : [name];
}

/** The `items` that `others` lacks, by identity or else by content. Likeness does not do: a list's items are all alike. */
export function itemsNotIn(items: Item[], others: Item[], identity: string[] | undefined): Item[] {
  return withoutShared(items, others, (item) => keyOf(item, identity))[0];
}

export function withoutRepeats(items: Item[], identity: string[] | undefined): Item[] {
  return identity ? [...new Map(items.map((item) => [keyOf(item, identity), item])).values()] : items;
}

function keyOf({ masked }: Item, identity: string[] | undefined): string {
  return (identity && identityOf(masked, identity)) ?? `content ${contentKey(masked)}`;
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
    { format: view.format, text: '', json: { plain: replaced('plain'), exact: replaced('exact') } },
    view.volatile,
  );
}
