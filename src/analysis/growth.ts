import { compactText, formatOf } from '../formats/document.js';
import { measureMetric, type Scale } from '../measure/measure.js';
import type { PathChange } from '../model/schemas/explanation.js';
import type { Metric } from '../model/sizes.js';
import { counted, formatNumber, keepsWords } from '../model/wording.js';
import { measuredTree, type SizeNode } from './size-tree.js';

/** The change in any further children, such as the entries of a map, counts for their parent. */
const MOST_NAMED = 12;
const MOST_PAIRED_LINES = 50;

/** How much a member's size in each item must change to be more than the effect of having other items. */
const NOTABLE_RATIO = 1.25;

/** What grew and shrank, largest first. The changes add up to the change of the whole. */
export function changesByPath(
  before: string,
  after: string,
  tree: SizeNode,
  metric: Metric,
  scale: Scale,
): PathChange[] {
  const isRelaid = formatOf(scale).compact && layoutOf(before) !== layoutOf(after);
  if (!isRelaid) return sorted(changesAt(measuredTree(before, metric, scale), tree));

  // New indentation would make every path seem to have changed.
  const compactTree = (text: string): SizeNode => measuredTree(compactText(text, scale), metric, scale);
  const changes = changesAt(compactTree(before), compactTree(after));
  const whitespace = tree.size - measureMetric(before, metric, scale) - totalOf(changes);
  return sorted([...changes, { path: '$', change: whitespace, note: 'whitespace' }]);
}

/** The largest paths of an output that has nothing to be compared with. */
export function largestPaths(tree: SizeNode): PathChange[] {
  const nodes = [...tree.children.values()];
  if (nodes.length === 1) return largestPaths(nodes[0] as SizeNode);
  return sorted((nodes.length > 0 ? nodes : [tree]).map(({ path, size }) => ({ path, change: size })));
}

/** The whitespace after the first bracket and after the first key. */
function layoutOf(json: string): string {
  return [/[[{](\s*)/, /":(\s*)/].map((pattern) => pattern.exec(json)?.[1]).join();
}

function totalOf(changes: readonly PathChange[]): number {
  return changes.reduce((sum, { change }) => sum + change, 0);
}

function sorted(changes: PathChange[]): PathChange[] {
  return changes.filter(({ change }) => change !== 0).sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
}

function changesAt(before: SizeNode, after: SizeNode): PathChange[] {
  const isResized = before.items !== after.items;
  const groups: PathChange[][] = [];
  for (const [was, is] of pairedChildren(before, after)) {
    if (was && is) {
      if (!isResized || isNotable(was, is)) groups.push(changesAt(was, is));
    } else if (before.items === 0 || after.items === 0) continue;
    else if (is) groups.push([{ path: is.path, change: is.size, note: 'new' }]);
    else if (was) groups.push([{ path: was.path, change: -was.size, note: 'gone' }]);
  }
  const weightOf = (changes: PathChange[]): number => changes.reduce((sum, { change }) => sum + Math.abs(change), 0);
  const changed = groups.filter((group) => weightOf(group) > 0);
  const below = changed
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MOST_NAMED)
    .flat();

  const scattered = changed.length - MOST_NAMED;
  const counts = [before, after].map(({ items = 1 }) => formatNumber(items)).join(' to ');
  const notes = [
    isResized && `${counts} ${after.parts[0]?.kind === 'lines' ? 'times' : 'items'}`,
    scattered > 0 && `in ${counted(scattered, 'other part')}`,
  ];
  const own = {
    path: after.path,
    change: after.size - before.size - totalOf(below),
    note: notes.find(Boolean) || undefined,
  };
  return own.change === 0 ? below : [...below, own];
}

/** Children are paired by name. A line has none, so one that only gained words is found by those that it kept. */
function pairedChildren(before: SizeNode, after: SizeNode): [SizeNode | undefined, SizeNode | undefined][] {
  const gone = [...before.children].flatMap(([key, node]) => (after.children.has(key) ? [] : node));
  const lines = gone.filter(({ parts }) => parts[0]?.kind === 'lines').slice(0, MOST_PAIRED_LINES);
  const paired = [...after.children].map(([key, is]): [SizeNode | undefined, SizeNode] => {
    const index = before.children.has(key) ? -1 : lines.findIndex((was) => keepsWords(was.name, is.name));
    return [index < 0 ? before.children.get(key) : lines.splice(index, 1)[0], is];
  });
  const found = new Set(paired.map(([was]) => was));
  return [...paired, ...gone.filter((was) => !found.has(was)).map((was): [SizeNode, undefined] => [was, undefined])];
}

function isNotable(before: SizeNode, after: SizeNode): boolean {
  const [was, is] = [before.size / before.parts.length, after.size / after.parts.length];
  return Math.max(was, is) > NOTABLE_RATIO * Math.min(was, is);
}
