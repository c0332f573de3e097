import {
  FunctionExpressionType,
  JSONPathEnvironment,
  JSONPathNode,
  type JSONPathQuery,
  type JSONValue,
  jsonpath,
} from 'json-p3';
import { LIMITS, tooMany, weightOf } from '../model/limits.js';
import type { Location, Step } from '../model/location.js';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import { withTimeLimit } from '../model/time-limit.js';
import { childOf, forEachChild, isEmpty, isObject, type Value } from '../model/value.js';
import { compileIRegexp, testIRegexp } from './pattern.js';

const { FilterSelector, IndexSelector, NameSelector, WildcardSelector } = jsonpath.selectors;

type Segment = JSONPathQuery['segments'][number];

class PathEnvironment extends JSONPathEnvironment {
  /** A mistyped pattern in the selector itself would match nothing, in silence. */
  override checkWellTypedness(...[token, args]: Parameters<JSONPathEnvironment['checkWellTypedness']>) {
    const pattern = ['match', 'search'].includes(token.value) && args[1];
    if (pattern instanceof jsonpath.expressions.StringLiteral) compileIRegexp(pattern.value);
    return super.checkWellTypedness(token, args);
  }
}

const environment = new PathEnvironment({ maxRecursionDepth: LIMITS.jsonDepth + 8 });

// The library's own `match` and `search` backtrack, and take an overflow of the stack for a mismatch.
for (const name of ['match', 'search']) {
  environment.functionRegister.set(name, {
    argTypes: [FunctionExpressionType.ValueType, FunctionExpressionType.ValueType],
    returnType: FunctionExpressionType.LogicalType,
    call: (text: unknown, pattern: unknown) =>
      typeof text === 'string' && typeof pattern === 'string' && testIRegexp(pattern, text, name === 'match'),
  });
}

export function compilePath(path: string): JSONPathQuery {
  return memoize(environment, path, () => {
    try {
      return withLazyWildcards(environment.compile(path));
    } catch (error) {
      if (error instanceof InvalidInput) throw error;
      const advice = path.startsWith('$')
        ? `Write it like "$.items[*].id" or "$['odd key']".`
        : `A path starts with \`$\`, as in "$.${path.replace(/^\./, '')}".`;
      throw new InvalidInput(`${path} is not a valid JSONPath: ${(error as Error).message}. ${advice}`);
    }
  });
}

/** Even in a lazy query the library lists all of a wildcard's children at once, before a limit can stop it. */
function withLazyWildcards(query: JSONPathQuery): JSONPathQuery {
  for (const selector of query.segments.flatMap(({ selectors }) => selectors)) {
    if (selector instanceof WildcardSelector) Object.assign(selector, { resolve: selector.lazyResolve });
  }
  return query;
}

export function locationsOf(path: string, root: Value): Location[] {
  const nodes = (): Iterable<JSONPathNode> => compilePath(path).lazyQuery(root as JSONValue);
  return nodesWithinLimits(path, root, nodes).map((node) => node.location);
}

function nodesWithinLimits(path: string, root: Value, lazyNodes: () => Iterable<JSONPathNode>): JSONPathNode[] {
  const collect = (): JSONPathNode[] => {
    const nodes: JSONPathNode[] = [];
    let weight = 0;
    for (const node of lazyNodes()) {
      weight += weightOf(node.location);
      if (weight > LIMITS.places) throw tooMany(`The selector ${path} reaches`, LIMITS.places, 'values');
      nodes.push(node);
    }
    return nodes;
  };
  if (memoize(compilePath(path), 'steps', () => simpleSteps(path))) return collect();
  const chars = typeof root === 'object' && root ? memoize(root, 'chars', () => roughLength(root)) : 0;
  return withTimeLimit(`The selector ${path}`, chars, collect);
}

/** About as many characters as the value takes in JSON. */
function roughLength(value: Value): number {
  let length = typeof value === 'string' ? value.length : 2;
  forEachChild(value, (child) => {
    length += 2 + roughLength(child);
  });
  return length;
}

