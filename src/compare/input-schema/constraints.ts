import { canonicalJson, type Value } from '../../model/value.js';
import { areDisjoint, type Branch, branchesOf, type Kind, valuesOf } from './branches.js';
import type { Subschema } from './schema.js';

/** A keyword by which one branch may refuse what another accepts. */
export interface Tightening {
  keyword: string;
  before?: Value;
  after?: Value;
  /** False when only the spelling is known to differ. */
  isCertain: boolean;
}

const BOUNDS: Partial<Record<Kind, [lower: string, upper: string]>> = {
  integer: ['minimum', 'maximum'],
  fraction: ['minimum', 'maximum'],
  string: ['minLength', 'maxLength'],
  array: ['minItems', 'maxItems'],
  object: ['minProperties', 'maxProperties'],
};

/** Keywords that are compared by their spelling, in the groups that work together. */
const SPELLED: [kind: Kind | 'any', ...keywords: string[]][] = [
  ['any', 'not'],
  ['any', 'if', 'then', 'else'],
  ['any', '$dynamicRef'],
  ['any', '$recursiveRef'],
  ['string', 'format'],
  ['string', 'pattern'],
  ['array', 'contains', 'minContains', 'maxContains'],
  ['object', 'dependencies'],
  ['object', 'dependentRequired'],
  ['object', 'dependentSchemas'],
];

/** These change what their neighbours mean, so even dropping one can refuse a call. */
const ENTANGLING: Partial<Record<Kind, string[]>> = {
  array: ['unevaluatedItems'],
  object: ['unevaluatedProperties', 'patternProperties'],
};

/** How `after` is stricter than `before` about a value itself, leaving aside its properties and items. */
export function tightenings(before: Branch, after: Branch): Tightening[] {
  return [...bounds(before, after), ...steps(before, after), ...spelled(before, after), ...entangled(before, after)];
}

interface BoundKeyword {
  keyword: string;
  written?: number;
  /** Negated for an upper bound, so that a higher limit is always a stricter one. */
  limit: number;
  isExclusive: boolean;
}

function bounds(before: Branch, after: Branch): Tightening[] {
  return (BOUNDS[before.kind] ?? []).flatMap((keyword, side) => {
    const sign = side === 0 ? 1 : -1;
    const [was, is] = [boundOf(before, keyword, sign), boundOf(after, keyword, sign)];
    return byStrictness(is, was) > 0
      ? { keyword: is.keyword, before: was.written, after: is.written, isCertain: true }
      : [];
  });
}

function byStrictness(left: BoundKeyword, right: BoundKeyword): number {
  return left.limit === right.limit ? Number(left.isExclusive) - Number(right.isExclusive) : left.limit - right.limit;
}

function boundOf(branch: Branch, keyword: string, sign: number): BoundKeyword {
  const exclusiveKeyword = `exclusiveM${keyword.slice(1)}`;
  const isNumber = keyword.endsWith('imum');
  // Some generators spell "any integer" as the range that a double holds exactly.
  const loosest = sign > 0 && !isNumber ? 0 : -Number.MAX_SAFE_INTEGER;
  const found: BoundKeyword[] = [{ keyword, limit: loosest, isExclusive: false }];
  for (const part of branch.parts) {
    for (const name of [keyword, exclusiveKeyword]) {
      const written = part.get(name);
      if (typeof written !== 'number') continue;
      const isExclusive = name === exclusiveKeyword || part.get(exclusiveKeyword) === true;
      const limit = sign * written;
      if (branch.kind === 'fraction') found.push({ keyword: name, written, limit, isExclusive });
      else
        found.push({
          keyword: name,
          written,
          limit: isExclusive ? Math.floor(limit) + 1 : Math.ceil(limit),
          isExclusive: false,
        });
    }
  }
  // A listed value is its own bound.
  const sizes = branch.values?.map((value) => sign * sizeOf(value));
  if (sizes) found.push({ keyword, limit: sizes.reduce((a, b) => Math.min(a, b)), isExclusive: false });
  return found.reduce((strictest, bound) => (byStrictness(bound, strictest) > 0 ? bound : strictest));
}

