import { identitiesIn } from '../compare/align.js';
import { identifyingNames } from '../compare/identity.js';
import { GONE } from '../compare/pair-items.js';
import { preview } from '../compare/preview.js';
import type { View } from '../compare/view.js';
import type { Draft } from '../model/draft.js';
import { type Location, pathOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Finding } from '../model/schemas/report.js';
import { childOf, type Value, valueAt } from '../model/value.js';
import { clip } from '../model/wording.js';
import { type Comparison, hasBase } from '../rules/shared/comparison.js';
import { ruleOf } from '../rules/shared/registry.js';
import { renamedItems, renameOf } from './renames.js';

const MOST_NAMES = 20;

type Names = Pick<Finding, 'item' | 'items' | 'namedPath' | 'left' | 'added' | 'renamed' | 'renamedItems'>;

/** What a person would call the places of a finding and its repeats: items by their identity, and renamed keys. */
export function namesOf(repeats: readonly Draft[], comparison: Comparison | undefined): Names {
  const [first] = repeats;
  if (!first?.location || first.inDetail || !comparison) return {};
  const sample = repeats.slice(0, MOST_NAMES);
  const items = sample.flatMap((draft) => itemOf(draft, comparison) ?? []);
  const names = [...new Set(items.map(({ name }) => name))];
  const { location } = first;
  const [item] = items;
  const named: Names = { item: item?.name, items: repeats.length > 1 && item ? names : undefined };
  if (item && repeats.length === 1) {
    const [list, inside] = [location.slice(0, item.depth), location.slice(item.depth + 1)];
    named.namedPath = `${pathOf(list)}[${item.label}]${pathOf(inside).slice(1)}`;
  }
  if (!hasBase(comparison)) return named;
  const itemChanges = sample.flatMap((draft) => itemChangesAt(draft, comparison) ?? []);
  const some = <T>(all: T[]): T[] | undefined => (all.length > 0 ? [...new Set(all)].slice(0, MOST_NAMES) : undefined);
  const isLoss = first.before !== undefined;
  return {
    ...named,
    [isLoss ? 'left' : 'added']: some(itemChanges.flatMap(({ left, added }) => [...(isLoss ? left : added).keys()])),
    renamedItems: isLoss
      ? some(itemChanges.slice(0, 1).flatMap(({ left, added }) => renamedItems(left, added)))
      : undefined,
    renamed: renameOf(first, comparison),
  };
}

const textOf = (value: Value | undefined): string => (typeof value === 'string' ? clip(value, 80) : preview(value, 80));

/** The members that tell the items of a list apart: the declared ones, else the first that looks like an id. */
function identityIn(view: View, list: Value[], at: Location, { contract }: Comparison): string[] {
  const declared = memoize(view, 'identities', () => identitiesIn(view, contract.identity)).find(at)?.mark;
  return declared ?? memoize(list, 'identity', () => identifyingNames(list).slice(0, 1));
}

function nameOf(item: Value | undefined, members: readonly string[]): string | undefined {
  const values = members.map((member) => childOf(item, member));
  return values.length > 0 && !values.includes(undefined) ? values.map(textOf).join(' ') : undefined;
}

/** The innermost item around a finding that has an identity. */
function itemOf(draft: Draft, comparison: Comparison): { name: string; label: string; depth: number } | undefined {
  const { rule, location = [], before, span } = draft;
  // What a rule finds without comparing lies in the candidate, and all else in the baseline.
  const isAbsolute = ruleOf(rule).onOutput && (before ?? span) === undefined;
  const view = (!isAbsolute && comparison.base?.view) || comparison.candidate;
  for (const [depth, step] of [...location.entries()].reverse()) {
    const at = location.slice(0, depth);
    const list = typeof step === 'number' ? valueAt(view.masked, at) : undefined;
    if (!Array.isArray(list)) continue;
    const members = identityIn(view, list, at, comparison);
    const name = nameOf(childOf(list, step), members);
    // A bare number would read as an index.
    if (name) return { name, label: /^\d+$/.test(name) ? `${members[0]} ${name}` : name, depth };
  }
  return undefined;
}

/** The items that left the list that a finding is about, and those that joined it, by name. */
function itemChangesAt(
  { location = [], before, after }: Draft,
  comparison: Required<Comparison>,
): Record<'left' | 'added', Map<string, Value>> | undefined {
  const { view, alignment } = comparison.base;
  const list = (before ?? after) === undefined ? undefined : valueAt(view.masked, location);
  const fate = Array.isArray(list) ? alignment.follow(location) : undefined;
  const now = fate && 'to' in fate ? valueAt(comparison.candidate.masked, fate.to) : undefined;
  if (!Array.isArray(list) || !Array.isArray(now)) return undefined;
  const pairing = alignment.pairing(list, now, location);
  const paired = new Set(pairing);
  const members = identityIn(view, list.length > 0 ? list : now, location, comparison);
  const byName = (items: Value[]): Map<string, Value> =>
    new Map(
      items.slice(0, MOST_NAMES).flatMap((item) => {
        const name = typeof item === 'string' ? textOf(item) : nameOf(item, members);
        return name ? [[name, item]] : [];
      }),
    );
  return {
    left: byName(list.filter((_, index) => pairing[index] === GONE)),
    added: byName(now.filter((_, index) => !paired.has(index))),
  };
}