/** The path's segments, each in one spelling whichever way it was written. */
export function segmentsOf(path: string): string[] {
  return compilePath(path).segments.map((segment) => segment.toString({ form: 'canonical' }));
}

export const WILDCARD = '[*]';
export const WHOLE_SUBTREE = '..[*]';

/** For a promise about all that is below a place, `$.a..*` says the same as `$.a`, which is far less to list. */
export function subtreeRoot(path: string): string {
  const segments = segmentsOf(path);
  return segments.at(-1) === WHOLE_SUBTREE ? `$${segments.slice(0, -1).join('')}` : path;
}

const isDescendant = (segment: Segment): boolean => segment.toString().startsWith('..');

/** The steps of a path made of names, indices and wildcards (`null`) only. */
export function simpleSteps(path: string): (Step | null)[] | undefined {
  const steps: (Step | null)[] = [];
  for (const segment of compilePath(path).segments) {
    const [selector, another] = segment.selectors;
    if (another || isDescendant(segment)) return undefined;
    if (selector instanceof NameSelector) steps.push(selector.name);
    else if (selector instanceof IndexSelector && selector.index >= 0) steps.push(selector.index);
    else if (selector instanceof WildcardSelector) steps.push(null);
    else return undefined;
  }
  return steps;
}

/** The member names that a path spells out. */
export function namesIn(path: string): string[] {
  const selectors = compilePath(path).segments.flatMap((segment) => segment.selectors);
  return selectors.flatMap((selector) => (selector instanceof NameSelector ? selector.name : []));
}

/** A node that a path reached and could not go on from. */
export interface Gap {
  location: Location;
  /** The member or index that the node lacks. Absent when the node is not the container that the path needs. */
  lacks?: Step;
}

export interface Trace {
  /** Every node that the path passed through, the selected ones included. */
  reached: Location[];
  selected: Location[];
  /** The path ends in `..*`: `selected` holds the roots of the subtrees, to spare listing all below. */
  wholeSubtrees: boolean;
  gaps: Gap[];
  /** A filter or `..` matched nothing. */
  unmatched: boolean;
}

/** Follows a path one segment at a time, noting what a plain query would skip in silence. */
export function tracePath(path: string, root: Value): Trace {
  const wholeSubtrees = segmentsOf(path).at(-1) === WHOLE_SUBTREE;
  const trace: Trace = { reached: [[]], selected: [], wholeSubtrees, gaps: [], unmatched: false };
  let nodes = [new JSONPathNode(root as JSONValue, [], root as JSONValue)];
  for (const segment of compilePath(path).segments.slice(0, wholeSubtrees ? -1 : undefined)) {
    const next = nodesWithinLimits(path, root, () => segment.lazyResolve(nodes));
    if (isDescendant(segment) || segment.selectors.some((selector) => selector instanceof FilterSelector)) {
      trace.unmatched ||= nodes.length > 0 && next.length === 0;
    } else {
      trace.gaps = trace.gaps.concat(nodes.flatMap((node) => gapsAt(node, segment)));
    }
    trace.reached = trace.reached.concat(next.map((node) => node.location));
    nodes = next;
  }
  trace.selected = nodes.map((node) => node.location);
  if (wholeSubtrees && nodes.length > 0)
    trace.unmatched ||= nodes.every(({ value }) => typeof value !== 'object' || isEmpty(value as Value));
  return trace;
}

function gapsAt(node: JSONPathNode, segment: Segment): Gap[] {
  const { location } = node;
  const value = node.value as Value;
  return segment.selectors.flatMap((selector): Gap[] => {
    if (selector instanceof NameSelector) {
      if (!isObject(value)) return [{ location }];
      return childOf(value, selector.name) === undefined ? [{ location, lacks: selector.name }] : [];
    }
    if (!Array.isArray(value)) return selector instanceof WildcardSelector && isObject(value) ? [] : [{ location }];
    const isPastEnd = selector instanceof IndexSelector && value.at(selector.index) === undefined;
    return isPastEnd ? [{ location, lacks: selector.index }] : [];
  });
}
