import { collapse } from '../judge/collapse.js';
import { rate } from '../judge/rate.js';
import { finishReport, invalidReport } from '../judge/report.js';
import type { Draft } from '../model/draft.js';
import type { CheckOptions } from '../model/options.js';
import type { Finding, Report } from '../model/schemas/report.js';
import { type Conclusion, conclude } from '../pipeline/conclude.js';
import { evaluate } from '../pipeline/evaluate.js';
import { type Plan, withPlan } from '../pipeline/plan.js';
import { type RecordChanges, recordContract, recordLeftovers } from '../pipeline/record.js';
import { loadSuite } from '../pipeline/suite.js';
import { goldenStale, rule as staleRule, unrecordable } from '../rules/golden-stale.js';
import { severityOf } from '../rules/shared/rule.js';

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

/** The contracts whose `rules` lower `golden-stale` on both sides, since a change cannot grade itself. */
async function lenientContracts({ contracts }: Plan): Promise<Set<string>> {
  const lenient = new Set<string>();
  for (const { loaded, base } of contracts) {
    const sides = [loaded.contract, (await base.catch(() => undefined))?.contract ?? loaded.contract];
    if (sides.every((side) => severityOf(staleRule, side) === 'review')) lenient.add(loaded.name);
  }
  return lenient;
}

/** A change must commit what `update` would write. While something fails, that failure is the one cause to report. */
async function withStaleRecords(plan: Plan, { report, contracts }: Conclusion): Promise<Report> {
  const lenient = await lenientContracts(plan);
  const stale = ({ written, removed }: RecordChanges, contract?: string): Draft[] => {
    const paths = [...written.map(([path]) => path).sort(), ...removed];
    const isLenient = contract ? lenient.has(contract) : lenient.size > 0 && lenient.size === plan.contracts.length;
    const atMost = isLenient ? 'review' : undefined;
    return paths.length > 0 ? [{ ...goldenStale(paths, plan.baseline.description.name), contract, atMost }] : [];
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
