import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { collapse } from '../judge/collapse.js';
import { rate } from '../judge/rate.js';
import type { WaiverUsage } from '../judge/waive.js';
import type { Draft } from '../model/draft.js';
import { LIMITS } from '../model/limits.js';
import type { Migration } from '../model/schemas/migration.js';
import type { MigrationReport, Problem, Report, Unchecked } from '../model/schemas/report.js';
import { listed } from '../model/wording.js';
import type { Project } from '../project/project.js';
import { SCRATCH } from '../project/scratch.js';
import { evidenceFiles, justificationMissing, trialRejected } from '../rules/justification-missing.js';
import type { CitedTrial, TriedResults } from './evidence/cited-trial.js';
import type { Plan } from './plan.js';

/** What a pending migration's `evidence` names. */
export interface CitedEvidence {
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

export async function readEvidence(migration: Migration, { suite, baseline }: Plan): Promise<CitedEvidence> {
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

/** What a report says of the pending migrations. */
export function concludeMigrations(
  { suite, selection, options }: Plan,
  { evidence, cases: results }: { evidence: CitedEvidence[]; cases: TriedResults },
  used: WaiverUsage['used'],
): Pick<Report, 'migrations' | 'findings' | 'unchecked' | 'warnings'> {
  const isElsewhere = (id: string): boolean => !selection.leavesOut([id]) && !results.some((each) => each.id === id);
  const concluded = evidence.map((cited) => {
    const { id, file, reason, cases, justification, allow, lines } = cited.migration;
    const trials = cited.trials.map((trial) => trial.verify(results, isElsewhere));
    const faults = trials.flatMap(({ fault }) => fault ?? []);
    const trial = faults.length > 0 ? undefined : trials[0]?.summary;
    const entries = allow.map((entry, index) => ({ allow: entry, line: lines[index] ?? 1, used: used.has(entry) }));
    return { report: { id, file, reason, cases, justification, trial, entries }, drafts: unjustified(cited, faults) };
  });
  const migrations = concluded.map(({ report }) => report);
  return {
    migrations,
    findings: options.reset ? [] : collapse(rate(concluded.flatMap(({ drafts }) => drafts))),
    unchecked: unverifiedTrials(migrations),
    warnings: uncommittedEvidence(evidence, suite.project),
  };
}

function unjustified({ migration, files, trials }: CitedEvidence, trialFaults: string[]): Draft[] {
  const missing = files.find(({ path }) => path === undefined);
  const rendered = trials.length === 0 ? files.find(({ path }) => path && isRenderedTrial(path)) : undefined;
  const fault = missing
    ? `its \`evidence\` names the file ${missing.file}, which does not exist`
    : rendered && `${rendered.file} shows a trial, which can be verified only from its JSON result; name that too`;
  const rejections = trialFaults.map((cause) => trialRejected(migration, cause));
  return [...justificationMissing(migration, fault), ...rejections].slice(0, 1);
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
function uncommittedEvidence(pending: readonly CitedEvidence[], { root }: Project): Problem[] {
  return pending.flatMap(({ migration, files }) =>
    files
      .filter(({ path }) => path?.startsWith(join(root, SCRATCH, '/')))
      .map(({ file }) => ({
        message: `Git ignores ${file}, so no other clone has this evidence. Copy it out of ${SCRATCH}/, and name the copy.`,
        file: migration.file,
      })),
  );
}
