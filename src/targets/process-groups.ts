import { readdirSync, readlinkSync } from 'node:fs';
import { groups } from './leftovers.js';

export function trackProcessGroup(leader: number | undefined): void {
  if (leader !== undefined) groups.add(leader);
}

export function killProcessGroup(leader: number | undefined): void {
  if (leader !== undefined && groups.delete(leader)) unlessGone(() => process.kill(-leader, 'SIGKILL'));
}

export function killProcessGroups(): void {
  for (const leader of groups) killProcessGroup(leader);
}

/** Ends the processes that left their group but still print to one of its pipes. Only Linux can name them. */
export function killWritersOf(pipes: readonly string[]): void {
  for (const pid of unlessGone(() => readdirSync('/proc'))?.filter(Number) ?? []) {
    const targets = [1, 2].map((descriptor) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)));
    if (pipes.some((pipe) => targets.includes(pipe))) unlessGone(() => process.kill(Number(pid), 'SIGKILL'));
  }
}

/** A process can end by itself at any moment. */
function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
