import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { FileKind } from '../model/schemas/index.js';
import type { NewFiles } from './new-files.js';
import type { Project } from './project.js';

const COPIES = 'contracts/.schemas';

/**
 * The first line of `file`, which gives editors its schema by a path that is right in every clone:
 * to the project's own install of this package or, without one, to a copy that is committed.
 */
export function schemaComment(
  { root, repo }: Project,
  kind: FileKind,
  file: string,
  files: Pick<NewFiles, 'write'>,
): string {
  const name = `${kind}.schema.json`;
  const places = [root, repo].map((folder) => join(folder, 'node_modules/output-contract/schemas', name));
  const schema = places.find(existsSync) ?? join(root, COPIES, name);
  if (!existsSync(schema))
    files.write(root, `${COPIES}/${name}`, readFileSync(new URL(`../schemas/${name}`, import.meta.url)));
  return `# yaml-language-server: $schema=${relative(dirname(join(root, file)), schema)}\n`;
}
