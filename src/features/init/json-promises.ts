import { isDigest } from '../../compare/digest.js';
import { identifyingNames } from '../../compare/identity.js';
import { groupBy } from '../../model/group.js';
import { generalPathOf, type Location, pathOf } from '../../model/location.js';
import type { Projection } from '../../model/schemas/contract.js';
import { childrenOf, isObject, type Value, type ValueObject } from '../../model/value.js';
import { wordsOfKey } from '../../model/wording.js';
import { MOST_SPELLED_OUT, pathsFor } from './paths.js';
import type { Promises } from './proposal.js';
import { digestPatterns, givesOrders } from './prose.js';
import { keyOf, type Spot } from './spots.js';

const INSTRUCTION_KEY =
  /\b(instruction|prompt|guidance|guideline|directive|rule|policy|hint|advice|next step|next action|stop condition)s?$/;
/** These report or name something, even when they are worded as a command. */
const DATA_KEY = /\b(title|name|subject|label|summary|source|code|snippet|error|command|cmd)s?$/;
const RECORD_KEY = /\b(message|text|reason)$/;
const OMITTED_KEY = /\b(omitted|truncated|hidden|remaining|elided|more|not shown)\b/;
const MOST_TEXTS_READ = 20;
const MOST_IDENTITIES = 6;

interface Node {
  location: Location;
  value: Value;
}

function nodesOf(value: Value, location: Location = [], nodes: Node[] = []): Node[] {
  nodes.push({ location, value });
  for (const [step, child] of childrenOf(value)) nodesOf(child, [...location, step], nodes);
  return nodes;
}

/** What a JSON output holds beyond its keys. `outputs` has one for each workload, with its volatile values masked. */
export function jsonPromises(outputs: Value[]): Omit<Promises, 'require'> {
  const nodes = outputs.flatMap((output) => nodesOf(output));
  const leaves = nodes
    .filter(({ value }) => childrenOf(value).length === 0)
    .map(({ location, value }): Spot => ({ location, path: pathOf(location), values: [value], kind: 'scalar' }));
  const strings = leaves.filter(({ values }) => typeof values[0] === 'string');
  const digests = new Set(strings.filter((spot) => isDigest(textOf(spot), keyOf(spot.location))));
  return {
    digests: [
      ...pathsFor(digests, leaves).keys(),
      ...digestPatterns(strings.filter((spot) => !digests.has(spot)).map(textOf)),
    ],
    instructions: [...pathsFor(new Set(instructionsAmong(strings)), leaves).keys()],
    identity: identitiesOf(nodes),
    projection: nodes.map(projectionAt).find(Boolean),
  };
}

const textOf = ({ values }: Spot): string => values[0] as string;

/** Where many members of one name give orders, as the descriptions of tools do, all of that name count. */
function instructionsAmong(strings: Spot[]): Spot[] {
  return [...groupBy(strings, ({ location }) => keyOf(location)).values()].flatMap((named) => {
    const groups = [...groupBy(named, ({ location }) => generalPathOf(location)).values()].filter(areInstructions);
    return groups.length > MOST_SPELLED_OUT ? named : groups.flat();
  });
}

function areInstructions(spots: Spot[]): boolean {
  const { location } = spots[0] as Spot;
  const key = wordsOfKey(keyOf(location));
  const texts = [...new Set(spots.map(textOf))].slice(0, MOST_TEXTS_READ);
  if (INSTRUCTION_KEY.test(key) && texts.some((text) => /\p{L} \S+ \S/u.test(text))) return true;
  const isInRecord = location.some((step) => typeof step === 'number') && RECORD_KEY.test(key);
  return !DATA_KEY.test(key) && !isInRecord && texts.some(givesOrders);
}

function identitiesOf(nodes: Node[]): Promises['identity'] {
  const lists = nodes.filter(({ value }) => Array.isArray(value) && value.length > 0);
  const entries = [...groupBy(lists, ({ location }) => generalPathOf(location))].flatMap(([path, group]) => {
    const itemsOfEach = group.map(({ value }) => value as Value[]);
    const [names = [], ...others] = itemsOfEach.map(identifyingNames);
    const name = names.find((candidate) => others.every((other) => other.includes(candidate)));
    // Any member is unique in a list of one, which shows nothing unless it is called an id.
    const isShown = itemsOfEach.some(({ length }) => length > 1) || name === 'id';
    return name !== undefined && isShown ? [[path, name]] : [];
  });
  return Object.fromEntries(entries.slice(0, MOST_IDENTITIES));
}

/** An object that holds a list and says that there is more. */
function projectionAt({ location, value }: Node): Projection | undefined {
  if (!isObject(value)) return undefined;
  const member = (key: RegExp, test: (child: Value) => boolean): string | undefined =>
    Object.keys(value).find((name) => key.test(wordsOfKey(name)) && test(value[name] as Value));
  const isNumber = (child: Value): boolean => typeof child === 'number';
  const omitted = member(OMITTED_KEY, isNumber);
  const total = member(/\btotal\b/, isNumber);
  const items = boundedList(value, omitted, total);
  if (items === undefined) return undefined;
  const isCut = member(OMITTED_KEY, (child) => child === true) !== undefined;
  if (!omitted && !(total && (isCut || (value[total] as number) > (value[items] as Value[]).length))) return undefined;
  const command = member(/\b(detail|more|full|all|next|command)\b/, (child) => /^\S+ .*-/.test(String(child)));
  const path = (name: string | undefined): string | undefined => name && generalPathOf([...location, name]);
  return {
    items: path(items),
    total: path(total),
    omitted: path(omitted),
    detail: command ? { from: path(command) } : { append: ['--all'] },
  };
}

/** The list that the counts are named after, else the longest. */
function boundedList(object: ValueObject, ...counts: (string | undefined)[]): string | undefined {
  const length = (name: string): number => (object[name] as Value[]).length;
  const lists = Object.keys(object).filter((name) => Array.isArray(object[name]));
  const named = lists.find((name) => counts.some((count) => count?.includes(name.replace(/s$/, ''))));
  return named ?? lists.sort((a, b) => length(b) - length(a))[0];
}
