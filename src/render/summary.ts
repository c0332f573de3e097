import { contractNameOf } from '../model/case-id.js';
import { groupBy } from '../model/group.js';
import type { CaseReport, Problem, Report } from '../model/schemas/report.js';
import { allFindings, VERDICTS } from '../model/verdict.js';
import { counted, formatNumber } from '../model/wording.js';
import { isWaivable, ruleOf } from '../rules/shared/registry.js';

// The facts and phrases that every format shares.

/** A problem that several cases share is told once. */
export function groupProblems(problems: readonly Problem[]): { problem: Problem; cases: string[] }[] {
  const groups = groupBy(problems, ({ message, file, line }) => JSON.stringify([message, file, line]));
  return [...groups.values()].map((alike) => ({
    problem: alike[0] as Problem,
    cases: alike.flatMap((each) => each.case || []),
  }));
}

export function isUnchanged({ change, verdict, findings }: CaseReport): boolean {
  return change === 'identical' && verdict === 'pass' && findings.length === 0;
}

export function worstFirst(cases: readonly CaseReport[]): CaseReport[] {
  const rank = (result: CaseReport): number => (isUnchanged(result) ? -1 : VERDICTS.indexOf(result.verdict));
  return cases.toSorted((a, b) => rank(b) - rank(a));
}

export function signed(number: number): string {
  return `${number > 0 ? '+' : ''}${formatNumber(number)}`;
}

/** Such as `-224 (-18.6%)`. */
export function tokenDelta({ base, candidate, change }: CaseReport): string {
  if (!base || !candidate) return candidate ? 'new' : '';
  if (change === 'identical') return 'none';
  const delta = candidate.tokens - base.tokens;
  return base.tokens === 0 || delta === 0
    ? signed(delta)
    : `${signed(delta)} (${signed((100 * delta) / base.tokens)}%)`;
}

/** How much of the change is whitespace, and how much content. */
export function deltaCause({ change, tokenChange, base, candidate }: CaseReport): string {
  if (change === 'identical' && base?.tokens !== candidate?.tokens) return 'volatile values only';
  if (!tokenChange) return '';
  if (change === 'presentation') return 'presentation only';
  return tokenChange.whitespace === 0
    ? 'content'
    : `whitespace ${signed(tokenChange.whitespace)}, content ${signed(tokenChange.content)}`;
}

export function sourceOf({ file, line }: Pick<Problem, 'file' | 'line'>): string {
  return file ? `${file}${line ? `:${line}` : ''}` : '';
}

export function baselineName({ baseline }: Pick<Report, 'baseline'>): string {
  if (!baseline) return '';
  const short = baseline.commit?.slice(0, 10);
  const name = baseline.name === baseline.commit ? short : `${baseline.name}${short ? ` (merge base ${short})` : ''}`;
  return `${name}${baseline.kind === 'live' ? ', run live' : ''}`;
}

/** Such as `6 cases: 2 fail, 4 pass`. */
export function tally({ cases, findings }: Report): string {
  const counts = VERDICTS.toReversed()
    .map((verdict) => [cases.filter((result) => result.verdict === verdict).length, verdict] as const)
    .filter(([count]) => count > 0);
  const general = findings.filter(({ severity }) => severity === 'fail').length;
  const ofCases =
    counts.length > 0
      ? `${counted(cases.length, 'case')}: ${counts.map(([count, verdict]) => `${formatNumber(count)} ${verdict}`).join(', ')}`
      : 'no case was run';
  return general > 0 ? `${ofCases}; ${counted(general, 'failure')} outside the cases` : ofCases;
}

/** The command that accepts the failures, if it can accept some. */
export function acceptCommand(report: Report): string | undefined {
  const { baseline } = report;
  const isDeclarable = allFindings(report).some(({ rule, severity }) => {
    const { isBlocking, isMendedByRecording, isMendedByEditing } = ruleOf(rule);
    return severity === 'fail' && (isMendedByRecording || isMendedByEditing || (isWaivable(rule) && !isBlocking));
  });
  if (!isDeclarable || report.verdict !== 'fail' || !baseline || baseline.kind === 'file') return undefined;
  const flags = {
    git: ` --base ${baseline.name}`,
    live: ` --base ${baseline.name} --live`,
    cli: ` --base-cli "${baseline.name}"`,
    golden: '',
    none: '',
  };
  // Another program stands in for the contracts that were checked, and perhaps for no others.
  const contracts =
    baseline.kind === 'cli' || report.cli ? new Set(report.cases.map(({ id }) => contractNameOf(id))) : [];
  const cli = report.cli ? ` --cli "${report.cli}"` : '';
  return `${['contract accept', ...contracts].join(' ')}${flags[baseline.kind]}${cli}`;
}
