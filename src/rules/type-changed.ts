import { evidenceOf, typeName } from '../compare/preview.js';
import type { Violation } from '../model/draft.js';
import { below, type Location } from '../model/location.js';
import { forEachChild, type Value } from '../model/value.js';
import { type Comparison, fateOf } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';
import { REVIEW, uncoveredChanges } from './shared/uncovered.js';

export const rule: Rule<'type-changed'> = {
  id: 'type-changed',
  severity: 'review',
  waivedBy: 'path',
  onChange: misreadStrings,
  onRemainder: (comparison, earlier) =>
    uncoveredChanges(comparison, earlier, 'retyped', ({ before = null, after = null }) => ({
      message: `This was ${typeName(before)} and is now ${typeName(after)}.`,
      next: REVIEW,
      ...evidenceOf(before, after),
    })),
};

/** A string that lost its quotes, without which some readers of the format take it for something else. */
function misreadStrings(comparison: Required<Comparison>): Violation[] {
  const { base, candidate } = comparison;
  const misread = new Map([...(candidate.json?.misread ?? [])].filter(([key]) => !base.view.json?.misread?.has(key)));
  const found: Violation[] = [];
  const visit = (value: Value, location: Location): void => {
    forEachChild(value, (child, step) => visit(child, below(location, step)));
    const name = location.at(-1);
    const taken =
      typeof value === 'string' ? misread.get(`${typeof name === 'string' ? name : ''}\n${value}`) : undefined;
    const fate = taken === undefined ? undefined : fateOf(location, comparison);
    if (fate?.is !== 'kept' || fate.now.value !== value) return;
    const message = `This string has no quotes now, so older readers of ${candidate.format.title} take it for ${taken}.`;
    found.push({ location, message, next: 'Quote it.', ...evidenceOf(value, taken) });
  };
  if (misread.size > 0) visit(base.view.masked, []);
  return found;
}
