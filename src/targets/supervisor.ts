// A process that runs out of heap is aborted on the spot. It can neither clean up nor choose its exit code, so where
// the heap is smaller than the limits need, the command runs in a child, and this process does both for it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { InvalidInput } from '../model/problem.js';
import { removeFolder } from '../project/scratch.js';
import { type Leftovers, watchLeftovers } from './leftovers.js';
import { killProcessGroups, trackProcessGroup } from './process-groups.js';

const MARK = 'CONTRACT_SUPERVISED';
/** On which the child says what it would leave behind. */
const DESCRIPTOR = 3;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const CRASH_DUMP = /\s*(<--- Last few GCs|FATAL ERROR|#\s+Fatal )/;

/** Starts a child with the same arguments. In that child, runs the command. */
export async function supervised(command: () => Promise<unknown>, heapBytes: number): Promise<unknown> {
  if (!process.env[MARK]) return runInChild(Math.round(heapBytes / 2 ** 20));
  delete process.env[MARK];
  watchLeftovers((leftovers) => writeSync(DESCRIPTOR, `${JSON.stringify(leftovers)}\n`));
  return command();
}

async function runInChild(megabytes: number): Promise<void> {
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [MARK]: '1' },
    stdio: ['inherit', 'inherit', 'pipe', 'pipe'],
  });
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  let dump = '';
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    if (dump || CRASH_DUMP.test(chunk)) dump += chunk;
    else process.stderr.write(chunk);
  });
  const [[code, signal], notes] = await Promise.all([once(child, 'close'), text(child.stdio[DESCRIPTOR] as Readable)]);
  for (const name of SIGNALS) process.off(name, forward);

  const { groups = [], folders = [] }: Partial<Leftovers> = JSON.parse(notes.trim().split('\n').at(-1) || '{}');
  groups.forEach(trackProcessGroup);
  killProcessGroups();
  folders.forEach(removeFolder);

  if (signal && /out of memory|OOM/.test(dump)) {
    throw new InvalidInput(
      `contract ran out of memory, with a heap of ${megabytes} MB. Raise it with NODE_OPTIONS=--max-old-space-size=2048, pass --jobs 1, or use a smaller workload.`,
    );
  }
  process.stderr.write(dump);
  process.exitCode = code ?? 2;
  if (signal) process.kill(process.pid, signal);
}
