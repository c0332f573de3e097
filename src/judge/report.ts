import { problemOf } from '../model/problem.js';
import type { Finding, Report } from '../model/schemas/report.js';
import { verdictOf, worstVerdict } from '../model/verdict.js';
import { causesOf } from './causes.js';

export type ReportParts = Partial<Omit<Report, 'version' | 'verdict'>>;

/** A whole report, whose verdict is the worst of its parts, and whose findings name their causes. */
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
  const causes = new Map(
    causesOf({ cases, findings }).flatMap(({ id, occurrences }) => occurrences.map(({ finding }) => [finding, id])),
  );
  const withCauses = (some: Finding[]): Finding[] =>
    some.map((finding) => ({ ...finding, cause: causes.get(finding) }));
  return {
    version: 1,
    verdict,
    baseline,
    cli,
    errors,
    warnings,
    findings: withCauses(findings),
    cases: cases.map((result) => ({ ...result, findings: withCauses(result.findings) })),
    migrations,
    unchecked,
    shard,
    recorded,
  };
}

export function invalidReport(error: unknown): Report {
  return finishReport({ errors: [problemOf(error)] });
}
