import { stableText } from '../compare/view.js';
import type { CaseInput } from '../judge/judge.js';
import { allowedIncrease } from '../judge/waive.js';
import { sizesOf, stableSize } from '../measure/measure.js';
import { limitFor } from '../model/contract.js';
import type { Rated } from '../model/draft.js';
import type { BudgetReview } from '../model/schemas/explanation.js';
import type { Metric, Units } from '../model/sizes.js';
import type { Snapshot } from '../model/snapshot.js';
import { costPerUnit, growthLimits, rawSize } from '../rules/shared/budget.js';
import { contractKeyOf } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import { encodingsOf } from './encodings.js';
import { changesByPath, largestPaths } from './growth.js';
import { redundancyOf } from './redundancy.js';
import { measuredTree, nodesOf } from './size-tree.js';
import { scaleFor, subjectOf } from './subject.js';

export interface MeasuredCase {
  id: string;
  input: CaseInput;
  units?: Units;
}

type BudgetFinding = Rated & Partial<Weakening>;

/** Past this many characters a check does not tokenize an output again, so that it stays quick. */
const HUGE_OUTPUT = 512 * 1024;

const MOST = { paths: 5, redundancies: 3 };

const isHuge = ({ stdout }: Snapshot): boolean => stdout.length > HUGE_OUTPUT;

/** What the author of a budget failure, or the reviewer of a raised limit, needs to know. */
export async function reviewOf(
  finding: BudgetFinding,
  cases: readonly MeasuredCase[],
): Promise<BudgetReview | undefined> {
  const metric = finding.budget?.metric ?? 'tokens';
  const isPerUnit = contractKeyOf(finding) === 'budget.perUnit';
  const unit = finding.id ?? (finding.edited as string | undefined);
  const slope = isPerUnit ? slopeOf(cases, metric, unit) : undefined;
  const reviewed = slope?.to ?? largestConcerned(finding, cases, metric);
  if (!reviewed) return undefined;

  const { input } = reviewed;
  const isGrowth = contractKeyOf(finding) === 'budget.growth';
  const size = sizesOf(input.candidate, input.contract)[metric];
  const measured =
    finding.key === undefined ? finding.budget?.measured : (slope?.cost ?? heldAgainst(finding, input, metric));
  const needed = finding.budget && measured !== undefined ? Math.max(0, measured - finding.budget.limit) : undefined;
  const encodings = isHuge(input.candidate) ? [] : encodingsOf(subjectOf(input), metric);
  return {
    case: reviewed.id,
    metric,
    size,
    ...pathsOf(input, slope?.from, metric, isGrowth || isPerUnit),
    redundancy: await savingsOf(reviewed, slope, metric, needed),
    encodings: encodings.length > 0 ? encodings : undefined,
    increase: increaseOf(finding, cases, measured),
  };
}

function slopeOf(
  cases: readonly MeasuredCase[],
  metric: Metric,
  unit: string | undefined,
): { cost: number; span: number; from: MeasuredCase; to: MeasuredCase } | undefined {
  const points = cases.flatMap(({ id, input, units }) =>
    units === undefined
      ? []
      : { workload: id, units, sizes: { [metric]: stableSize(input.candidate, metric, input.contract) } },
  );
  const slope = costPerUnit(points, metric, unit);
  const caseAt = ({ workload }: { workload: string }): MeasuredCase =>
    cases.find(({ id }) => id === workload) as MeasuredCase;
  return (
    slope && {
      cost: slope.cost,
      span: slope.to.units - slope.from.units,
      from: caseAt(slope.from),
      to: caseAt(slope.to),
    }
  );
}

/** Of the cases that a limit applies to, the one that comes closest to it. */
function largestConcerned(
  finding: BudgetFinding,
  cases: readonly MeasuredCase[],
  metric: Metric,
): MeasuredCase | undefined {
  const { key, budget } = finding;
  if (key === undefined) return cases[0];
  const isConcerned = ({ input: { contract, workload } }: MeasuredCase): boolean => {
    if (finding.workload) return finding.workload === workload;
    const limits =
      key === 'budget.growth' ? growthLimits(contract) : contract.budget[key === 'budget.hard' ? 'hard' : 'max'];
    return !budget || limitFor(limits?.[metric] ?? 0, workload) === budget.measured;
  };
  const held = ({ input }: MeasuredCase): number => heldAgainst(finding, input, metric);
  return cases.filter(isConcerned).sort((a, b) => held(b) - held(a))[0];
}

