import { finishReport, invalidReport } from '../../judge/report.js';
import type { BaselineOptions, RunOptions } from '../../model/options.js';
import { InvalidInput } from '../../model/problem.js';
import type { Report } from '../../model/schemas/report.js';
import { type Conclusion, conclude } from '../../pipeline/conclude.js';
import { evaluate } from '../../pipeline/evaluate.js';
import { type Plan, planAgainst, withPlan } from '../../pipeline/plan.js';
import { loadSuite } from '../../pipeline/suite.js';
import { recordedNames } from '../../project/golden.js';
import { openProject } from '../../project/project.js';
import { recoverRecord, swapRecord } from '../../project/record-swap.js';
import type { FileChanges } from '../../project/tree.js';
import { withUpdateLock } from '../../project/update-lock.js';
import { suggest } from '../../project/validate.js';
import { RULES } from '../../rules/shared/registry.js';
import { recordConclusion, refusalOf } from '../update.js';
import { Interrupted, type Reviewer } from './reviewer.js';
import { sampleCases } from './samples.js';
import { Staging } from './staging.js';

export interface AcceptOptions extends RunOptions, BaselineOptions {
  /** The rules whose failures may be accepted; all by default. */
  only?: string[];
}

export interface AcceptResult {
  /** The check of the project as it is left, with every written file under `recorded`. */
  report: Report;
  /** The text of each migration that was written, by its file. */
  migrations?: Map<string, string>;
  /** The other edits, in words. */
  notes?: string[];
}

/** A new format shows losses, and a loss breaks a promise. Each takes one more run to see. */
const MOST_RUNS = 12;

/** Takes a change from failing to recorded, all or nothing. Of a change that still fails, it writes the migration alone. */
export async function accept(options: AcceptOptions, reviewer: Reviewer): Promise<AcceptResult> {
  try {
    const ids: string[] = RULES.map(({ id }) => id);
    const unknown = options.only?.find((rule) => !ids.includes(rule));
    if (unknown !== undefined) throw new InvalidInput(`--only ${unknown} names no rule. ${suggest(unknown, ids)}`);
    const { root } = openProject(options.cwd ?? process.cwd(), options.root);
    return await withUpdateLock(root, async () => {
      recoverRecord(root);
      return withPlan(await loadSuite(options), { ...options, isRecording: true }, (plan) =>
        settle(plan, options, reviewer),
      );
    });
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    return { report: invalidReport(error) };
  }
}

/** Checks the project as the staged files would leave it, until nothing fails or nothing more can be done. */
async function settle(start: Plan, options: AcceptOptions, reviewer: Reviewer): Promise<AcceptResult> {
  const staging = new Staging(start, reviewer, options.only);
  const run = async (files: FileChanges): Promise<[Plan, Conclusion]> => {
    // A contract is recorded with all its cases.
    const cases = options.cases?.length
      ? [...start.selection.removed, ...start.contracts.map(({ loaded }) => loaded.name), ...staging.touched]
      : [];
    const plan = await planAgainst(
      start.baseline,
      await loadSuite(options, files),
      { ...start.options, cases },
      start.workspace,
    );
    return [plan, await conclude(plan, await evaluate(plan))];
  };
  let [plan, conclusion] = await run(new Map());
  if (conclusion.report.verdict === 'invalid') return { report: conclusion.report };

  const changed = conclusion.report.cases.filter(({ change }) => change !== 'identical').map(({ id }) => id);
  const samples = await sampleCases(plan, changed);
  staging.begin(conclusion, samples);
  let isMoving = (await staging.mask(plan)) || (await staging.advance(plan, conclusion));
  for (let runs = 1; isMoving && runs < MOST_RUNS; runs++) {
    [plan, conclusion] = await run(staging.files());
    if (conclusion.report.verdict === 'invalid') return { report: conclusion.report };
    isMoving = await staging.advance(plan, conclusion);
  }

  const refusal = refusalOf(conclusion);
  if (!refusal && !isMoving) {
    const files = staging.files();
    const report = isRecorded(plan)
      ? recordConclusion(plan, conclusion, files)
      : written(conclusion.report, plan, files);
    return { report, migrations: staging.migrations(true), notes: staging.notes };
  }
  const files = staging.migrationFiles(false);
  const rest = files.size > 0 || staging.notes.length > 0 ? refusalOf((await run(files))[1]) : refusal;
  const report = rest ?? refusal ?? conclusion.report;
  if (report.verdict === 'invalid') return { report };
  return { report: written(report, plan, files), migrations: staging.migrations(false) };
}

/** What another program prints is not the project's output, and a project that runs its base may keep no record. */
function isRecorded({ baseline, options, suite }: Plan): boolean {
  const { kind } = baseline.description;
  return !options.cli && kind !== 'cli' && (kind !== 'live' || recordedNames(suite.project.tree).length > 0);
}

function written(report: Report, { suite }: Plan, files: FileChanges): Report {
  return finishReport({ ...report, recorded: swapRecord(suite.project.root, files) });
}
