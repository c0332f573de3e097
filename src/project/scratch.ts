import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SCRATCH = '.contract';

/** The project's scratch folder, which ignores itself so that nobody has to edit .gitignore. */
export function scratchFolder(root: string, ...below: string[]): string {
  const folder = join(root, SCRATCH, ...below);
  mkdirSync(folder, { recursive: true });
  const ignore = join(root, SCRATCH, '.gitignore');
  if (!existsSync(ignore)) writeFileSync(ignore, '*\n');
  return folder;
}
