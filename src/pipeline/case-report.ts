import type { MeasuredCase } from '../analysis/review.js';
import { viewOf } from '../compare/view.js';
import { collapse, gravestFirst, type PromiseLines } from '../judge/collapse.js';
import { type ChangeDescription, describeChange } from '../judge/describe-change.js';
import { type CaseInput, type Judgement, judge } from '../judge/judge.js';
import { mergeFindings } from '../judge/rate.js';
import type { WaiverUsage } from '../judge/waive.js';
import type { JudgedOutputs } from '../judge/waivers/outputs.js';
import type { Rated } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { outputPromise } from '../model/outputs.js';
import type { CaseReport, Problem } from '../model/schemas/report.js';
import { verdictOf } from '../model/verdict.js';
import { maskedDigests } from '../rules/shared/masked-digests.js';
import { outputCases } from './output-cases.js';
import { displayFor, withReviews } from './reviews.js';

/** Judges a case, whether it was run or read from saved files, and says what a report shows of it. */
export async function reportCase(
  measured: MeasuredCase,
  { lines, display }: { lines?: PromiseLines; display?: boolean },
): Promise<
  Judgement & {
    report: CaseReport;
    warnings: Problem[];
    outputsOf(name?: string): JudgedOutputs;
    comparisonOf(name?: string): Judgement['comparison'];
  }
> {
  const { id, input } = measured;
  const main = await judgeOutput(measured);
  const others = [];
  for (const each of outputCases(input)) others.push(await judgeOutput({ ...measured, input: each }));
  const all = [main, ...others];
  // Two entries of `files` may guard one file.
  const findings = others.length > 0 ? distinct(all.flatMap((each) => each.findings)) : main.findings;
  const judgementOf = (name?: string) => all.find((each) => each.name === name) ?? main;
  const comparisonOf = (name?: string) => judgementOf(name).comparison;
  const report: CaseReport = {
    id,
    verdict: verdictOf(findings),
    ...others.reduce((sum, { change, name }) => withChangeOf(name, change, sum), main.change),
    receipt: {},
    findings: [...groupBy(findings, ({ output }) => output ?? '')]
      .flatMap(([output, own]) => collapse(own, lines, comparisonOf(output)))
      .sort(gravestFirst),
  };
  const shown = display ? { display: await displayFor(measured, main, report) } : {};
  const outputsOf = (name?: string) => judgementOf(name).outputs;
  return {
    ...main,
    findings,
    outputsOf,
    comparisonOf,
    warnings: [input, ...outputCases(input)].flatMap((each) => unguarded(each, lines)),
    usage: mergeUsage(all.map(({ usage }) => usage)),
    report: { ...report, ...shown },
  };
}

async function judgeOutput(measured: MeasuredCase): Promise<Judgement & { change: ChangeDescription; name?: string }> {
  const { input } = measured;
  const judgement = await judge(input);
  return {
    ...judgement,
    name: input.output?.name,
    findings: await withReviews(judgement.findings, [measured]),
    change: describeChange(input.contract, input.base, input.candidate, judgement.comparison),
  };
}

function unguarded({ contract, candidate, output }: CaseInput, lines?: PromiseLines): Problem[] {
  const view = contract.digests.length > 0 ? viewOf(candidate, contract) : undefined;
  return (view ? maskedDigests(contract, view) : []).map(({ promise, message }) => ({
    message,
    ...lines?.get(output ? outputPromise(output.key, promise) : promise),
  }));
}

function distinct(findings: Rated[]): Rated[] {
  const outputs = [...new Set(findings.map(({ output }) => output))];
  return outputs.flatMap((name) => mergeFindings(findings.filter(({ output }) => output === name)));
}

/** A case has changed if any of its outputs has. Its sizes are those of stdout. */
function withChangeOf(output: string | undefined, other: ChangeDescription, sum: ChangeDescription): ChangeDescription {
  if (sum.change === 'new' || other.change === 'identical') return sum;
  const entries = (other.changeset ?? []).map((entry) => ({ ...entry, output }));
  const omitted = (sum.changesetOmitted ?? 0) + (other.changesetOmitted ?? 0);
  return {
    ...sum,
    change: other.change === 'presentation' && sum.change !== 'content' ? 'presentation' : 'content',
    changeset: [...(sum.changeset ?? []), ...entries],
    ...(omitted > 0 && { changesetOmitted: omitted }),
  };
}

function mergeUsage(all: WaiverUsage[]): WaiverUsage {
  return {
    used: new Set(all.flatMap(({ used }) => [...used])),
    retired: new Map(all.flatMap(({ retired }) => [...retired])),
  };
}

export function invalidCase(id: string): CaseReport {
  return { id, verdict: 'invalid', change: 'new', base: null, candidate: null, receipt: {}, findings: [] };
}
