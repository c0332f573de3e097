import type { Justification } from '../../model/schemas/migration.js';
import { canonicalJson } from '../../model/value.js';
import type { Failure } from '../../pipeline/conclude-contract.js';
import type { Plan } from '../../pipeline/plan.js';
import { appliedMigrations } from '../../project/golden.js';
import { MIGRATIONS, migrationFiles } from '../../project/migrations.js';
import { schemaComment } from '../../project/schema-comment.js';
import type { FileChanges } from '../../project/tree.js';
import { exactMigration } from '../migrate/migration.js';
import type { Answer } from './reviewer.js';
import { editYaml } from './yaml-edit.js';

/** The failures that were accepted for one reason, which become one migration. */
export interface Acceptance {
  file: string;
  answer: Answer;
  failures: Failure[];
  /** Those that are declared only with the edits: an edit brings them about, or they would leave an output unchecked. */
  consequences: Failure[];
  /** The entries that those edits make needless, as canonical JSON. */
  unused: string[];
}

const LONGEST_ID = 50;

/** A file named for the first words of the reason, and for no migration that there is or was. */
export function migrationFileFor(reason: string, { suite, baseline }: Plan, others: readonly Acceptance[]): string {
  const { tree } = suite.project;
  const words = reason
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z\d]+/g) ?? ['change'];
  const stem = `${words.join('-')}-`.slice(0, LONGEST_ID + 1).replace(/-[^-]*$/, '');
  const taken = [...migrationFiles(tree).map(({ name }) => name), ...appliedMigrations(tree)].map((id) =>
    id.toLowerCase(),
  );
  for (let number = 1; ; number++) {
    const id = number > 1 ? `${stem}-${number}` : stem;
    const file = `${MIGRATIONS}/${id}.yaml`;
    if (!taken.includes(id) && baseline.isPending(id) && !others.some((other) => other.file === file)) return file;
  }
}

/** The migration files, and the copy of the schema that editors need if the project has none. */
export function migrationTexts(acceptances: readonly Acceptance[], { suite }: Plan, withEdits: boolean): FileChanges {
  const files: FileChanges = new Map();
  const copies = {
    write: (_: string, file: string, content: string | Buffer) => void files.set(file, content.toString()),
  };
  for (const { file, answer, failures, consequences, unused } of acceptances) {
    const exact = exactMigration(withEdits ? [...failures, ...consequences] : failures, answer);
    if (!exact) continue;
    const isUsed = exact.migration.allow.map((entry) => !withEdits || !unused.includes(canonicalJson(entry)));
    const text = withoutUnused(exact.text, isUsed);
    if (text) files.set(file, schemaComment(suite.project, 'migration', file, copies) + text);
  }
  return files;
}

export function withJustification(text: string, justification: Justification): string {
  return editYaml(text, ['justification'], justification) ?? text;
}

/** A migration without its unused entries; null if it has no other. */
export function withoutUnused(text: string, isUsed: boolean[]): string | null {
  if (!isUsed.includes(true)) return null;
  return isUsed.reduceRight(
    (now, used, index) => (used ? now : (editYaml(now, ['allow', index], undefined) ?? now)),
    text,
  );
}
