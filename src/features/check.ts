import { collapse } from '../judge/collapse.js';
import { rate } from '../judge/rate.js';
import type { Draft } from '../model/draft.js';
import type { CheckOptions } from '../model/options.js';
import { finishReport, invalidReport } from '../model/report.js';
import type { Finding, Report } from '../model/schemas/report.js';
import { type Conclusion, conclude } from '../pipeline/conclude.js';
import { evaluate } from '../pipeline/evaluate.js';
import { type Plan, withPlan } from '../pipeline/plan.js';
import { type RecordChanges, recordContract, recordLeftovers } from '../pipeline/record.js';
import { loadSuite } from '../pipeline/suite.js';
import { goldenStale, unrecordable } from '../rules/golden-stale.js';

/** Runs the gate. It never throws: what could not be checked is in the report, as `invalid`. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  try {
    return await withPlan(await loadSuite(options), options, async (plan) => {
      const conclusion = await conclude(plan, await evaluate(plan));
      return plan.baseline.description.kind === 'git' ? withStaleRecords(plan, conclusion) : conclusion.report;
    });
  } catch (error) {
    return invalidReport(error);
  }
}

/** A change must commit what `update` would write. While something fails, that failure is the one cause to report. */
function withStaleRecords(plan: Plan, { report, contracts }: Conclusion): Report {
  const stale = ({ written, removed }: RecordChanges, contract?: string): Draft[] => {
    const paths = [...written.map(([path]) => path).sort(), ...removed];
    return paths.length > 0 ? [{ ...goldenStale(paths, plan.baseline.description.name), contract }] : [];
  };
  const drafts = contracts.flatMap(({ name, recordable }) => {
    if (!recordable) return [];
    const { loaded, records, ownFailures } = recordable;
    if (ownFailures.length > 0) return ownFailures.map(unrecordable);
    return stale(recordContract(plan.suite.project.tree, loaded, records), name);
  });
  const isClean = drafts.length === 0 && ['pass', 'review'].includes(report.verdict);
  const found = collapse(rate(isClean ? stale(recordLeftovers(plan)) : drafts));
  const names = [...contracts.map(({ name }) => name), undefined];
  const byContract = (a: Finding, b: Finding): number => names.indexOf(a.contract) - names.indexOf(b.contract);
  return finishReport({ ...report, findings: [...report.findings, ...found].sort(byContract) });
}
