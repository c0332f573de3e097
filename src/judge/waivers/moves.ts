import { tracePath } from '../../compare/jsonpath.js';
import { select, selectsNodes } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import type { Rated } from '../../model/draft.js';
import type { Allowance } from '../../model/schemas/migration.js';
import { type Value, valueAt } from '../../model/value.js';
import { type Comparison, hasBase } from '../../rules/shared/comparison.js';
import { ruleOf } from '../../rules/shared/registry.js';
import { mergeFindings } from '../rate.js';
import { describeDestination, destinationOf, type Move } from './destination.js';
import { movedText } from './moved-text.js';
import { movedValues } from './moved-values.js';

const refused = (why: string): Move => ({
  refusal: () => why,
  found: () => undefined,
  covers: () => false,
  findings: [],
});

/** Judges the moved value as if it had stayed. `matched` are the entry's findings, `views` say where to look, and `comparisons` are by the baseline's contract and then by the working one. */
export async function followMove(
  entry: Allowance,
  matched: Rated[],
  views: View[],
  comparisons: Comparison[],
): Promise<Move> {
  const { path } = destinationOf(entry);
  const place = describeDestination(entry);
  const isWhole = (view: View): boolean =>
    !selectsNodes(view, path) || tracePath(path, view.json?.plain ?? null).gaps.length === 0;
  const view = views.find((each) => isWhole(each) && select(each, path).length > 0);
  if (!view) return refused(`the candidate has nothing at ${place}`);
  const arrivals = select(view, path).map((selection) => ({
    ...selection,
    plain:
      selection.location && selectsNodes(view, path)
        ? (valueAt(view.json?.plain, selection.location) as Value)
        : selection.value,
  }));
  const compared = comparisons.filter(hasBase);
  if (compared.length === 0) return { ...refused(''), refusal: () => undefined, found: () => arrivals[0]?.value };

  const isOfValues =
    selectsNodes(view, path) && ruleOf(entry.rule).waivedBy === 'path' && matched.every(({ location }) => location);
  const moves = await Promise.all(
    compared.map((each) => (isOfValues ? movedValues : movedText)(entry, matched, arrivals, each)),
  );
  const findings = mergeFindings(moves.flatMap((move) => move.findings))
    .filter(({ severity }) => severity !== 'note')
    .map((finding) => ({
      ...finding,
      output: matched[0]?.output,
      retires: [],
      message: `Now at ${place}: ${finding.message}`,
    }));
  return { ...(moves[0] as Move), findings };
}
