import type { Change } from '../../compare/align.js';
import type { Line } from '../../compare/lines.js';
import { lineChanges } from '../../compare/lines.js';
import { previewItems } from '../../compare/preview.js';
import { mergeRanges, overlapping } from '../../compare/ranges.js';
import { proseOf, select, selectsNodes } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import type { Draft, Range, Violation } from '../../model/draft.js';
import { explainedBy } from '../../model/draft.js';
import { generalPathOf, type Location, type LocationTree, treeOf } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { Value } from '../../model/value.js';
import { clip, listed } from '../../model/wording.js';
import type { Comparison } from './comparison.js';
import { changesOf } from './input-schemas.js';

export const REVIEW = 'Make sure that no consumer relies on it, then record it with `contract accept`.';

/** The changes of one kind in a JSON output that no promise covers and no finding in `earlier` accounts for. */
export function uncoveredChanges(
  comparison: Required<Comparison>,
  earlier: Draft[],
  kind: Change['kind'] | 'instruction',
  describe: (change: Change) => Violation,
): Violation[] {
  const { changes, instructionPaths } = memoize(earlier, 'changes', () => remainder(comparison, earlier));
  return changes
    .filter((change) => kind === (isNewInstruction(change, instructionPaths) ? 'instruction' : change.kind))
    .map((change) => ({ location: change.location, found: change.after, isUncovered: true, ...describe(change) }));
}

function remainder(
  comparison: Required<Comparison>,
  earlier: Draft[],
): { changes: Change[]; instructionPaths: Set<string> } {
  const { base, candidate, contract } = comparison;
  const subtrees = explainedBy(earlier, 'subtree');
  const orders = explainedBy(earlier, 'orderOf');
  const lists = explainedBy(earlier, 'itemsOf');
  const instructionsIn = (view: View): Location[] =>
    contract.instructions
      .filter((selector) => selectsNodes(view, selector))
      .flatMap((selector) => select(view, selector).map(({ location }) => location ?? []));
  const prose = treeOf(instructionsIn(base.view));
  const changes = (candidate.json ? changesOf(comparison) : [])
    .filter((change) => !subtrees.covers(change.location) && !isRewording(change, prose))
    .filter(({ kind, location }) => !(kind === 'items-removed' && lists.find(location)?.mark))
    .filter(({ kind, location }) => !(kind === 'reordered' && orders.find(location)?.mark));
  return { changes, instructionPaths: new Set(instructionsIn(candidate).map(generalPathOf)) };
}

/** The instruction rules judge the words of an instruction. */
function isRewording({ kind, location, before, indices = [] }: Change, prose: LocationTree<true>): boolean {
  if (kind === 'altered') return typeof before === 'string' && before !== '' && prose.covers(location);
  const isProse = (index: number): boolean =>
    Boolean(typeof (before as Value[])[index] === 'string' && (before as Value[])[index]) &&
    prose.covers([...location, index]);
  return kind === 'items-removed' && indices.every(isProse);
}

/** An instruction that is new, or that traded places with another, has no old text for the instruction rules to read. */
function isNewInstruction({ kind, location, after = null }: Change, paths: ReadonlySet<string>): boolean {
  const isOfSteps =
    (kind === 'reordered' || kind === 'items-added') && (after as Value[]).every((step) => typeof step === 'string');
  if (paths.size === 0 || !(isOfSteps || kind === 'key-added')) return false;
  return paths.has(generalPathOf(isOfSteps ? [...location, 0] : location)) && proseOf(after) !== '';
}

/** The changes in a text that no finding in `earlier` accounts for. */
export function uncoveredLines({ base, candidate, contract }: Required<Comparison>, earlier: Draft[]): UncoveredLines {
  return memoize(earlier, 'lines', () => {
    if (candidate.json) return { removed: [], added: [], gained: 0, isReordered: false };
    const changes = lineChanges(base.view, candidate);
    const instructionsIn = (view: View): Range[] =>
      contract.instructions
        // A match is only part of its line, and the rest of that line is nobody's.
        .filter((selector) => typeof selector === 'string' || 'section' in selector)
        .flatMap((selector) => select(view, selector).flatMap(({ range }) => range ?? []));
    const outside = (lines: Line[], ranges: Range[]): Line[] => {
      const merged = mergeRanges(ranges);
      return lines.filter((line) => overlapping(merged, line).length === 0);
    };
    // The instruction rules read words, and see no indentation.
    const unread = (lines: Line[], view: View): Line[] => {
      const free = new Set(outside(lines, instructionsIn(view)));
      return lines.flatMap((line) => {
        if (changes.respaced.has(line)) return { ...line, text: line.indent + line.cells };
        return free.has(line) ? line : [];
      });
    };
    const explained = earlier.flatMap(({ explains }) => explains?.ranges ?? []);
    const removed = outside(unread(changes.removed, base.view), explained);
    const added = unread(changes.added, candidate);
    const gained = added.length - changes.removed.length;
    return { removed, added, gained, isReordered: changes.reordered && earlier.length === 0 };
  });
}

interface UncoveredLines {
  removed: Line[];
  added: Line[];
  gained: number;
  isReordered: boolean;
}

export const quoteLines = (lines: Line[]): string =>
  listed(
    lines.map(({ text }) => clip(text, 200)),
    8,
    '\n',
  );

export const quoteItems = (list: Value | undefined, indices: number[]): string =>
  previewItems(indices.map((index) => (list as Value[])[index]));
