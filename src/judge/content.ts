import { viewOf } from '../compare/view.js';
import type { Contract } from '../model/contract.js';
import type { Draft, Rated } from '../model/draft.js';
import { generalPathOf, startsWith, treeOf } from '../model/location.js';
import type { Projection } from '../model/schemas/contract.js';
import type { Snapshot } from '../model/snapshot.js';
import { hardLimit } from '../rules/budget.js';
import { type Comparison, comparisonOf, hasBase } from '../rules/comparison.js';
import { digestChanged } from '../rules/digest-changed.js';
import { instructions } from '../rules/instructions.js';
import { obligationMissing } from '../rules/obligation-missing.js';
import { type HiddenItems, omissions } from '../rules/omission.js';
import { detailView } from '../rules/projection-detail.js';
import { listsOf } from '../rules/projection-items.js';
import { withRenames } from '../rules/renames.js';
import { required } from '../rules/required.js';
import { exitChanged, formatBroken, runAborted } from '../rules/run.js';
import { schemaViolated } from '../rules/schema-violated.js';
import { uncoveredLines } from '../rules/text-removed.js';
import { uncoveredChanges } from '../rules/uncovered.js';
import { placeOf, rate, subjectOf } from './rate.js';

export interface ContentResult {
  findings: Rated[];
  /** Absent when the run or its format was broken, which ends the content checks. */
  comparison?: Comparison;
}

/** Everything that one contract says about an output, except for the budgets that a migration can raise. */
export async function judgeContent(
  contract: Contract,
  workload: string,
  base: Snapshot | undefined,
  candidate: Snapshot,
): Promise<ContentResult> {
  // Turning these rules down must not turn an output that nobody looked at into a pass.
  const atLeastReview = (drafts: Draft[]): Rated[] =>
    drafts.map((draft) => ({
      ...draft,
      migration: null,
      severity: rate([draft], contract)[0]?.severity === 'fail' ? 'fail' : 'review',
    }));
  if (candidate.aborted) return { findings: atLeastReview(runAborted(candidate)) };
  const run = rate([...exitChanged(contract, candidate), ...hardLimit(contract, workload, candidate)], contract);
  const broken = formatBroken(contract, base, candidate);
  const view = viewOf(candidate, contract);
  if (broken.length > 0 || !view) return { findings: [...run, ...atLeastReview(broken)] };

  const baseView = base && base.stdout === candidate.stdout && !base.aborted ? view : viewOf(base, contract);
  const comparison = comparisonOf(contract, workload, baseView, view);
  const projections = contract.projections.map((projection) => omissions(projection, comparison, base, candidate));
  const earlier = [...projections.flatMap(({ drafts }) => drafts), ...(await schemaViolated(comparison))];
  const inView = await judgePromises(comparison, earlier);
  const inDetails = await Promise.all(
    projections.map(async ({ drafts, hidden }, index) => [
      ...(await Promise.all(hidden.map(judgeHidden))).flat(),
      ...(drafts.length > 0 ? [] : restOfDetail(contract.projections[index] as Projection, contract, base, candidate)),
    ]),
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

async function judgeHidden({ comparison, list, indices }: HiddenItems): Promise<Rated[]> {
  return (await judgePromises(comparison, [])).flatMap(({ location = [], ...finding }) => {
    const index = startsWith(location, list) ? indices[location[list.length] as number] : undefined;
    return index === undefined ? [] : { ...finding, location: location.with(list.length, index) };
  });
}

/** No promise covers a detail output outside its list, but what it loses there is still for review. */
function restOfDetail(
  projection: Projection,
  contract: Contract,
  base: Snapshot | undefined,
  candidate: Snapshot,
): Rated[] {
  const [before, after] = [base, candidate].map((snapshot) => detailView(snapshot, projection, contract));
  if (!before || !after || before.text === after.text) return [];
  const items = projection.detail.items ?? projection.items;
  const lists = treeOf(items ? listsOf(before, items).flatMap(({ location }) => (location ? [location] : [])) : []);
  const comparison = comparisonOf({ ...contract, instructions: [] }, '', before, after) as Required<Comparison>;
  const drafts = (after.json ? uncoveredChanges : uncoveredLines)(comparison, []);
  return rate(drafts, contract).filter(
    ({ severity, location }) => severity !== 'note' && !(location && lists.covers(location)),
  );
}

async function judgePromises(comparison: Comparison, earlier: Draft[]): Promise<Rated[]> {
  const { contract, candidate } = comparison;
  const absolute = [...required(comparison), ...obligationMissing(comparison)];
  const drafts = [...absolute, ...earlier.filter((draft) => !isOutranked(draft, absolute))];
  if (!hasBase(comparison) || comparison.base.view === candidate) return rate(drafts, contract);
  const promised = rate(
    [...withRenames(drafts, comparison), ...digestChanged(comparison), ...(await instructions(comparison))],
    contract,
  );
  const uncovered = candidate.json ? uncoveredChanges : uncoveredLines;
  return [...promised, ...rate(uncovered(comparison, promised), contract)];
}

/** A required value that is gone, emptied or retyped also leaves no list to count. */
function isOutranked({ rule, location }: Draft, absolute: Draft[]): boolean {
  if (rule !== 'omission-undisclosed' || !location) return false;
  return absolute.some(({ explains }) => explains?.subtree && startsWith(location, explains.subtree));
}
