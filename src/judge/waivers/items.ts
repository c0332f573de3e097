import { identitiesIn } from '../../compare/align.js';
import { digestOf } from '../../compare/digest.js';
import { identifyingNames, identityOf, memberOf } from '../../compare/identity.js';
import { preview } from '../../compare/preview.js';
import type { Draft } from '../../model/draft.js';
import type { Location } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import { canonicalJson, childOf, isEmpty, typeOf, type Value, valueAt } from '../../model/value.js';
import { ruleOf } from '../../rules/shared/registry.js';
import type { JudgedOutputs } from './outputs.js';

/** What an entry's `items` may call one thing. `migrate` writes the first. */
export type Aliases = string[];

const LONGEST_NAME = 80;
const NESTED_IN = ' > ';

export const shortDigest = (value: unknown): string => digestOf(canonicalJson(value)).slice(0, 'sha256:'.length + 16);

/** Unlike `isContainer`, true of a masked one too. */
const isListOrObject = (value: Value): boolean => ['array', 'object'].includes(typeOf(value));

function spelled(value: Value | undefined): string | undefined {
  if (value === undefined || isListOrObject(value)) return undefined;
  const text = typeof value === 'string' ? value : preview(value);
  return text.length <= LONGEST_NAME && /^\S(.*\S)?$/.test(text) ? text : undefined;
}

/** By its identity, else by its digest. */
function aliasesOf(item: Value, list: Value[], declared?: string[]): Aliases {
  const identities = memoize(list, `identities ${declared}`, () => {
    const isUnique = declared && new Set(list.map((each) => identityOf(each, declared))).size === list.length;
    return [...(isUnique ? [declared] : []), ...identifyingNames(list).map((name) => [name])];
  });
  const names = identities.flatMap((members) => {
    const values = members.map((member) => spelled(memberOf(item, member)));
    return values.includes(undefined) ? [] : values.join(', ');
  });
  // A number that is one item's `number` may be another's `id`.
  const unambiguous = names.filter((name, index) => index === 0 || !/^\d+$/.test(name));
  return [...unambiguous, spelled(item) ?? shortDigest(item)];
}

function declaredAt(list: Location, outputs: JudgedOutputs): string[] | undefined {
  const { base, identity = {} } = outputs;
  return base && memoize(outputs, 'identities', () => identitiesIn(base, identity)).find(list)?.mark;
}

/** The items that a finding lies in, outermost first. A detail output's are known by their position alone. */
function enclosingItems({ location = [], inDetail }: Draft, outputs: JudgedOutputs): Aliases[] {
  return location.flatMap((step, depth) => {
    if (typeof step !== 'number') return [];
    const at = location.slice(0, depth);
    const views = inDetail ? [] : [outputs.base, outputs.candidate[0]];
    const list = views.map((view) => valueAt(view?.masked, at)).find((each) => childOf(each, step) !== undefined);
    return [Array.isArray(list) ? aliasesOf(list[step] as Value, list, declaredAt(at, outputs)) : [`#${step}`]];
  });
}

/** A finding about part of a place leaves more to lose there, so what it says is what tells it from the next one. */
function isAboutPart({ rule, location, found, explains }: Draft, { candidate: [view] }: JudgedOutputs): boolean {
  const { waivedBy, distinctBy, isPinned } = ruleOf(rule);
  if (waivedBy !== 'path' || isPinned) return false;
  if (distinctBy === 'message') return true;
  const now = found ?? (location && valueAt(view?.masked, location));
  return location !== undefined && !explains?.subtree && now !== undefined && isListOrObject(now) && !isEmpty(now);
}

export interface FindingItems {
  /** All of them must be among an entry's `items`. */
  things: Aliases[];
  /** Whether they are less than all that is at the finding's place. */
  isPartial: boolean;
}

/** What a finding is about, beyond its path: the items that left a list, or the item that it lies in. */
export function itemsOf(finding: Draft, outputs: JudgedOutputs): FindingItems {
  const { lost, location, message } = finding;
  const enclosing = enclosingItems(finding, outputs);
  const parts =
    lost?.items.map((item) => aliasesOf(item, lost.among, location && declaredAt(location, outputs))) ??
    (isAboutPart(finding, outputs) ? [[shortDigest(message)]] : undefined);
  const outer = parts ? enclosing : enclosing.slice(0, -1);
  const prefix = outer.map(([name]) => name + NESTED_IN).join('');
  const things = (parts ?? enclosing.slice(-1)).map((own) => [...own.map((name) => prefix + name), ...own]);
  return { things, isPartial: parts !== undefined };
}
