import type { Draft } from '../model/draft.js';
import type { MigrationReport } from '../model/schemas/report.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'migration-unused'> = {
  id: 'migration-unused',
  severity: 'fail',
  waivedBy: 'never',
  isFixed: true,
  isMendedByEditing: true,
};

/** Reads reports rather than migrations, so that merged shards can be judged too. */
export function migrationUnused(migrations: readonly MigrationReport[]): Draft[] {
  return migrations.flatMap(({ id, file, entries }) =>
    entries
      .filter(({ used }) => !used)
      .map(({ allow, line }) => ({
        rule: 'migration-unused',
        message: `An entry of the migration ${id} waives nothing.`,
        next: 'Remove the entry, or correct it and `cases`. A migration belongs in the change that needs it.',
        after: JSON.stringify(allow),
        file,
        line,
      })),
  );
}
