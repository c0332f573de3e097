import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { onExit } from 'signal-exit';
import { InvalidInput } from '../model/problem.js';
import { removeFolder, removeFolderAside } from '../project/scratch.js';
import * as leftovers from './leftovers.js';
import { Pipes } from './pipes.js';
import { killProcessGroups } from './process-groups.js';

/** A target may print its path's length, or pad to it, so that length is the same on every machine. */
const ROOT_LENGTH = 72;
/** Programs put Unix sockets below TMPDIR, and a socket's whole path has 104 bytes at most. */
const TEMP_ROOT_LENGTH = 41;
const PREFIX = 'contract-';
const RANDOM_SUFFIX_LENGTH = 6;

/** What `{workload}`, `{home}` and `{tmp}` stand for in one run. */
export type RunFolders = { workload: string; home: string; tmp: string };

/** The temporary folders of one command. They are removed however the command ends. */
export class Workspace {
  readonly pipes: Pipes;
  /** Limits how many workload copies have a program running in them. */
  readonly turns = pLimit(Number.POSITIVE_INFINITY);
  private readonly roots: string[] = [];
  private readonly root: string;
  private tempRoot: string | undefined;
  private readonly tempFolders = new Map<string, string>();
  private readonly removals = new Set<Promise<void>>();
  private readonly forget: () => void;
  private count = 0;

  constructor() {
    if (process.platform === 'win32')
      throw new InvalidInput(
        'contract cannot run programs on Windows. Run it in WSL, the Windows Subsystem for Linux.',
      );
    this.root = this.makeRoot(tmpdir(), ROOT_LENGTH);
    this.pipes = new Pipes(this.root);
    this.forget = onExit(() => {
      killProcessGroups();
      this.removeRoots();
    });
  }

  newFolder(): string {
    const folder = join(this.root, String(++this.count).padStart(6, '0'));
    mkdirSync(folder);
    return folder;
  }

  /** Makes the folders of a run, which are discarded with `folder`. */
  runFolders(folder: string): RunFolders {
    this.tempRoot ??= this.makeTempRoot();
    const tmp = join(this.tempRoot, String(++this.count).padStart(6, '0'));
    this.tempFolders.set(folder, tmp);
    const folders = { workload: join(folder, 'work'), home: join(folder, 'home'), tmp };
    for (const path of Object.values(folders)) mkdirSync(path);
    return folders;
  }

  /** Removes a folder in the background. What cannot be removed now is left to `close`. */
  discard(folder: string): void {
    for (const path of [folder, this.tempFolders.get(folder)]) {
      if (!path) continue;
      const removal = removeFolderAside(path)
        .catch(() => {})
        .finally(() => this.removals.delete(removal));
      this.removals.add(removal);
    }
    this.tempFolders.delete(folder);
  }

  async close(): Promise<void> {
    await Promise.all(this.removals);
    this.removeRoots();
    this.forget();
  }

  private removeRoots(): void {
    for (const root of this.roots) {
      removeFolder(root);
      leftovers.folders.delete(root);
    }
  }

  private makeRoot(parent: string, length: number): string {
    const root = mkdtempSync(join(realpathSync(parent), PREFIX).padEnd(length - RANDOM_SUFFIX_LENGTH, '0'));
    this.roots.push(root);
    leftovers.folders.add(root);
    return root;
  }

  /** In /tmp if the usual place has too long a path, as it has on macOS. */
  private makeTempRoot(): string {
    const isShort = join(dirname(this.root), PREFIX).length + RANDOM_SUFFIX_LENGTH <= TEMP_ROOT_LENGTH;
    try {
      return this.makeRoot(isShort ? tmpdir() : '/tmp', TEMP_ROOT_LENGTH);
    } catch {
      return this.root;
    }
  }
}

export async function withWorkspace<T>(action: (workspace: Workspace) => Promise<T>): Promise<T> {
  const workspace = new Workspace();
  try {
    return await action(workspace);
  } finally {
    await workspace.close();
  }
}
