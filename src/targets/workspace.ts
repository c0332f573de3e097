import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { removeFolder } from '../project/scratch.js';
import { Pipes } from './pipes.js';
import { killProcessGroups } from './process-groups.js';

/** A target may print its path's length, or pad to it, so that length is the same on every machine. */
const FOLDER_PATH_LENGTH = 72;
const RANDOM_SUFFIX_LENGTH = 6;
const MOST_PENDING_REMOVALS = 8;

/** The temporary folder of one command. It is removed however the command ends. */
export class Workspace {
  readonly pipes: Pipes;
  private readonly folder: string;
  private readonly forget: () => void;
  private readonly removals: Promise<void>[] = [];
  private count = 0;

  constructor() {
    const prefix = join(realpathSync(tmpdir()), 'contract-');
    this.folder = mkdtempSync(prefix.padEnd(FOLDER_PATH_LENGTH - RANDOM_SUFFIX_LENGTH, '0'));
    this.pipes = new Pipes(this.folder);
    this.forget = onExit(() => {
      killProcessGroups();
      removeFolder(this.folder);
    });
  }

  newFolder(): string {
    const folder = join(this.folder, String(++this.count).padStart(6, '0'));
    mkdirSync(folder);
    return folder;
  }

  /** Removes a folder while the next cases run. What cannot be removed so is left to `close`. */
  async discard(folder: string): Promise<void> {
    this.removals.push(rm(folder, { recursive: true }).catch(() => {}));
    if (this.removals.length > MOST_PENDING_REMOVALS) await this.removals.shift();
  }

  async close(): Promise<void> {
    await Promise.all(this.removals);
    removeFolder(this.folder);
    this.forget();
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
