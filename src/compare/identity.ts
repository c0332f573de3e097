import { childOf, isObject, Masked, type Value } from '../model/value.js';
import { contentKey, scalarKey } from './similarity.js';

const PLAIN_ID = /^[_@]?(id|uuid|guid|uid)$/i;
const DIGEST_NAME = /^@?sha$/i;

/** Most telling first. */
const IDENTIFYING_NAMES = [
  PLAIN_ID,
  /([_ -](id|ID|uuid|UUID)|[a-z](Id|ID))$/,
  /^@?(key|name|slug|path|file|url|uri|ref|number)$/i,
  /([_-](key|name|path)|[a-z](Key|Name|Path))$|^file(name|path)$/,
  DIGEST_NAME,
];

/** In XML, a child element is a list of one object, whose `#text` is what a reader takes for its value. */
export function memberOf(item: Value | undefined, name: string): Value | undefined {
  const member = childOf(item, name);
  return (Array.isArray(member) && member.length === 1 ? childOf(member[0], '#text') : undefined) ?? member;
}

export function identityOf(item: Value, names: readonly string[]): string | undefined {
  const values = names.map((name) => memberOf(item, name));
  if (values.some((value) => value === undefined || value === null || value instanceof Masked)) return undefined;
  return values.map((value) => contentKey(value as Value)).join('\0');
}

/** A format without types gives numbers as strings too. */
const isWorded = (value: Value | undefined): boolean => typeof value === 'string' && Number.isNaN(Number(value));

const namesIn = ([first]: readonly Value[]): string[] => (isObject(first) ? Object.keys(first) : []);

/** The members that could identify the items: named like an id, and a different scalar in each item. */
export function identifyingNames(items: readonly Value[]): string[] {
  const names = namesIn(items);
  const likeIds = new Set(IDENTIFYING_NAMES.flatMap((pattern) => names.filter((name) => pattern.test(name))));
  return [...likeIds].filter((name) => tellsApart(name, items));
}

export function tellsApart(name: string, items: readonly Value[]): boolean {
  if (items.some((item) => scalarKey(memberOf(item, name) ?? []) === undefined)) return false;
  const identities = new Set(items.map((item) => identityOf(item, [name])));
  return identities.size === items.length && !identities.has(undefined);
}

/** The member by which the items of two lists are told apart, if one has a value that is on both sides. */
export function inferIdentity(base: readonly Value[], candidate: readonly Value[]): string[] | undefined {
  const kept = (name: string): number => {
    const identities = new Set(candidate.map((item) => identityOf(item, [name])));
    identities.delete(undefined);
    return base.filter((item) => identities.has(identityOf(item, [name]))).length;
  };
  const unique = identifyingNames(base).filter((name) => kept(name) > 0);
  const plainId = (): string | undefined => namesIn(base).find((own) => PLAIN_ID.test(own) && kept(own) > 0);
  const name = unique.find((own) => tellsApart(own, candidate)) ?? unique[0] ?? plainId();
  if (name === undefined || !DIGEST_NAME.test(name) || kept(name) < base.length) return name ? [name] : undefined;
  // With the digest as identity, two items that swapped digests would read as two changed labels.
  const isLabel = (other: string): boolean =>
    other !== name &&
    isWorded(memberOf(base[0], other)) &&
    [base, candidate].every((items) => tellsApart(other, items)) &&
    kept(other) === base.length;
  return [namesIn(base).find(isLabel) ?? plainId() ?? name];
}

/** A member of several words that tells the items apart, and whose values are the same on both sides. */
export function sharedTitle(base: readonly Value[], candidate: readonly Value[]): string | undefined {
  const isTitle = (value: Value | undefined): boolean =>
    typeof value === 'string' && /\p{L}{2} \p{L}{2,}\b/u.test(value);
  if (base.length < 2 || base.length !== candidate.length) return undefined;
  return namesIn(base).find((name) => {
    if (!base.every((item) => isTitle(memberOf(item, name)))) return false;
    const titles = new Set(base.map((item) => memberOf(item, name)));
    return titles.size === base.length && candidate.every((item) => titles.delete(memberOf(item, name)));
  });
}
