import { invalidReport } from '../../judge/report.js';
import type { BaselineOptions, RunOptions } from '../../model/options.js';
import { InvalidInput } from '../../model/problem.js';
import type { Justification } from '../../model/schemas/migration.js';
import type { Report } from '../../model/schemas/report.js';
import { conclude } from '../../pipeline/conclude.js';
import type { Failure } from '../../pipeline/conclude-contract.js';
import { evaluate } from '../../pipeline/evaluate.js';
import { withPlan } from '../../pipeline/plan.js';
import { loadSuite } from '../../pipeline/suite.js';
import { APPLIED, appliedMigrations } from '../../project/golden.js';
import { MIGRATIONS, migrationFiles } from '../../project/migrations.js';
import { NewFiles } from '../../project/new-files.js';
import { schemaComment } from '../../project/schema-comment.js';
import { checkName } from '../../project/tree.js';
import { checkReason, exactMigration } from './migration.js';

export interface MigrateOptions extends RunOptions, BaselineOptions, Justification {
  id: string;
  reason: string;
}

export interface MigrateResult {
  /** The check that the migration was written from. */
  report: Report;
  /** Absent if there was nothing to declare. */
  written?: { file: string; text: string; needsJustification: boolean };
  /** How many failures no migration can waive. */
  unwaivable: number;
  /** How many losses were left out, because they came with a new format. */
  undeclared?: number;
}

/** Writes a migration for today's failing findings. */
export async function migrate(options: MigrateOptions): Promise<MigrateResult> {
  try {
    const { id, reason } = options;
    checkName(id);
    checkReason(reason);
    const suite = await loadSuite(options);
    const { root, tree } = suite.project;
    const file = `${MIGRATIONS}/${id}.yaml`;
    const markers = [...appliedMigrations(tree)].map((name) => ({ name, file: `${APPLIED}/${name}` }));
    const taken = [...migrationFiles(tree), ...markers].find(({ name }) => name.toLowerCase() === id.toLowerCase());
    if (taken)
      throw new InvalidInput(`The id ${id} is taken, and a migration works once. Choose another id.`, {
        file: taken.file,
      });

    const { report, failures } = await withPlan(suite, { ...options, isRecording: true }, async (plan) =>
      conclude(plan, await evaluate(plan)),
    );
    const unwaivable = failures.filter(({ finding }) => !finding.entry).length;
    const declared = withoutLossesOfNewFormat(failures);
    const exact = report.verdict === 'invalid' ? undefined : exactMigration(declared, options);
    if (!exact) return { report, unwaivable };

    const { text, needsJustification } = exact;
    const files = new NewFiles();
    files.write(root, file, schemaComment(suite.project, 'migration', file, files) + text);
    return {
      report: { ...report, recorded: { written: [file], removed: [] } },
      written: { file, text, needsJustification },
      unwaivable,
      undeclared: failures.length - declared.length,
    };
  } catch (error) {
    return { report: invalidReport(error), unwaivable: 0 };
  }
}

/** The reason for a new format is no reason for a loss, so what the outputs lost with it takes a migration of its own. */
function withoutLossesOfNewFormat(failures: readonly Failure[]): Failure[] {
  const reformatted = failures.filter(({ finding }) => finding.entry?.key === 'format');
  const isLoss = ({ subject, finding }: Failure): boolean =>
    finding.entry !== undefined &&
    !finding.budget &&
    !finding.key &&
    reformatted.some((edit) => subject.startsWith(`${edit.subject}/`) && edit.finding.output === finding.output);
  return failures.filter((failure) => !isLoss(failure));
}
