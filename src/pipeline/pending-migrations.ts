import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Baseline } from '../baselines/baseline.js';
import { rate } from '../judge/rate.js';
import type { WaiverUsage } from '../judge/waive.js';
import type { Rated } from '../model/draft.js';
import { LIMITS } from '../model/limits.js';
import type { Migration } from '../model/schemas/migration.js';
import type { MigrationReport, Problem, Report, Unchecked } from '../model/schemas/report.js';
import { listed } from '../model/wording.js';
import type { Project } from '../project/project.js';
import { SCRATCH } from '../project/scratch.js';
import { evidenceFiles, justificationMissing, trialRejected } from '../rules/justification-missing.js';
import type { CitedTrial } from './evidence/cited-trial.js';
import type { Suite } from './suite.js';

/** What a pending migration's `evidence` names. */
export interface Evidence {
  migration: Migration;
  files: EvidenceFile[];
  trials: CitedTrial[];
}

interface EvidenceFile {
  /** As the migration names it. */
  file: string;
  /** Absent if there is no such file. */
  path?: string;
}

export async function readEvidence(migration: Migration, suite: Suite, baseline: Baseline): Promise<Evidence> {
  const files = filesNamedBy(migration, suite.project);
  const isAgainstGolden = baseline.description.kind === 'golden';
  const trials: CitedTrial[] = [];
  for (const { file, path } of files) {
    const text = path && textIfJson(path);
    if (text === undefined) continue;
    const { citedTrial } = await import('./evidence/cited-trial.js');
    const trial = citedTrial({ file, text, migration, suite, isAgainstGolden });
    if (trial) trials.push(trial);
  }
  return { migration, files, trials };
}

function filesNamedBy({ justification, file: own }: Migration, { root, repo }: Project): EvidenceFile[] {
  const evidence = justification?.evidence?.trim() ?? '';
  const find = (file: string): EvidenceFile => ({
    file,
    path: [root, repo, resolve(root, dirname(own))].map((folder) => resolve(folder, file)).find(existsSync),
  });
  // The whole text may be one path with spaces in it.
  return evidence.length < 250 && find(evidence).path ? [find(evidence)] : evidenceFiles(evidence).map(find);
}

function textIfJson(path: string): string | undefined {
  const [stats, isNamedSo] = [statSync(path), path.endsWith('.json')];
  if (!stats.isFile() || (stats.size > LIMITS.outputBytes && !isNamedSo)) return undefined;
  const text = readFileSync(path, 'utf8').trimStart();
  return isNamedSo || text.startsWith('{') ? text : undefined;
}

function isRenderedTrial(path: string): boolean {
  const stats = statSync(path);
  return (
    stats.isFile() &&
    stats.size <= LIMITS.outputBytes &&
    /, protocol \W?sha256\S{1,8}[0-9a-f]{11}/.test(readFileSync(path, 'utf8'))
  );
}

/** What a report says of the pending migrations. `isElsewhere` tells the cases that another shard runs. */
export function concludeMigrations(
  pending: readonly Evidence[],
  project: Project,
  used: WaiverUsage['used'],
  isElsewhere: (caseId: string) => boolean,
): Pick<Report, 'migrations' | 'unchecked' | 'warnings'> & { unjustified: Rated[] } {
  const migrations = migrationReports(pending, used, isElsewhere);
  return {
    migrations,
    unjustified: unjustifiedMigrations(pending),
    unchecked: unverifiedTrials(migrations),
    warnings: uncommittedEvidence(pending, project),
  };
}

function migrationReports(
  pending: readonly Evidence[],
  used: WaiverUsage['used'],
  isElsewhere: (caseId: string) => boolean,
): MigrationReport[] {
  return pending.map(({ migration: { id, file, reason, cases, justification, allow, lines }, trials }) => ({
    id,
    file,
    reason,
    cases,
    justification,
    trial: trials.some((trial) => trial.fault()) ? undefined : trials[0]?.summary(isElsewhere),
    entries: allow.map((entry, index) => ({ allow: entry, line: lines[index] ?? 1, used: used.has(entry) })),
  }));
}

function unjustifiedMigrations(pending: readonly Evidence[]): Rated[] {
  return rate(
    pending.flatMap(({ migration, files, trials }) => {
      const missing = files.find(({ path }) => path === undefined);
      const rendered = trials.length === 0 ? files.find(({ path }) => path && isRenderedTrial(path)) : undefined;
      const fault = missing
        ? `its \`evidence\` names the file ${missing.file}, which does not exist`
        : rendered && `${rendered.file} shows a trial, which can be verified only from its JSON result; name that too`;
      const rejections = trials.flatMap((trial) => trial.fault() ?? []).map((cause) => trialRejected(migration, cause));
      return [...justificationMissing(migration, fault), ...rejections].slice(0, 1);
    }),
  );
}

function unverifiedTrials(migrations: readonly MigrationReport[]): Unchecked[] {
  return migrations.flatMap(({ id, trial }) =>
    trial?.unverified.length
      ? {
          rule: 'justification-missing',
          reason: `The trial that the migration ${id} names is about ${listed(trial.unverified)}, which this run did not judge.`,
        }
      : [],
  );
}

/** Such evidence passes here, and is missing in every other clone. */
function uncommittedEvidence(pending: readonly Evidence[], { root }: Project): Problem[] {
  return pending.flatMap(({ migration, files }) =>
    files
      .filter(({ path }) => path?.startsWith(join(root, SCRATCH, '/')))
      .map(({ file }) => ({
        message: `Git ignores ${file}, so no other clone has this evidence. Copy it out of ${SCRATCH}/, and name the copy.`,
        file: migration.file,
      })),
  );
}
