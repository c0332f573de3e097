import { type Line, lineChanges } from '../compare/lines.js';
import { mergeRanges, overlapping } from '../compare/ranges.js';
import { select } from '../compare/select.js';
import type { View } from '../compare/view.js';
import type { Draft, Range } from '../model/draft.js';
import { clip, counted, listed } from '../model/wording.js';
import type { Comparison } from './comparison.js';
import { REVIEW } from './uncovered.js';

/** The changes in a text or Markdown output that no finding in `earlier` accounts for. */
export function uncoveredLines({ base, candidate, contract }: Required<Comparison>, earlier: Draft[]): Draft[] {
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
  const removed = outside(changes.removed, [
    ...earlier.flatMap(({ explains }) => explains?.ranges ?? []),
    ...instructionsIn(base.view),
  ]);
  const added = outside(changes.added, instructionsIn(candidate));
  const quoted = (lines: Line[]): string =>
    listed(
      lines.map(({ text }) => clip(text, 200)),
      8,
      '\n',
    );

  const drafts: Draft[] = [];
  if (removed.length > 0) {
    drafts.push({
      rule: 'text-removed',
      message: `${counted(removed.length, 'line')} of the baseline ${removed.length === 1 ? 'is' : 'are'} gone, changed or under another heading.`,
      next: REVIEW,
      before: quoted(removed),
      ...(added.length > 0 && { after: quoted(added) }),
    });
  }
  if (added.length > changes.removed.length) {
    const message = `The output gained ${counted(added.length - changes.removed.length, 'line')}.`;
    drafts.push({ rule: 'content-added', message, ...(removed.length === 0 && { after: quoted(added) }) });
  }
  if (changes.reordered && earlier.length === 0)
    drafts.push({ rule: 'order-changed', message: 'The lines are in another order.' });
  return drafts;
}
