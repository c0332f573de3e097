import type { Rated } from '../model/draft.js';
import { listed } from '../model/wording.js';
import { isBudgetRule, ruleOf } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import { allowedIncrease, type Waiver, waive, waived } from './waive.js';

type ContractFinding = Rated & Partial<Weakening>;

/** What the migrations declare for one contract. */
export interface ContractWaivers {
  /** Those of the working contract and of the baseline's. */
  workloads: readonly string[];
  waiversOf(workloads: readonly string[]): Waiver[];
  /** By workload, each promise whose loss was waived there, with the entry that did it. */
  retired: ReadonlyMap<string, ReadonlyMap<string, Waiver>>;
}

/** Whether a contract edit gives up nothing but what is lost anyway. `retired` holds those promises by workload. */
export function followsFrom(
  { dropped, follows, affects }: ContractFinding,
  retired: ReadonlyMap<string, { has(promise: string): boolean }>,
): boolean {
  const isLostIn = (promises?: { has(promise: string): boolean }): boolean =>
    promises !== undefined && (follows ? follows(promises) : dropped !== undefined && promises.has(dropped));
  return [...retired.values()].some(isLostIn) && (affects ?? []).every((workload) => isLostIn(retired.get(workload)));
}

/** An edit that follows from a waived loss, or from an allowed increase, needs no entry of its own. */
export function waiveContractFindings(
  findings: readonly ContractFinding[],
  declared: ContractWaivers,
  used: Set<Waiver['entry']>,
): ContractFinding[] {
  return findings.map((finding) => {
    const waivers = declared.waiversOf(finding.workload ? [finding.workload] : declared.workloads);
    const judged = byOwnEntry(finding, waivers, declared, used);
    if (judged.migration !== null) return judged;
    return byLoss(judged, declared) ?? (judged.raise ? byIncrease(judged, waivers, used) : judged);
  });
}

/** One case's entry does not give up a promise for the others. */
function byOwnEntry(
  finding: ContractFinding,
  waivers: Waiver[],
  { waiversOf }: ContractWaivers,
  used: Set<Waiver['entry']>,
): ContractFinding {
  const judge = (own: Waiver[]): ContractFinding =>
    waive([finding], own, { candidate: [] }, { used, retired: new Map() })[0] as ContractFinding;
  const judged = judge(waivers);
  const unnamed = (finding.affects ?? []).filter((workload) => judge(waiversOf([workload])).migration === null);
  if (judged.migration === null || unnamed.length === 0) return judged;
  const cases = listed(unnamed.map((workload) => `${finding.contract}/${workload}`));
  return {
    ...finding,
    next: `The migration ${judged.migration} does not name ${cases}, which this edit concerns too. Add that to its \`cases\`.`,
  };
}

function byLoss(
  finding: ContractFinding,
  { workloads, retired, waiversOf }: ContractWaivers,
): ContractFinding | undefined {
  // An entry that names a case declares the loss there, whether or not it has come about.
  const declared = workloads.map((workload) => {
    const entries = new Set(waiversOf([workload]).map(({ entry }) => entry));
    const losses = [...retired.values()].flatMap((own) => [...own].filter(([, { entry }]) => entries.has(entry)));
    return [workload, new Map(losses)] as const;
  });
  if (!followsFrom(finding, new Map(declared))) return undefined;
  const losses = declared.flatMap(([, own]) => [...own]);
  const [, { migration }] =
    losses.find(([promise]) => promise.startsWith(finding.dropped ?? '')) ?? (losses[0] as [string, Waiver]);
  return waived(finding, migration.id);
}

function byIncrease(finding: ContractFinding, waivers: Waiver[], used: Set<Waiver['entry']>): ContractFinding {
  const { metric, by } = finding.raise as NonNullable<Weakening['raise']>;
  const isPerUnit = finding.key === 'budget.perUnit';
  const covering = waivers.filter(
    ({ entry }) =>
      isBudgetRule(entry.rule) &&
      ['budget.perUnit', 'budget.each'].every((key) => (ruleOf(entry.rule).limit === key) === (finding.key === key)) &&
      entry.output === finding.output &&
      (!isPerUnit || entry.id === finding.edited) &&
      entry.upTo?.[metric] !== undefined,
  );
  const [first] = covering;
  if (!first) return finding;
  for (const { entry } of covering) used.add(entry);
  const allowed = allowedIncrease(covering, metric);
  if (by <= allowed) return waived(finding, first.migration.id);
  return {
    ...finding,
    next: `${first.migration.file} allows ${allowed} ${metric} more. Raise the limit by no more than that, or raise its \`upTo\`.`,
  };
}
