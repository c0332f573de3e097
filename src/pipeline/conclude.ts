import { collapse } from '../judge/collapse.js';
import { rate } from '../judge/rate.js';
import { finishReport } from '../judge/report.js';
import { distinctBy, groupBy } from '../model/group.js';
import type { CaseReport, MigrationReport, Problem, Report } from '../model/schemas/report.js';
import { canonicalJson } from '../model/value.js';
import { listed } from '../model/wording.js';
import { migrationUnused } from '../rules/migration-unused.js';
import { ruleOf } from '../rules/shared/registry.js';
import { invalidCase } from './case-report.js';
import { type ContractConclusion, concludeContract, concludeRemoved, type Failure } from './conclude-contract.js';
import type { Evaluation } from './evaluate.js';
import { concludeMigrations } from './pending-migrations.js';
import type { Plan } from './plan.js';
import { mergeRemarks } from './readers.js';
import { suiteDigest } from './selection.js';

export interface Conclusion {
  report: Report;
  /** When recording: the failures that no migration waives. */
  failures: Failure[];
  /** One for each planned contract, then one for each that was removed. */
  contracts: ContractConclusion[];
}

/** Adds the findings that take more than one case, and makes the report. */
export async function conclude(plan: Plan, evaluation: Evaluation): Promise<Conclusion> {
  const { suite, selection, options } = plan;
  const casesOf = (name: string) => evaluation.cases.filter(({ contract }) => contract === name);
  const contracts = [
    ...(await Promise.all(plan.contracts.map((each) => concludeContract(each, casesOf(each.loaded.name), plan)))),
    ...(await Promise.all(selection.removed.map((name) => concludeRemoved(name, plan)))),
  ];
  const cases = await Promise.all(
    evaluation.cases.map(async ({ id, value }) =>
      value ? { ...value.report, receipt: await value.receipt } : invalidCase(id),
    ),
  );
  const errors = [...suite.errors, ...contracts.flatMap((each) => each.errors)];
  const pending = concludeMigrations(plan, evaluation, new Set(contracts.flatMap(({ used }) => [...used])));
  const remarks = mergeRemarks(evaluation.cases.flatMap(({ value }) => value?.remarks ?? []));
  const unused = unusedMigrations(plan, pending.migrations, cases, errors.length + remarks.unchecked.length > 0);
  const workloads = new Set(
    plan.contracts.flatMap(({ loaded, workloads }) => (loaded.written.workloads ? workloads : [])),
  );
  const report = finishReport({
    baseline: plan.baseline.description,
    cli: options.cli,
    errors,
    warnings: [
      ...(plan.baseline.warnings ?? []),
      ...withoutBaseline(evaluation),
      ...distinctBy(
        [
          ...plan.contracts.flatMap(({ loaded }) => loaded.warnings),
          ...evaluation.cases.flatMap(({ value }) => value?.warnings ?? []),
        ],
        canonicalJson,
      ),
      ...[...workloads].flatMap((name) => suite.listing.warningsOf(name)),
      ...pending.warnings,
      ...remarks.warnings,
    ],
    findings: [...contracts, pending, unused].flatMap(({ findings = [] }) => findings),
    cases,
    migrations: pending.migrations,
    unchecked: [...contracts, pending, unused, remarks].flatMap(({ unchecked = [] }) => unchecked),
    shard: options.shard && {
      ...options.shard,
      suite: await suiteDigest(selection, suite),
      judgesMigrations: unused.isComplete,
    },
  });
  return { report, failures: contracts.flatMap(({ failures }) => failures), contracts };
}

/** Only a run that judged every case can tell that an entry is unused. `isComplete`: it did, with its other shards. */
function unusedMigrations(
  { options }: Plan,
  migrations: MigrationReport[],
  cases: CaseReport[],
  hasGaps: boolean,
): Partial<Pick<Report, 'findings' | 'unchecked'>> & { isComplete: boolean } {
  if (options.base === undefined || options.isRecording) return { isComplete: false };
  const isCutShort = cases.some(({ findings }) =>
    findings.some(({ rule, migration }) => migration === null && ruleOf(rule).isBlocking),
  );
  const isComplete = !options.cases?.length && !hasGaps && !isCutShort;
  if (isComplete && !options.shard) return { isComplete, findings: collapse(rate(migrationUnused(migrations))) };
  const reason = isComplete
    ? 'It is judged when `contract report` merges the shards.'
    : 'It needs a run in which every case is judged.';
  return { isComplete, unchecked: migrations.length > 0 ? [{ rule: 'migration-unused', reason }] : [] };
}

/** One warning for each contract, so that the shards of a run add up to the same ones. */
function withoutBaseline({ cases }: Evaluation): Problem[] {
  const fresh = cases.filter(({ value }) => value?.isNew && !value.error);
  return [...groupBy(fresh, ({ contract }) => contract).values()].map((own) => ({
    message: `There is no baseline for ${listed(own.map(({ id }) => id))} at the base, so only this change's own promises were checked. If a contract or a workload was renamed, say so with \`renamedFrom\`.`,
  }));
}
