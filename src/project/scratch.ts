import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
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

/** Also removes what is read-only. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    makeWritable(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) makeWritable(join(folder, entry.name));
  }
}
