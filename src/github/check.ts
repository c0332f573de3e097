import { writeFileSync } from 'node:fs';
import { check } from '../features/check.js';
import { mergeSavedReports } from '../features/saved-reports.js';
import { finishReport } from '../judge/report.js';
import type { Report } from '../model/schemas/report.js';
import { renderJson } from '../render/json.js';
import { renderText } from '../render/report/render.js';
import { type ActionPlan, readPlan } from './plan.js';

/** Writes the report. The verdict becomes an exit code only once it is published. */
export async function runPlan(): Promise<void> {
  const plan = readPlan();
  const report = await reportOf(plan);
  writeFileSync(plan.reportFile, renderJson(report));
  process.stdout.write(renderText(report, { color: true }));
}

async function reportOf({ errors, reports, options }: ActionPlan): Promise<Report> {
  if (errors.length > 0) return finishReport({ errors });
  return reports.length > 0 ? mergeSavedReports(reports) : check({ ...options, display: true });
}
