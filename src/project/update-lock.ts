import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { InvalidInput } from '../model/problem.js';
import { SCRATCH, scratchFolder } from './scratch.js';

const PATIENCE_MS = 30_000;

const ownClaims = new Set<string>();

/** A file name by which other processes can tell whether this one still holds something. */
export function newClaim(): { claim: string; drop(): void } {
  const claim = `${process.pid}.${randomUUID()}`;
  ownClaims.add(claim);
  return { claim, drop: () => ownClaims.delete(claim) };
}

export function isHeld(claim: string): boolean {
  const pid = Number.parseInt(claim, 10);
  // In a container, each run may get the same id as the one that was killed.
  if (pid === process.pid) return ownClaims.has(claim);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Runs one update at a time. Each claims a file named for its process, so a killed one blocks nobody. */
export async function withUpdateLock<T>(root: string, action: () => Promise<T>): Promise<T> {
  const folder = scratchFolder(root, 'updates');
  const { claim: own, drop } = newClaim();
  const release = (claim = own): void => rmSync(join(folder, claim), { force: true });
  const forget = onExit(() => release());
  try {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50 + Math.random() * 100)) {
      writeFileSync(join(folder, own), '');
      const others = readdirSync(folder).filter((claim) => claim !== own);
      const rivals = others.filter(isHeld);
      if (rivals.length === 0) {
        for (const claim of others) release(claim);
        return await action();
      }
      release();
      if (Date.now() < deadline) continue;
      throw new InvalidInput('Another `contract update` is running. Wait for it; if none is, delete this file.', {
        file: `${SCRATCH}/updates/${rivals[0]}`,
      });
    }
  } finally {
    release();
    drop();
    forget();
  }
}
