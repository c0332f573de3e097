import { isDigest } from '../../compare/digest.js';
import { factsIn } from '../../compare/facts.js';
import { identifyingNames } from '../../compare/identity.js';
import { isProse } from '../../compare/notation.js';
import { groupBy } from '../../model/group.js';
import { generalPathOf, type Location, pathOf, treeOf } from '../../model/location.js';
import type { Projection, Selector } from '../../model/schemas/contract.js';
import { childrenOf, isObject, type Value, type ValueObject } from '../../model/value.js';
import { clip, wordsOfKey } from '../../model/wording.js';
import { isInputSchema } from './input-schemas.js';
import { MOST_SPELLED_OUT, pathsFor } from './paths.js';
import type { Noted, Promises } from './proposal.js';
import { digestPatterns, givesFirmOrders, givesOrders } from './prose.js';
import type { SortKeys } from './sorted.js';
import { sortKeyOf } from './sorted.js';
import { keyOf, type Spot } from './spots.js';

const INSTRUCTION_KEY =
  /\b(instruction|prompt|guidance|guideline|directive|rule|policy|hint|advice|next step|next action|stop condition)s?$/;
/** These report or name something, even when they are worded as a command. */
const DATA_KEY = /\b(title|name|subject|label|summary|source|code|snippet|error|command|cmd)s?$/;
const DESCRIPTION_KEY = /\b(description|desc|about|usage)$/;
const RECORD_KEY = /\b(message|text|reason)$/;
/** The lists of a JSON Schema whose order means nothing. */
const SET_KEY = /^(required|enum|type)$/;
/** The lists whose order is part of what they say. */
const SEQUENCE_KEY = /\b(args|argv|arguments|command|cmd|entrypoint|steps|stack|frames|trace(back)?|history)$/;
const OMITTED_KEY = /\b(omitted|truncated|hidden|remaining|elided|more|not shown)\b/;
/** These hold what a command has to say, as opposed to a description of something. */
const REPORT_KEY =
  /\b(message|msg|text|error|warning|reason|detail|output|stdout|stderr|result|content|command|cmd|hint|help|suggestion|summary|status|example)s?$/;
const MOST_TEXTS_READ = 20;
const MOST_LISTS = 6;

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
  const schemas = nodes.filter(isInputSchema).map(({ location }) => location);
  const [inSchemas, inTools] = [treeOf(schemas), treeOf(schemas.map((location) => location.slice(0, -1)))];
  // A tool's descriptions tell an agent how to call it, whether or not they are worded as orders.
  const describesTool = ({ location }: Spot): boolean => keyOf(location) === 'description' && inTools.covers(location);
  // What a flag or a command does is worded as an order, and is none.
  const entries = new Set(strings.filter(({ location }) => isHelpEntry(location)));
  const others = strings.filter((spot) => !entries.has(spot));
  const instructions = new Set([...instructionsAmong(others, entries.size > 0), ...strings.filter(describesTool)]);
  const isOutsideSchemas = ({ location }: Pick<Node, 'location'>): boolean => !inSchemas.covers(location);
  const data = nodes.filter(isOutsideSchemas);
  const prose = others.filter((spot) => !instructions.has(spot) && isOutsideSchemas(spot));
  const described = [
    ...new Set(
      [...entries].filter((spot) => factsIn(textOf(spot)).length > 0).map(({ location }) => String(location[0])),
    ),
  ];
  return {
    digests: [
      ...pathsFor(digests, leaves).keys(),
      ...digestPatterns(strings.filter((spot) => !digests.has(spot)).map(textOf)),
    ],
    instructions: [...pathsFor(instructions, leaves).keys()],
    facts: [...described.map((list) => pathOf([list])), ...pathsFor(new Set(reportsAmong(prose)), leaves).keys()],
    forms: [outputs.some((output) => childrenOf(output).length > 0) ? '$..*' : '$'],
    ordered: sortedLists(data),
    inputSchemas: [...new Set(schemas.map(generalPathOf))],
    identity: identitiesOf(data),
    projection: data.map(projectionAt).find(Boolean),
  };
}

