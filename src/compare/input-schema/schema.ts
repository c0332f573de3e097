import type { Location, Step } from '../../model/location.js';
import { resolvePointer } from '../../model/pointer.js';
import { canonicalJson, childOf, childrenOf, isObject, type Value } from '../../model/value.js';

/** Keywords that say how a schema was generated, and nothing to a caller. */
const BOOKKEEPING = new Set('$schema $id $anchor $comment $defs definitions title discriminator'.split(' '));
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas', 'dependencies']);
const NESTING = new Set(
  `allOf anyOf oneOf not if then else items prefixItems additionalItems unevaluatedItems contains additionalProperties
  unevaluatedProperties propertyNames`.split(/\s+/),
);
const ASSERTIONS = new Set(
  `$ref $dynamicRef $recursiveRef type nullable enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
  minLength maxLength pattern format minItems maxItems uniqueItems minContains maxContains required dependentRequired
  minProperties maxProperties`.split(/\s+/),
);

function constrains(keyword: string): boolean {
  return ASSERTIONS.has(keyword) || NESTING.has(keyword) || SCHEMA_MAPS.has(keyword);
}

/** Whether a value can be a schema: it is a boolean, or an object that constrains something or only describes. */
export function isSchema(value: Value): boolean {
  if (!isObject(value)) return typeof value === 'boolean';
  const keywords = Object.keys(value);
  return (
    keywords.some(constrains) || keywords.every((keyword) => BOOKKEEPING.has(keyword) || keyword === 'description')
  );
}

/** A JSON Schema, or a part of one, with its place in the whole. */
export class Subschema {
  constructor(
    readonly value: Value,
    readonly location: Location = [],
    private readonly root: Value = value,
  ) {}

  get(keyword: string): Value | undefined {
    return childOf(this.value, keyword);
  }

  child(step: Step): Subschema | undefined {
    const value = childOf(this.value, step);
    return value === undefined ? undefined : new Subschema(value, [...this.location, step], this.root);
  }

  /** The schemas in the list or map under a keyword. */
  children(keyword: string): Subschema[] {
    const holder = this.child(keyword);
    return holder ? childrenOf(holder.value).flatMap(([step]) => holder.child(step) ?? []) : [];
  }

  /** What `$ref` points to, if that is in the same schema. */
  target(): Subschema | undefined {
    const reference = this.get('$ref');
    if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
    const { location, value } = resolvePointer(reference, this.root);
    return value === undefined ? undefined : new Subschema(value, location, this.root);
  }

  /** The keywords that inform a caller and refuse nothing, such as `description` and `default`. */
  annotations(): Subschema[] {
    const keywords = isObject(this.value) ? Object.keys(this.value) : [];
    return keywords.flatMap((keyword) =>
      constrains(keyword) || BOOKKEEPING.has(keyword) ? [] : (this.child(keyword) ?? []),
    );
  }

  /** Equal for two schemas whose `keywords` are written alike, apart from annotations and where `$ref` keeps them. */
  spelling(keywords?: readonly string[]): string {
    const visited: Value[] = [];
    const spell = (node: Subschema, only?: readonly string[]): unknown => {
      const { value } = node;
      if (Array.isArray(value)) return value.map((_, index) => spell(node.child(index) as Subschema));
      if (!isObject(value)) return value;
      if (visited.includes(value)) return { again: visited.indexOf(value) };
      visited.push(value);
      const present = (only ?? Object.keys(value).filter(constrains)).filter((keyword) =>
        Object.hasOwn(value, keyword),
      );
      return present.toSorted().map((keyword) => {
        const inner = keyword === '$ref' ? node.target() : NESTING.has(keyword) ? node.child(keyword) : undefined;
        if (inner) return [keyword, spell(inner)];
        if (!SCHEMA_MAPS.has(keyword)) return [keyword, value[keyword]];
        const members = node.children(keyword).toSorted((a, b) => (a.name < b.name ? -1 : 1));
        return [keyword, members.map((member) => [member.name, spell(member)])];
      });
    };
    return canonicalJson(spell(this, keywords));
  }

  /** The keyword or property that holds it. */
  get name(): string {
    return String(this.location.at(-1));
  }
}
