import { type Fact, factsIn } from '../../compare/facts.js';
import { lineChanges } from '../../compare/lines.js';
import { matchRanges } from '../../compare/pattern.js';
import { overlapping } from '../../compare/ranges.js';
import { select } from '../../compare/select.js';
import { patternsIn, type View, volatileMatches } from '../../compare/view.js';
import { labelOf, promiseId } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import { groupBy } from '../../model/group.js';
import type { Selector } from '../../model/schemas/contract.js';
import { clip } from '../../model/wording.js';
import type { Comparison } from './comparison.js';

/** Counts and dates come and go with the run. A random id may look like a hash by chance. */
const classOf = ({ kind }: Fact): string | undefined =>
  kind === 'id' || kind === 'hash' ? 'id' : kind === 'path' || kind === 'address' ? kind : undefined;

/** A mere name may be one of several words that a run picks from. */
const isSure = ({ kind, text }: Fact): boolean => (kind === 'id' ? /\d/ : /\w\w/).test(text);

function factsUnder(selector: Selector, view: View): Fact[] {
  return select(view, selector).flatMap(({ range }) =>
    range ? factsIn(view.text.slice(range.start, range.end), range.start) : [],
  );
}

/** A volatile id, path or address of a text cannot be looked for. It is gone if its line changed and none came for it. */
export function lostVolatileFacts({ base, candidate, contract }: Required<Comparison>): Violation[] {
  const { hidden } = base.view;
  if (hidden.length === 0 || contract.facts.length === 0) return [];
  const { removed } = lineChanges(base.view, candidate);
  if (!removed.some((line) => overlapping(hidden, line).length > 0)) return [];
  // A mask that matches with nothing in its group allows for a run that prints nothing there.
  const optional = volatileMatches(
    base.view.text,
    patternsIn(contract.volatile)
      .filter(
        (pattern) => matchRanges(pattern, candidate.text, true).length > matchRanges(pattern, candidate.text).length,
      )
      .map((pattern) => ({ pattern })),
  );
  // A mask that is wider than the fact says nothing of what stands in it.
  const isMaskedAlone = (fact: Fact): boolean =>
    overlapping(hidden, fact).every(({ start, end }) => start >= fact.start && end <= fact.end);
  const isOwed = (fact: Fact): boolean =>
    isSure(fact) && isMaskedAlone(fact) && overlapping(optional, fact).length === 0;
  return contract.facts.flatMap((selector) => {
    const [before, after] = [factsUnder(selector, base.view), factsUnder(selector, candidate)];
    const isVolatile = (fact: Fact): boolean => overlapping(hidden, fact).length > 0;
    const steady = new Set(before.filter((fact) => !isVolatile(fact)).map(({ text }) => text));
    const successors = groupBy(
      after.filter(({ text }) => !steady.has(text)),
      classOf,
    );
    // One id may be printed twice, and need stand only once.
    const distinct = (facts: Fact[] = []): Fact[] => [...new Map(facts.map((fact) => [fact.text, fact])).values()];
    return [...groupBy(before.filter(isVolatile).filter(isOwed), classOf)].flatMap(([kind, facts]) => {
      const lacking = distinct(facts).length - distinct(successors.get(kind)).length;
      const lines = kind ? removed.filter((line) => overlapping(facts, line).length > 0) : [];
      return lines.slice(0, Math.max(0, lacking)).map((line) => ({
        path: labelOf(selector),
        message: `The volatile ${kind} in "${clip(line.text, 200)}" is gone.`,
        // The value itself differs in each run, so a migration quotes its line.
        span: line.text,
        before: clip(line.text, 240),
        explains: { ranges: [line] },
        promise: promiseId('facts', selector),
      }));
    });
  });
}
