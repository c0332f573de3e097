import type { Rated } from '../model/draft.js';
import { isBudgetRule } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import { allowedIncrease, type Waiver, type WaiverUsage, waive, waived } from './waive.js';

/**
 * Waives the findings about a contract as a whole. An edit that follows from a waived loss, or from an allowed
 * increase, needs no entry of its own. `waiversOf` gives the entries for one workload, or for any.
 */
export function waiveContractFindings(
  findings: readonly (Rated & Partial<Weakening>)[],
  waiversOf: (workload?: string) => Waiver[],
  usage: WaiverUsage,
): Rated[] {
  const declared = findings.flatMap((finding) =>
    waive([finding], waiversOf(finding.workload), { candidate: [] }, usage),
  );
  return declared.map((finding) => {
    if (finding.migration !== null) return finding;
    const retiredBy = finding.dropped && usage.retired.get(finding.dropped);
    if (retiredBy) return waived(finding, retiredBy);
    if (!finding.raise) return finding;

    const { metric, by } = finding.raise;
    const isPerUnit = finding.key === 'budget.perUnit';
    const isEach = finding.key === 'budget.each';
    const covering = waiversOf(finding.workload).filter(
      ({ entry }) =>
        isBudgetRule(entry.rule) &&
        (entry.rule === 'budget-per-unit') === isPerUnit &&
        (entry.rule === 'budget-each') === isEach &&
        entry.upTo?.[metric] !== undefined,
    );
    const [first] = covering;
    if (!first) return finding;
    for (const { entry } of covering) usage.used.add(entry);
    const allowed = allowedIncrease(covering, metric);
    if (by <= allowed) return waived(finding, first.migration.id);
    return {
      ...finding,
      next: `${first.migration.file} allows ${allowed} ${metric} more. Raise the limit by no more than that, or raise its \`upTo\`.`,
    };
  });
}
