import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SCRATCH, scratchFolder } from './scratch.js';
import { diskTree, type FileChanges } from './tree.js';

// Files in several folders cannot change at one stroke. Once the journal counts, whoever finds it finishes the work.
const JOURNAL = `${SCRATCH}/journal.json`;

type FileSwap = [path: string, old: string | null, text: string | null];

const textAt = (root: string, path: string): string | null => diskTree(root).read(path)?.toString() ?? null;

export function writeJournal(root: string, changes: FileChanges): void {
  if (changes.size === 0) return;
  const entries = [...changes].map(([path, text]): FileSwap => [path, textAt(root, path), text]);
  const draft = join(scratchFolder(root), 'journal.next');
  writeFileSync(draft, JSON.stringify(entries));
  renameSync(draft, join(root, JOURNAL));
}

/** Writes in place, which keeps links and modes. A file that someone has edited since stays as it is. */
export function replayJournal(root: string, counts: () => boolean): void {
  const journal = textAt(root, JOURNAL);
  if (journal === null || !counts()) return;
  for (const [path, old, text] of JSON.parse(journal) as FileSwap[]) {
    const now = textAt(root, path);
    const isHalfWritten = now !== null && text?.startsWith(now);
    if (now === text || (now !== old && !isHalfWritten)) continue;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (text === null) rmSync(join(root, path), { force: true });
    else writeFileSync(join(root, path), text);
  }
  dropJournal(root);
}

export function dropJournal(root: string): void {
  rmSync(join(root, JOURNAL), { force: true });
}
