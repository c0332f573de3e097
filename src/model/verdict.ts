import type { Severity } from './rule.js';

/** From best to worst. */
export const VERDICTS = ['pass', 'review', 'fail', 'invalid'] as const;

export type Verdict = (typeof VERDICTS)[number];

export function worstVerdict(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? 'pass';
}

export function verdictOf(findings: readonly { severity: Severity }[]): Verdict {
  return worstVerdict(findings.map(({ severity }) => (severity === 'note' ? 'pass' : severity)));
}

/** Those about contracts and migrations, then those of the cases. */
export function allFindings<F>({ findings, cases }: { findings: F[]; cases: { findings: F[] }[] }): F[] {
  return [...findings, ...cases.flatMap((each) => each.findings)];
}

export function exitCodeOf(verdict: Verdict, failOn: 'fail' | 'review' = 'fail'): number {
  if (verdict === 'invalid') return 2;
  return verdict === 'fail' || verdict === failOn ? 1 : 0;
}
