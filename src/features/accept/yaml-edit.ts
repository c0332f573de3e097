import {
  isCollection,
  isMap,
  isPair,
  isScalar,
  type Node,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Step } from '../../model/location.js';
import { canonicalJson, isObject, type Value, valueAt } from '../../model/value.js';
import { inline } from '../../project/yaml-inline.js';

// Printing a parsed document again would respace all of it, so the text is spliced, and then read back.

type Print = (value: unknown) => string;
type YamlItem = Node | Pair<Node, Node | null>;
type Collection = YAMLMap | YAMLSeq;

const parse = (text: string) => parseDocument(text, { merge: true, logLevel: 'silent' });

export const readYaml = (text: string): Value =>
  JSON.parse(JSON.stringify(parse(text).toJS({ maxAliasCount: -1 }) ?? {}));

/**
 * The text with `value` at `at`, or without what is there if `value` is undefined. All else stays as it was typed.
 * Returns nothing if the file is written in a way that allows no such edit.
 */
export function editYaml(text: string, at: Step[], value: unknown, print: Print = inline): string | undefined {
  const data = readYaml(text);
  const old = valueAt(data, at);
  if (canonicalJson(old) === canonicalJson(value)) return text;
  if (isObject(old) && isObject(value)) {
    const keys = Object.keys({ ...value, ...old });
    return keys.reduce<string | undefined>((now, key) => now && editYaml(now, [...at, key], value[key], print), text);
  }
  const wanted = withValue(data, at, value) as Value;
  const isRight = (result: string): boolean =>
    parse(result).errors.length === 0 && canonicalJson(readYaml(result)) === canonicalJson(wanted);
  // An alias would share the edit, so it is spelled out. As a last resort the holder is written anew.
  const spelled = withoutAliases(text, print);
  return [
    spliced(text, at, wanted, value === undefined, print),
    spliced(spelled, at, wanted, value === undefined, print),
    spliced(spelled, at.slice(0, Math.max(1, at.length - 1)), wanted, false, print),
  ].find(isRight);
}

function withValue(data: Value | undefined, [step, ...rest]: Step[], value: unknown): unknown {
  if (step === undefined) return value;
  const child = withValue(data === undefined ? data : valueAt(data, [step]), rest, value);
  if (typeof step === 'string') return { ...(isObject(data) ? data : {}), [step]: child };
  return (Array.isArray(data) ? (data as unknown[]) : []).toSpliced(step, 1, ...(child === undefined ? [] : [child]));
}

function withoutAliases(text: string, print: Print): string {
  const document = parse(text);
  const splices: [number, number, string][] = [];
  visit(document, {
    Alias: (_, alias) =>
      void splices.push([startOf(alias), endOf(alias, text), print(alias.resolve(document)?.toJS(document))]),
  });
  return splices.reduceRight((now, each) => splice(now, ...each), text);
}

const splice = (text: string, start: number, end: number, put = ''): string =>
  text.slice(0, start) + put + text.slice(end);
const startOf = (item: YamlItem): number => (isPair(item) ? item.key : item).range?.[0] ?? 0;
const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const lineEnd = (text: string, offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);
const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Before the comments and blank lines that follow it. */
function endOf(item: YamlItem, text: string): number {
  if (isPair(item)) return Math.max(endOf(item.key, text), item.value ? endOf(item.value, text) : 0);
  if (isCollection(item) && !item.flow) return endOf(item.items.at(-1) as YamlItem, text);
  return text.slice(0, item.range?.[1]).trimEnd().length;
}

function spliced(text: string, at: Step[], wanted: Value, isRemoval: boolean, print: Print): string {
  const printed = (depth: number): string => print(valueAt(wanted, at.slice(0, depth)));
  const labelled = (step: Step, depth: number): string =>
    typeof step === 'number' ? printed(depth + 1) : `${print(step)}: ${printed(depth + 1)}`;
  let node = parse(text).contents as Node | null;
  if (!node)
    return `${text}${/(^|\n)$/.test(text) ? '' : newlineOf(text)}${labelled(at[0] as Step, 0)}${newlineOf(text)}`;
  let holder: YamlItem | undefined;
  let depth = 0;
  for (const step of at) {
    if (!isCollection(node)) break;
    const item = (
      isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
        : node.items[step as number]
    ) as YamlItem | undefined;
    if (!item) return isRemoval ? text : appended(text, node, labelled(step, depth));
    if (++depth === at.length && isRemoval) return removed(text, node, item, holder);
    holder = item;
    node = isPair(item) ? item.value : item;
  }
  if (!node) return text;
  const [start, end] = [startOf(node), endOf(node, text)];
  // A key with nothing after it ends at its colon.
  return end <= start ? splice(text, end, end, ` ${printed(depth)}`) : splice(text, start, end, printed(depth));
}

function appended(text: string, collection: Collection, entry: string): string {
  const last = collection.items.at(-1) as YamlItem | undefined;
  const start = startOf(collection);
  if (!last) return splice(text, start, endOf(collection, text), isMap(collection) ? `{ ${entry} }` : `[${entry}]`);
  const end = endOf(last, text);
  if (collection.flow) {
    const indent = text.slice(lineStart(text, startOf(last)), startOf(last));
    return splice(text, end, end, `,${indent.trim() ? ' ' : newlineOf(text) + indent}${entry}`);
  }
  const indent = ' '.repeat(text.slice(lineStart(text, start), start).replace('\ufeff', '').length);
  const line = `${newlineOf(text)}${indent}${isMap(collection) ? '' : '- '}${entry}`;
  return splice(text, lineEnd(text, end), lineEnd(text, end), line);
}

function removed(text: string, collection: Collection, item: YamlItem, holder: YamlItem | undefined): string {
  const [start, end] = [startOf(item), endOf(item, text)];
  const withoutLines = (): string => splice(text, lineStart(text, start), lineEnd(text, end) + newlineOf(text).length);
  const empty = isMap(collection) ? '{}' : '[]';
  if (collection.flow) {
    const [from, to] = [startOf(collection), endOf(collection, text)];
    if (collection.items.length === 1 && !text.slice(from, to).includes('\n')) return splice(text, from, to, empty);
    const comma = /^\s*,[ \t]*/.exec(text.slice(end))?.[0];
    if (!comma) return splice(text, text.slice(0, start).replace(/,\s*$/, '').length, end);
    const rest = text.slice(lineStart(text, start), start) + text.slice(end + comma.length, lineEnd(text, end));
    return rest.trim() ? splice(text, start, end + comma.length) : withoutLines();
  }
  if (collection.items.length > 1 || !isPair(holder)) return withoutLines();
  const colon = text.indexOf(':', endOf(holder.key, text)) + 1;
  return splice(withoutLines(), colon, colon, ` ${empty}`);
}
