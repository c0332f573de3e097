import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InvalidInput } from '../model/problem.js';
import { dropJournal, replayJournal, writeJournal } from './journal.js';
import { removeFolder, SCRATCH, scratchFolder } from './scratch.js';
import type { FileChanges, Tree } from './tree.js';

// golden/ is replaced as a whole: a complete copy is prepared aside, then two renames swap it in.
// The other files of the same change wait in a journal, which counts from the second rename on.
const NEXT = `${SCRATCH}/golden.next`;
const PREVIOUS = `${SCRATCH}/golden.previous`;

const isMidSwap = (root: string): boolean =>
  !existsSync(join(root, 'golden')) && existsSync(join(root, PREVIOUS)) && existsSync(join(root, NEXT));

/** Reads the old record if an update was killed between its two renames, and finishes one that was killed after them. */
export function withRecoveredRecord(tree: Tree): Tree {
  replayJournal(tree.root, () => !existsSync(join(tree.root, NEXT)));
  if (!isMidSwap(tree.root)) return tree;
  const moved = (path: string): string => (isMidSwap(tree.root) ? path.replace(/^golden(?=\/|$)/, PREVIOUS) : path);
  return { root: tree.root, read: (path) => tree.read(moved(path)), list: (folder) => tree.list(moved(folder)) };
}

/** Undoes what a killed update left. The caller holds the update lock. */
export function recoverRecord(root: string): void {
  replayJournal(root, () => !existsSync(join(root, NEXT)));
  dropJournal(root);
  if (isMidSwap(root)) renameSync(join(root, PREVIOUS), join(root, 'golden'));
  for (const leftover of [PREVIOUS, NEXT]) removeFolder(join(root, leftover));
}

/** Writes and removes files, all or nothing, and says which. The caller holds the update lock. */
export function swapRecord(root: string, changes: FileChanges): { written: string[]; removed: string[] } {
  for (const path of changes.keys()) checkWritable(root, path);
  const inRecord: FileChanges = new Map([...changes].filter(([path]) => path.startsWith('golden/')));
  const others: FileChanges = new Map([...changes].filter(([path]) => !inRecord.has(path)));
  try {
    if (inRecord.size > 0) swapGolden(root, inRecord, () => writeJournal(root, others));
    else writeJournal(root, others);
  } finally {
    recoverRecord(root);
  }
  const paths = [...changes.keys()];
  return {
    written: paths.filter((path) => changes.get(path) !== null).sort(),
    removed: paths.filter((path) => changes.get(path) === null),
  };
}

function swapGolden(root: string, changes: FileChanges, whenPrepared: () => void): void {
  const removed = [...changes].flatMap(([path, text]) => (text === null ? path : []));
  const golden = join(root, 'golden');
  const staged = (path: string): string => join(root, path.replace(/^golden/, NEXT));
  const exists = existsSync(golden);
  if (exists && lstatSync(golden).isSymbolicLink())
    throw new InvalidInput('It must be a folder, not a link. Move the files here.', { file: 'golden' });
  checkWritable(root, 'golden');
  scratchFolder(root);
  if (exists) cpSync(golden, join(root, NEXT), { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  for (const path of changes.keys()) rmSync(staged(path), { force: true });
  for (const [path, content] of changes) {
    if (content === null) continue;
    mkdirSync(dirname(staged(path)), { recursive: true });
    writeFileSync(staged(path), content);
  }
  for (const folder of new Set(removed.map((path) => dirname(staged(path))))) {
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }
  if (statSync(join(root, NEXT)).dev !== statSync(exists ? golden : root).dev)
    throw new InvalidInput(
      `It is on another file system than ${SCRATCH}/, so nothing was recorded. Keep both on one.`,
      { file: 'golden' },
    );
  whenPrepared();
  if (exists) moveAside(golden, join(root, PREVIOUS));
  renameSync(join(root, NEXT), golden);
}

function moveAside(folder: string, destination: string): void {
  try {
    renameSync(folder, destination);
  } catch (error) {
    // A container's overlay file system cannot rename a folder that came with its image.
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    cpSync(folder, destination, { recursive: true, verbatimSymlinks: true });
    removeFolder(folder);
  }
}

/** The swap could get around a read-only file or folder, but its owner meant it to stay. */
function checkWritable(root: string, path: string): void {
  for (const file of [path, dirname(path)].filter((place) => existsSync(join(root, place)))) {
    try {
      accessSync(join(root, file), constants.W_OK);
    } catch {
      throw new InvalidInput(
        'It is read-only, so nothing was recorded. Make it writable and run `contract update` again.',
        { file },
      );
    }
  }
}
