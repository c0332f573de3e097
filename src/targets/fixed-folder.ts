import { randomUUID } from 'node:crypto';
import { lstatSync, mkdtempSync, readdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { digestOf } from '../compare/digest.js';
import { InvalidInput } from '../model/problem.js';
import { removeFolder } from '../project/scratch.js';
import { unlessAbsent } from '../project/tree.js';
import { isHeld, newClaim } from '../project/update-lock.js';

const PATIENCE_MS = 30 * 60_000;

/**
 * Lends the one folder that every run on a workload of this name gets, to one run at a time. The folder is its own
 * lock: it appears, with its holder's claim in it, by one rename, and goes by another.
 */
export async function withFixedFolder<T>(workload: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = join(realpathSync(tmpdir()), `contract-fixed-${digestOf(workload).slice(-8)}`);
  const { claim, drop } = newClaim();
  const staged = mkdtempSync(`${folder}-`);
  let isHolder = false;
  const release = (): void => {
    if (isHolder) unlessAbsent(() => renameSync(folder, staged));
    isHolder = false;
    removeFolder(staged);
  };
  const forget = onExit(release);
  try {
    writeFileSync(join(staged, claim), '');
    await moveIn(staged, folder, claim);
    isHolder = true;
    return await use(folder);
  } finally {
    release();
    drop();
    forget();
  }
}

async function moveIn(staged: string, folder: string, claim: string): Promise<void> {
  for (let [rival, since] = ['', Date.now()]; ; await sleep(10 + Math.random() * 30)) {
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    if (stats && (!stats.isDirectory() || stats.uid !== process.getuid?.())) {
      const cause = stats.isDirectory() ? 'belongs to another user' : 'is not a folder';
      throw new InvalidInput(`\`fixedPath\` needs ${folder}, which ${cause}. Have it removed, or set TMPDIR.`);
    }
    try {
      return renameSync(staged, folder);
    } catch (error) {
      if (!['ENOTEMPTY', 'EEXIST'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
    const entries = unlessAbsent(() => readdirSync(folder)) ?? [];
    const holder = entries.find((entry) => /^\d+\.[\da-f-]{36}$/.test(entry));
    if (holder === undefined) {
      if (entries.length === 0) continue;
      throw new InvalidInput(`\`fixedPath\` needs ${folder}, which holds files that no run put there. Remove it.`);
    }
    if (holder !== rival) [rival, since] = [holder, Date.now()];
    if (!isHeld(holder)) clearAbandoned(folder, holder, claim);
    else if (Date.now() - since > PATIENCE_MS)
      throw new InvalidInput(`Another run has held ${folder} for half an hour. If none is running, remove it.`);
  }
}

/** Of the runs that find a killed one's claim, only one can rename it. */
function clearAbandoned(folder: string, holder: string, claim: string): void {
  const aside = `${folder}-${randomUUID()}`;
  unlessAbsent(() => {
    renameSync(join(folder, holder), join(folder, claim));
    renameSync(folder, aside);
    removeFolder(aside);
  });
}
