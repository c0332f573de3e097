import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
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

/** Only `rmdir` waits for the disk, so only it is worth a trip to another thread. */
export async function removeFolderAside(folder: string): Promise<void> {
  try {
    // A target may have put a link in the folder's place.
    if (!lstatSync(folder).isDirectory()) return unlinkSync(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) await removeFolderAside(join(folder, entry.name));
      else unlinkSync(join(folder, entry.name));
    }
    await rmdir(folder);
  } catch {
    removeFolder(folder);
  }
}

function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) makeWritable(join(folder, entry.name));
  }
}
