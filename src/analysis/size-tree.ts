import { readLeniently } from '../compare/decode.js';
import { formatOf, outlineOf } from '../formats/document.js';
import { countBelow, type Part } from '../formats/outline.js';
import { measureMetric, type Scale } from '../measure/measure.js';
import { tokenStarts } from '../measure/tokens.js';
import { labelOf } from '../model/contract.js';
import { generalPathOf } from '../model/location.js';
import type { SizeRow } from '../model/schemas/explanation.js';
import type { Metric } from '../model/sizes.js';
import { clip } from '../model/wording.js';

/** All the parts at one path. A list's children are the members of its items. */
export interface SizeNode {
  name: string;
  path: string;
  size: number;
  parts: Part[];
  /** How many items its lists hold, or how often its lines occur. */
  items?: number;
  children: Map<string, SizeNode>;
}

type Ruler = (start: number, end: number) => number;

const PATH_LENGTH = 200;

/** Counts of slices do not add up, so the text is tokenized once, and a token counts where it starts. */
function rulerOf(text: string, metric: Metric, scale: Scale): Ruler {
  if (metric === 'bytes' || metric === 'chars' || metric === 'compactChars')
    return (start, end) => measureMetric(text.slice(start, end), metric === 'bytes' ? metric : 'chars', scale);
  const starts =
    metric === 'tokens'
      ? tokenStarts(text, scale.tokenizer)
      : Array.from(text.matchAll(/\n|[^\n]$/g), ({ index }) => index);
  return (start, end) => countBelow(starts, end) - countBelow(starts, start);
}

export function measuredTree(text: string, metric: Metric, scale: Scale): SizeNode {
  const stdout = (metric === 'compactChars' && formatOf(scale).compact?.(text)) || text;
  return sizeTree(stdout, outlineOf(readLeniently({ stdout, exit: 0 }, scale)), metric, scale);
}

export function sizeTree(text: string, root: Part, metric: Metric, scale: Scale): SizeNode {
  const ruler = rulerOf(text, metric, scale);
  // A part with no text of its own may be scattered among its siblings, as the XML elements of one name are.
  const scatteredSize = ({ start, end, children }: Part): number =>
    children[0]?.start === start ? children.reduce((sum, child) => sum + scatteredSize(child), 0) : ruler(start, end);
  const addBelow = (node: SizeNode, part: Part, prefix: string, isInScattered = false): void => {
    const isScattered =
      (isInScattered && part.children[0]?.start === part.start) ||
      part.children.some(({ start }, at) => start < (part.children[at - 1]?.end ?? 0));
    if (part.kind === 'array' && prefix === '') node.items = (node.items ?? 0) + part.children.length;
    // The comma and the indentation before a member are part of its cost.
    let position = part.kind === 'object' && !isScattered ? part.valueStart + 1 : undefined;
    for (const child of part.children) {
      if (part.kind === 'array') {
        addBelow(node, child, `${prefix}[*]`);
        continue;
      }
      const below = childFor(node, child, prefix);
      below.size += isScattered
        ? scatteredSize(child)
        : ruler(Math.min(position ?? child.start, child.start), child.end);
      below.parts.push(child);
      if (child.kind === 'lines' && below.parts.length > 1) below.items = below.parts.length;
      if (position !== undefined) position = child.end;
      addBelow(below, child, '', isScattered);
    }
  };
  const tree: SizeNode = { name: '$', path: '$', size: ruler(0, text.length), parts: [root], children: new Map() };
  addBelow(tree, root, '');
  return tree;
}

function childFor(node: SizeNode, part: Part, prefix: string): SizeNode {
  const key = `${prefix}\0${part.step}`;
  let child = node.children.get(key);
  if (!child) {
    child = { ...namesOf(part, node.path, prefix), size: 0, parts: [], children: new Map() };
    node.children.set(key, child);
  }
  return child;
}

function namesOf(part: Part, parentPath: string, prefix: string): Pick<SizeNode, 'name' | 'path'> {
  if (part.kind === 'section' || part.kind === 'lines')
    return { name: clip(String(part.step), PATH_LENGTH), path: textPathOf(part) };
  const name = clip(prefix + generalPathOf([String(part.step)]).slice(1), PATH_LENGTH);
  return { name, path: clip(parentPath + name, PATH_LENGTH) };
}

export function textPathOf({ kind, step }: Part): string {
  if (step === undefined) return '$';
  return kind === 'section' ? labelOf({ section: clip(String(step), PATH_LENGTH) }) : `lines like "${step}"`;
}

/** Every node, each before those below it. */
export function nodesOf(node: SizeNode, found: SizeNode[] = []): SizeNode[] {
  found.push(node);
  for (const child of node.children.values()) nodesOf(child, found);
  return found;
}

/** The `most` largest nodes. None is larger than its parent, so they make a tree. */
export function largestRows(tree: SizeNode, most: number, protectorOf: (part: Part) => string | undefined): SizeRow[] {
  const bySize = (a: SizeNode, b: SizeNode): number => b.size - a.size;
  const chosen = new Set(nodesOf(tree).sort(bySize).slice(0, most));
  const rowsOf = (node: SizeNode, depth: number): SizeRow[] => {
    const { path, name, size, items, parts, children } = node;
    const shown = [...children.values()].filter((child) => chosen.has(child)).sort(bySize);
    const guarded = depth > 0 ? parts.find(protectorOf) : undefined;
    const row: SizeRow = {
      path,
      name,
      depth,
      tokens: size,
      own: shown.reduce((rest, child) => rest - child.size, size),
      more: children.size - shown.length || undefined,
      items,
      protectedBy: guarded && protectorOf(guarded),
    };
    return [row, ...shown.flatMap((child) => rowsOf(child, depth + 1))];
  };
  return rowsOf(tree, 0);
}
