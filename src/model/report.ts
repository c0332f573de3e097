import { problemOf } from './problem.js';
import type { Report } from './schemas/report.js';
import { verdictOf, worstVerdict } from './verdict.js';

export type ReportParts = Partial<Omit<Report, 'version' | 'verdict'>>;

/** A whole report, whose verdict is the worst of its parts. */
export function finishReport(parts: ReportParts): Report {
  const {
    baseline,
    cli,
    errors = [],
    warnings = [],
    findings = [],
    cases = [],
    migrations = [],
    unchecked = [],
    shard,
    recorded,
  } = parts;
  const verdict = worstVerdict([
    errors.length > 0 ? 'invalid' : 'pass',
    verdictOf(findings),
    ...cases.flatMap((caseReport) => [caseReport.verdict, verdictOf(caseReport.findings)]),
  ]);
  return {
    version: 1,
    verdict,
    baseline,
    cli,
    errors,
    warnings,
    findings,
    cases,
    migrations,
    unchecked,
    shard,
    recorded,
  };
}

export function invalidReport(error: unknown): Report {
  return finishReport({ errors: [problemOf(error)] });
}