function sizeOf(value: Value): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? [...value].length : Object.keys(value as object).length;
}

/** `multipleOf` and `uniqueItems`. */
function steps(before: Branch, after: Branch): Tightening[] {
  const isUnique = (branch: Branch): boolean => valuesOf(branch, 'uniqueItems').includes(true);
  if (before.kind === 'array')
    return isUnique(after) && !isUnique(before) ? [{ keyword: 'uniqueItems', after: true, isCertain: true }] : [];
  if (before.kind !== 'integer' && before.kind !== 'fraction') return [];
  const written = valuesOf(before, 'multipleOf');
  const implied = [...written, ...(before.values ?? (before.kind === 'integer' ? [1] : []))];
  const divides = (step: Value, number: Value): boolean => {
    const quotient = Number(number) / Number(step);
    return Math.abs(quotient - Math.round(quotient)) < 1e-9;
  };
  return valuesOf(after, 'multipleOf')
    .filter((step) => !implied.some((number) => divides(step, number)))
    .map((step) => ({ keyword: 'multipleOf', before: written[0], after: step, isCertain: true }));
}

interface Spelling {
  keyword: string;
  part: Subschema;
  text: string;
}

function spelled(before: Branch, after: Branch): Tightening[] {
  const was = spellingsOf(before);
  return spellingsOf(after)
    .filter(({ text }) => !was.some((old) => old.text === text))
    .map(({ keyword, part }) => {
      const old = was.find((other) => other.keyword === keyword);
      // One generator writes out the pattern of a `format`, and another does not.
      const restatesFormat = keyword === 'pattern' && was.some((other) => other.keyword === 'format');
      const isCertain = !old && !restatesFormat && !before.values && keyword !== 'oneOf' && keyword !== '$ref';
      return { keyword, before: old?.part.get(keyword), after: part.get(keyword), isCertain };
    });
}

function spellingsOf(branch: Branch): Spelling[] {
  return branch.parts.flatMap((part) => {
    const groups = SPELLED.filter(([kind]) => kind === 'any' || kind === branch.kind).map(
      ([, ...keywords]) => keywords,
    );
    if (!part.target()) groups.push(['$ref']);
    if (branch.kind === 'object' && constrainsNames(part)) groups.push(['propertyNames']);
    if (optionsOverlap(part, branch.kind)) groups.push(['oneOf']);
    return groups.flatMap((keywords) => {
      const keyword = keywords[0] as string;
      return part.get(keyword) === undefined ? [] : { keyword, part, text: part.spelling(keywords) };
    });
  });
}

/** A name is a string in any case, though some generators say so. */
function constrainsNames(part: Subschema): boolean {
  const spelling = part.child('propertyNames')?.spelling();
  return ![undefined, 'true', '[]', canonicalJson([['type', 'string']])].includes(spelling);
}

/** `oneOf` is a plain union, unless a value may satisfy two of its options. */
function optionsOverlap(part: Subschema, kind: Kind): boolean {
  const options = part.children('oneOf').map((option) => branchesOf([option]).filter((branch) => branch.kind === kind));
  return options.some((branches, index) => {
    const earlier = options.slice(0, index).flat();
    return branches.some((branch) => earlier.some((other) => !areDisjoint(branch, other)));
  });
}

function entangled(before: Branch, after: Branch): Tightening[] {
  return (ENTANGLING[before.kind] ?? []).flatMap((keyword) => {
    const [was, is] = [valuesOf(before, keyword), valuesOf(after, keyword)];
    const spell = ({ parts }: Branch): string => parts.map((part) => part.spelling()).join();
    if (was.length + is.length === 0 || spell(before) === spell(after)) return [];
    return { keyword, before: was[0], after: is[0], isCertain: false };
  });
}
