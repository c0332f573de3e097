import { viewOf } from '../compare/view.js';
import type { Contract } from '../model/contract.js';
import { promiseId } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import { generalPathOf, startsWith, treeOf } from '../model/location.js';
import type { LossReader } from '../model/reader.js';
import type { Projection } from '../model/schemas/contract.js';
import type { Snapshot } from '../model/snapshot.js';
import { type HiddenItems, hiddenItems } from '../rules/shared/bounded-lists.js';
import { type Comparison, comparisonOf, hasBase } from '../rules/shared/comparison.js';
import { detailView } from '../rules/shared/projection-detail.js';
import { listsOf } from '../rules/shared/projection-items.js';
import { ruleOf } from '../rules/shared/registry.js';
import { runChecks } from './checks.js';
import { placeOf, rate, subjectOf } from './rate.js';

export interface ContentResult {
  findings: Rated[];
  /** Absent when the run or its format was broken, which ends the content checks. */
  comparison?: Comparison;
  /** There is no comparison, though the content was checked: a structured output became free text. */
  isFreeText?: boolean;
}

/** Everything that one contract says about an output, except for the budgets that a migration can raise. */
export async function judgeContent(
  contract: Contract,
  workload: string,
  base: Snapshot | undefined,
  candidate: Snapshot,
  reader?: LossReader,
): Promise<ContentResult> {
  if (candidate.isUnwritten) return { findings: [] };
  if (candidate.aborted) return { findings: rate(await runChecks('onAbort', candidate), contract) };
  const run = rate(await runChecks('onRun', { contract, workload, base, candidate }), contract);
  const view = viewOf(candidate, contract);
  if (!view || run.some(({ rule }) => ruleOf(rule).isBlocking)) return { findings: run };

  const baseView = base && base.stdout === candidate.stdout && !base.aborted ? view : viewOf(base, contract);
  const comparison = { ...comparisonOf(contract, workload, baseView, view, { base, candidate }), reader };
  const inView = await judgeViews(comparison);
  const inDetails = await Promise.all(
    contract.projections.map(async (projection) => {
      const isBroken = inView.some(({ promise }) => promise === promiseId('projections', projection));
      const hidden = await Promise.all(hiddenItems(projection, comparison).map((items) => judgeHidden(items, reader)));
      return [...hidden.flat(), ...(isBroken ? [] : await restOfDetail(projection, comparison))];
    }),
  );
  // What shows in the view as well is one cause.
  const causeOf = (finding: Rated): string =>
    `${subjectOf(finding)} ${placeOf(finding, generalPathOf)} ${finding.before}`;
  const told = new Set(inDetails.some(({ length }) => length > 0) ? inView.map(causeOf) : []);
  const untold = inDetails.flat().filter((finding) => !told.has(causeOf(finding)));
  const marked = untold.map((finding) => ({
    ...finding,
    inDetail: true,
    message: `In the detail output: ${finding.message}`,
  }));
  return { findings: [...run, ...inView, ...marked], comparison };
}

async function judgeHidden({ comparison, list, indices }: HiddenItems, reader?: LossReader): Promise<Rated[]> {
  return (await judgeViews({ ...comparison, reader })).flatMap(({ location = [], ...finding }) => {
    const index = startsWith(location, list) ? indices[location[list.length] as number] : undefined;
    return index === undefined ? [] : { ...finding, location: location.with(list.length, index) };
  });
}

/** No promise covers a detail output outside its list, but what it loses there is still for review. */
async function restOfDetail(
  projection: Projection,
  { contract, snapshots: { base, candidate } }: Comparison,
): Promise<Rated[]> {
  const [before, after] = [base, candidate].map((snapshot) => detailView(snapshot, projection, contract));
  if (!before || !after || before.text === after.text) return [];
  const items = projection.detail.items ?? projection.items;
  const lists = treeOf(items ? listsOf(before, items).flatMap(({ location }) => (location ? [location] : [])) : []);
  const comparison = comparisonOf({ ...contract, instructions: [] }, '', before, after) as Required<Comparison>;
  return rate(await runChecks('onRemainder', comparison, []), contract).filter(
    ({ severity, location }) => severity !== 'note' && !(location && lists.covers(location)),
  );
}

export async function judgeViews(comparison: Comparison): Promise<Rated[]> {
  const { contract, candidate } = comparison;
  const absolute = rate(await runChecks('onOutput', comparison), contract);
  if (!hasBase(comparison) || comparison.base.view === candidate) return absolute;
  const narrow = absolute.concat(rate(await runChecks('onChange', comparison), contract));
  const promised = narrow.concat(rate(await runChecks('onUnexplained', comparison, narrow), contract));
  return promised.concat(rate(await runChecks('onRemainder', comparison, promised), contract));
}
