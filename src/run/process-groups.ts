// Each target leads a process group of its own, which a terminal's Ctrl-C does not reach.
const groups = new Set<number>();

export function trackProcessGroup(leader: number | undefined): void {
  if (leader !== undefined) groups.add(leader);
}

export function killProcessGroup(leader: number | undefined): void {
  if (leader === undefined || !groups.delete(leader)) return;
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has ended by itself.
  }
}

export function killProcessGroups(): void {
  for (const leader of groups) killProcessGroup(leader);
}
