import { writeFileSync } from 'node:fs';
import { getInput, info, setOutput, summary } from '@actions/core';
import { readReport } from '../features/saved-reports.js';
import { invalidReport } from '../judge/report.js';
import { InvalidInput } from '../model/problem.js';
import type { Report } from '../model/schemas/report.js';
import { exitCodeOf } from '../model/verdict.js';
import { clip } from '../model/wording.js';
import { renderJson } from '../render/json.js';
import { COMMENT_BYTES } from '../render/markdown.js';
import { markdownCode, markdownText } from '../render/markdown-escape.js';
import { message } from '../render/page.js';
import { renderMarkdown } from '../render/report/render.js';
import { isUnchanged } from '../render/summary.js';
import { plain } from '../render/visible.js';
import { type Annotation, annotate, annotationsOf } from './annotations.js';
import { connect } from './api.js';
import { holdsJob, judgeApproval } from './approval.js';
import { upsertComment } from './comment.js';
import { type PullRequest, readEvent, serverUrl } from './event.js';
import { type ActionPlan, readPlan } from './plan.js';

/** GitHub takes 1 MiB. */
const SUMMARY_BYTES = 1_000_000;

/** Sets the outputs and the exit code, and tells the reviewer. The API can hold the job, but never lets it through. */
export async function publish(): Promise<void> {
  const plan = readPlan();
  const report = checkedReport(plan.reportFile);
  const pull = readEvent().pull_request;
  const api = connect(getInput('token'));
  const approval = await judgeApproval(api, pull, report, plan.requireApproval);
  const isHeld = holdsJob(approval);
  setOutput('verdict', report.verdict);
  setOutput('report', plan.reportFile);
  setOutput('approval', approval.status);
  process.exitCode = exitCodeOf(report.verdict, plan.failOn) || Number(isHeld);

  const notes = [approval.message, ...plan.notes].flatMap((note) => note ?? []);
  // The job that merges the shards speaks for them all.
  const isPart = plan.options.shard !== undefined;
  const noComment =
    pull && plan.comment && !isPart
      ? await upsertComment(api, pull, {
          labels: plan.labels,
          body: page(report, notes, footer(plan, pull), COMMENT_BYTES),
          isNews: hasNews(report),
        })
      : undefined;

  const own: Annotation[] = [];
  if (isHeld) own.push({ level: 'error', title: 'approval', message: approval.message ?? '' });
  if (noComment) own.push({ level: 'warning', title: 'comment', message: noComment });
  annotate([...own, ...(isPart ? [] : annotationsOf(report, plan.root))]);
  for (const note of notes) info(plain(note));
  await summary.addRaw(page(report, noComment ? [...notes, noComment] : notes, '', SUMMARY_BYTES)).write();
}

function checkedReport(file: string): Report {
  try {
    return readReport(file);
  } catch {
    const report = invalidReport(new InvalidInput('The check ended without a report. See the log of its step.'));
    writeFileSync(file, renderJson(report));
    return report;
  }
}

function hasNews({ verdict, cases, findings, migrations, warnings }: Report): boolean {
  return verdict !== 'pass' || !cases.every(isUnchanged) || findings.length + migrations.length + warnings.length > 0;
}

function page(report: Report, notes: string[], end: string, limit: number): string {
  const start = notes.map((note) => `> ${markdownText(message(note))}\n\n`).join('');
  return start + renderMarkdown(report, { limit: limit - Buffer.byteLength(start + end) }) + end;
}

function footer({ labels }: ActionPlan, pull: PullRequest): string {
  const { GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = process.env;
  const job = markdownCode(clip(labels.join(', '), 200));
  return `\n<sub>${job} at ${pull.head.sha.slice(0, 10)} · [run](${serverUrl()}/${repository}/actions/runs/${run})</sub>\n`;
}
