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
import { removeFolder, SCRATCH, scratchFolder } from './scratch.js';
import type { Tree } from './tree.js';

// golden/ is replaced as a whole: a complete copy is prepared aside, then two renames swap it in.
const NEXT = `${SCRATCH}/golden.next`;
const PREVIOUS = `${SCRATCH}/golden.previous`;

const isMidSwap = (root: string): boolean =>
  !existsSync(join(root, 'golden')) && existsSync(join(root, PREVIOUS)) && existsSync(join(root, NEXT));

/** Reads the old record if an update was killed between its two renames. */
export function withRecoveredRecord(tree: Tree): Tree {
  if (!isMidSwap(tree.root)) return tree;
  const moved = (path: string): string => (isMidSwap(tree.root) ? path.replace(/^golden(?=\/|$)/, PREVIOUS) : path);
  return { root: tree.root, read: (path) => tree.read(moved(path)), list: (folder) => tree.list(moved(folder)) };
}

/** Undoes what a killed update left. The caller holds the update lock. */
export function recoverRecord(root: string): void {
  if (isMidSwap(root)) renameSync(join(root, PREVIOUS), join(root, 'golden'));
  for (const leftover of [PREVIOUS, NEXT]) removeFolder(join(root, leftover));
}

/** Writes and removes files under golden/, all or nothing. The caller holds the update lock. */
export function swapRecord(root: string, written: ReadonlyMap<string, string>, removed: readonly string[]): void {
  const golden = join(root, 'golden');
  const staged = (path: string): string => join(root, path.replace(/^golden/, NEXT));
  const exists = existsSync(golden);
  if (exists && lstatSync(golden).isSymbolicLink())
    throw new InvalidInput('It must be a folder, not a link. Move the files here.', { file: 'golden' });
  for (const path of ['golden', ...written.keys(), ...removed]) checkWritable(root, path);
  scratchFolder(root);
  try {
    if (exists) cpSync(golden, join(root, NEXT), { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    for (const path of [...removed, ...written.keys()]) rmSync(staged(path), { force: true });
    for (const [path, content] of written) {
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
    if (exists) moveAside(golden, join(root, PREVIOUS));
    renameSync(join(root, NEXT), golden);
  } finally {
    recoverRecord(root);
  }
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
