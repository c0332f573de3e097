import { contractNameOf } from '../model/case-id.js';
import type { Finding, MigrationReport, Problem, Report } from '../model/schemas/report.js';
import { canonicalJson } from '../model/value.js';
import { allFindings, worstVerdict } from '../model/verdict.js';
import { migrationUnused } from '../rules/migration-unused.js';
import { ruleOf } from '../rules/shared/registry.js';
import { collapse } from './collapse.js';
import { rate } from './rate.js';
import { finishReport } from './report.js';

const MOST_MISSING = 10;

export interface ReportFile {
  file: string;
  report: Report;
}

/** The report that one run of all the parts would have given. `unreadable` tells of files that held no report. */
export function mergeReports(files: readonly ReportFile[], unreadable: readonly Problem[] = []): Report {
  const { parts, faults } = partsOfOneRun(files);
  const reports = parts.map(({ report }) => report);
  const errors = [...union(reports.map(({ errors }) => errors)), ...unreadable, ...faults, ...missingShards(reports)];
  const cases = byContract(
    reports.flatMap(({ cases }) => cases),
    ({ id }) => contractNameOf(id),
  );
  const migrations = mergeMigrations(reports.flatMap(({ migrations }) => migrations));
  const judgesMigrations = errors.length === 0 && reports.every(({ shard }) => shard?.judgesMigrations);
  const findings = [
    ...byContract(
      union(reports.map(({ findings }) => findings.map((finding) => ({ ...finding, cause: undefined })))),
      ({ contract }) => contract,
    ),
    ...(judgesMigrations ? collapse(rate(migrationUnused(migrations))) : []),
  ];
  const hasOtherCause =
    errors.length > 0 ||
    allFindings({ findings, cases }).some((finding) => finding.severity === 'fail' && !isLeftoverRecord(finding));
  const merged = finishReport({
    baseline: reports.find(({ baseline }) => baseline)?.baseline,
    cli: reports.find(({ cli }) => cli)?.cli,
    errors,
    warnings: union(reports.map(({ warnings }) => warnings)),
    findings: hasOtherCause ? findings.filter((finding) => !isLeftoverRecord(finding)) : findings,
    cases,
    migrations,
    unchecked: mergeUnchecked(reports, judgesMigrations),
    recorded: reports.length === 1 ? reports[0]?.recorded : undefined,
  });
  return { ...merged, verdict: worstVerdict([merged.verdict, ...reports.map(({ verdict }) => verdict)]) };
}

/** A stale marker or a retired contract's record, which one run reports only when nothing else fails. */
function isLeftoverRecord({ rule, contract }: Finding): boolean {
  return ruleOf(rule).isMendedByRecording === true && contract === undefined;
}

/** A run that stopped before it chose its cases has only errors, and cannot say which shard it was. */
function stoppedEarly({ baseline, cases, errors }: Report): boolean {
  return baseline === undefined && cases.length === 0 && errors.length > 0;
}

/** Leaves out the files that do not belong with those before them, and says why. */
function partsOfOneRun(files: readonly ReportFile[]): { parts: ReportFile[]; faults: Problem[] } {
  const parts: ReportFile[] = [];
  const faults: Problem[] = [];
  for (const part of files) {
    const message = parts.map((other) => conflict(part.report, other)).find(Boolean);
    if (message) faults.push({ file: part.file, message });
    else parts.push(part);
  }
  return { parts: parts.toSorted((a, b) => (a.report.shard?.index ?? 0) - (b.report.shard?.index ?? 0)), faults };
}

function conflict(report: Report, { file, report: other }: ReportFile): string | undefined {
  const { shard } = report;
  if (stoppedEarly(report) || stoppedEarly(other)) return undefined;
  const runOf = ({ shard, baseline, cli }: Report): string =>
    canonicalJson([cli, shard?.count, shard?.suite, baseline?.kind, baseline?.commit ?? baseline?.name]);
  if (runOf(report) !== runOf(other))
    return `This report is not of the same run as ${file}: the baseline, candidate, working tree, contracts, filters or number of shards differ. Pass the reports of one run.`;
  if (shard && shard.index === other.shard?.index)
    return `Shard ${shard.index}/${shard.count} is in ${file} too. Pass each shard once.`;
  const ids = new Set(other.cases.map(({ id }) => id));
  const repeated = report.cases.find(({ id }) => ids.has(id));
  return repeated && `The case ${repeated.id} is in ${file} too. Pass each case once.`;
}

function missingShards(reports: readonly Report[]): Problem[] {
  const count = reports.find(({ shard }) => shard)?.shard?.count ?? 0;
  const present = new Set(reports.flatMap(({ shard }) => shard?.index ?? []));
  const missing: string[] = [];
  // The count comes from a file, so only the first few are looked for.
  for (let index = 1; index <= count && missing.length <= MOST_MISSING; index++)
    if (!present.has(index)) missing.push(`${index}/${count}`);
  if (missing.length === 0) return [];
  const names = missing.slice(0, MOST_MISSING).join(', ') + (missing.length > MOST_MISSING ? ' and more' : '');
  const subject = missing.length === 1 ? `Shard ${names} is` : `Shards ${names} are`;
  return [{ message: `${subject} missing. Run every shard, and pass all their JSON reports.` }];
}

/** What several reports repeat is kept once; what one report repeats stays as it is. */
function union<T>(lists: readonly T[][]): T[] {
  const seen = new Set<string>();
  return lists.flatMap((list) => {
    const fresh = list.filter((entry) => !seen.has(canonicalJson(entry)));
    for (const entry of fresh) seen.add(canonicalJson(entry));
    return fresh;
  });
}

/** In the order of one run: by contract, and last what belongs to none. */
function byContract<T>(entries: readonly T[], nameOf: (entry: T) => string | undefined): T[] {
  const keyOf = (entry: T): string => `${nameOf(entry) ?? '~'}.yaml`;
  return entries.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

/** An entry is used if any part used it, and a trial holds if it held in every part. */
function mergeMigrations(migrations: readonly MigrationReport[]): MigrationReport[] {
  const merged = new Map<string, MigrationReport>();
  for (const migration of migrations) {
    const key = canonicalJson([migration.id, migration.entries.map(({ allow }) => allow)]);
    const earlier = merged.get(key);
    const entries = migration.entries.map((entry, index) => ({
      ...entry,
      used: entry.used || (earlier?.entries[index]?.used ?? false),
    }));
    merged.set(key, { ...migration, entries, trial: earlier && !earlier.trial ? undefined : migration.trial });
  }
  return [...merged.values()];
}

function mergeUnchecked(reports: readonly Report[], judgesMigrations: boolean): Report['unchecked'] {
  const isDeferred = ({ rule }: Report['unchecked'][number]): boolean => rule === 'migration-unused';
  const others = union(reports.map(({ unchecked }) => unchecked.filter((entry) => !isDeferred(entry))));
  // The part that could not judge migrations has the reason.
  const cause = reports.find(({ shard, unchecked }) => !shard?.judgesMigrations && unchecked.some(isDeferred));
  const deferred = judgesMigrations ? [] : ((cause ?? reports[0])?.unchecked.filter(isDeferred) ?? []);
  return [...byContract(others, ({ contract }) => contract), ...deferred];
}
