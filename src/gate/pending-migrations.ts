import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { rate } from '../judge/rate.js';
import type { Ledger } from '../judge/waive.js';
import type { Rated } from '../model/draft.js';
import type { Migration } from '../model/schemas/migration.js';
import type { MigrationReport } from '../model/schemas/report.js';
import type { Project } from '../project/project.js';
import { evidenceFiles, justificationMissing } from '../rules/migration.js';

export function migrationReports(pending: readonly Migration[], { used }: Ledger): MigrationReport[] {
  return pending.map(({ id, file, reason, cases, justification, allow, lines }) => ({
    id,
    file,
    reason,
    cases,
    justification,
    entries: allow.map((entry, index) => ({ allow: entry, line: lines[index] ?? 1, used: used.has(entry) })),
  }));
}

export function unjustifiedMigrations(pending: readonly Migration[], project: Project): Rated[] {
  return rate(pending.flatMap((migration) => justificationMissing(migration, evidenceFault(migration, project))));
}

function evidenceFault({ justification, file }: Migration, { root, repo }: Project): string | undefined {
  const evidence = justification?.evidence?.trim() ?? '';
  const exists = (path: string): boolean =>
    [root, repo, resolve(root, dirname(file))].some((folder) => existsSync(resolve(folder, path)));
  // The whole text may be one path with spaces in it.
  const missing =
    evidence.length < 250 && exists(evidence) ? undefined : evidenceFiles(evidence).find((path) => !exists(path));
  return missing && `its \`evidence\` names the file ${missing}, which does not exist`;
}