const isHelpEntry = ([list, name, more]: Location): boolean =>
  (list === 'flags' || list === 'commands') && typeof name === 'string' && more === undefined;

const textOf = ({ values }: Spot): string => values[0] as string;

/** Where many members of one name give orders, as the descriptions of tools do, all of that name count. */
function instructionsAmong(strings: Spot[], isHelpPage: boolean): Spot[] {
  return [...groupBy(strings, ({ location }) => keyOf(location)).values()].flatMap((named) => {
    const groups = [...groupBy(named, ({ location }) => generalPathOf(location)).values()].filter((spots) =>
      areInstructions(spots, isHelpPage),
    );
    return groups.length > MOST_SPELLED_OUT ? named : groups.flat();
  });
}

function areInstructions(spots: Spot[], isHelpPage: boolean): boolean {
  const { location } = spots[0] as Spot;
  const key = wordsOfKey(keyOf(location));
  const texts = [...new Set(spots.map(textOf))].slice(0, MOST_TEXTS_READ);
  if (INSTRUCTION_KEY.test(key) && texts.some((text) => /\p{L} \S+ \S/u.test(text))) return true;
  const isInRecord = location.some((step) => typeof step === 'number') && RECORD_KEY.test(key);
  const describes = DESCRIPTION_KEY.test(key) || (isHelpPage && key === 'text');
  return !DATA_KEY.test(key) && !isInRecord && texts.some(describes ? givesFirmOrders : givesOrders);
}

/** Free text in which a consumer looks for ids, paths and counts. */
function reportsAmong(strings: Spot[]): Spot[] {
  return [...groupBy(strings, ({ location }) => generalPathOf(location)).values()].flatMap((spots) => {
    const texts = spots.slice(0, MOST_TEXTS_READ).map(textOf);
    const isNamedSo = REPORT_KEY.test(wordsOfKey(keyOf((spots[0] as Spot).location)));
    const isReport = (text: string): boolean => {
      const [facts, words] = [isProse(text) ? factsIn(text).length : 0, text.split(/\s+/).length];
      return facts > 0 && (isNamedSo || text.trim().includes('\n') || facts * 3 >= words);
    };
    return texts.some(isReport) ? spots : [];
  });
}

/** The lists that are sequences by their name, or sorted wherever they are long enough to show it. */
function sortedLists(nodes: Node[]): Noted<Selector>[] {
  const keyOfValue = (value: Value): string | number | undefined =>
    typeof value === 'string' || typeof value === 'number' ? value : undefined;
  const keysOf = (item: Value): SortKeys =>
    isObject(item)
      ? Object.fromEntries(Object.entries(item).map(([name, value]) => [name, keyOfValue(value)]))
      : { '': keyOfValue(item) };
  const isSequence = (location: Location): boolean => SEQUENCE_KEY.test(wordsOfKey(keyOf(location)));
  const lists = nodes.filter(
    ({ value, location }) =>
      Array.isArray(value) && value.length > (isSequence(location) ? 1 : 2) && !SET_KEY.test(keyOf(location)),
  );
  const sorted = [...groupBy(lists, ({ location }) => generalPathOf(location))].flatMap(([path, group]) => {
    if (isSequence((group[0] as Node).location)) return { value: path, note: 'a sequence' };
    const keys = group.map(({ value }) => sortKeyOf((value as Value[]).map(keysOf)));
    return keys.includes(undefined)
      ? []
      : { value: path, note: keys[0] ? `sorted by ${clip(wordsOfKey(keys[0]).trim(), 40)}` : 'sorted' };
  });
  return sorted.slice(0, MOST_LISTS);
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
  return Object.fromEntries(entries.slice(0, MOST_LISTS));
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