/** What an edited limit is compared with. */
function heldAgainst({ key }: BudgetFinding, { contract, base, candidate, rerun }: CaseInput, metric: Metric): number {
  if (key === 'budget.growth')
    return base ? stableSize(rerun ?? candidate, metric, contract) - stableSize(base, metric, contract) : 0;
  return key === 'budget.hard' ? rawSize(candidate, metric, contract) : sizesOf(candidate, contract)[metric];
}

/** Compares with the baseline; if nothing grew since, with the `smaller` case; else gives the largest paths. */
function pathsOf(
  { contract, base, candidate, rerun }: CaseInput,
  smaller: MeasuredCase | undefined,
  metric: Metric,
  isStable: boolean,
): Pick<BudgetReview, 'pathMetric' | 'against' | 'grew' | 'grewOmitted' | 'longestList'> {
  const output = isStable ? (rerun ?? candidate) : candidate;
  const pathMetric = metric === 'tokens' && isHuge(output) ? 'bytes' : metric;
  const scale = scaleFor(contract, output);
  const textOf = (snapshot: Snapshot): string => (isStable ? stableText(snapshot, contract) : snapshot.stdout);
  const tree = measuredTree(textOf(output), pathMetric, scale);
  const [list] = nodesOf(tree)
    .filter(({ items = 0, parts }) => items > (parts[0]?.kind === 'lines' ? 1 : parts.length))
    .sort((a, b) => b.size - a.size);
  // Only a command's stdout can have a projection.
  const shape = {
    pathMetric,
    longestList:
      list && !contract.protocol && !output.name
        ? { path: list.path, items: list.items ?? 0, size: list.size }
        : undefined,
  };

  const references = [
    { against: 'baseline', earlier: base },
    { against: smaller?.id, earlier: smaller?.input.candidate },
  ];
  for (const { against, earlier } of references) {
    if (!earlier || scaleFor(contract, earlier).format !== scale.format) continue;
    const changes = changesByPath(textOf(earlier), textOf(output), tree, pathMetric, scale);
    const grew = changes.filter(({ change }) => change > 0);
    if (grew.length > 0) return { ...shape, against, ...firstPaths(grew) };
  }
  return { ...shape, ...firstPaths(largestPaths(tree)) };
}

function firstPaths(paths: BudgetReview['grew']): Pick<BudgetReview, 'grew' | 'grewOmitted'> {
  return { grew: paths.slice(0, MOST.paths), grewOmitted: Math.max(0, paths.length - MOST.paths) || undefined };
}

async function savingsOf(
  { input }: MeasuredCase,
  slope: { from: MeasuredCase; span: number } | undefined,
  metric: Metric,
  needed: number | undefined,
): Promise<BudgetReview['redundancy']> {
  if (isHuge(input.candidate)) return undefined;
  const { saves, entries } = await redundancyOf(subjectOf(input), metric);
  const largest = entries.filter(({ protectedBy }) => !protectedBy).slice(0, MOST.redundancies);
  if (!slope) return { saves, needed, largest };
  const inSmaller = await redundancyOf(subjectOf(slope.from.input), metric);
  return { saves: Math.max(0, saves - inSmaller.saves) / slope.span, needed, largest };
}

function increaseOf(
  { rule, key, budget, migration }: BudgetFinding,
  cases: readonly MeasuredCase[],
  measured = 0,
): BudgetReview['increase'] {
  if (migration === null || !budget) return undefined;
  const waivers = cases.flatMap(({ input }) => input.waivers ?? []).filter(({ entry }) => entry.rule === rule);
  // `upTo` counts from the baseline.
  const to = key ? budget.measured : budget.measured - budget.increase + allowedIncrease(waivers, budget.metric);
  return { from: budget.limit, to, measured, headroom: to - measured };
}
