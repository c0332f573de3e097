import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { LIMITS } from '../model/limits.js';
import { InvalidInput } from '../model/problem.js';
import { formatNumber } from '../model/wording.js';
import { within } from './deadline.js';
import { makeRoomFor } from './heap.js';
import type { Pipes } from './pipes.js';
import { killProcessGroup, killWritersOf, trackProcessGroup } from './process-groups.js';

export interface Call {
  executable: string;
  argv: readonly string[];
  cwd: string;
  env: Record<string, string>;
  /** A file. Stdin is empty without one. */
  stdin?: string;
  /** In seconds. */
  timeout: number;
  maxOutput: number;
  /** No contract sets `maxOutput`, so a message does not name that key. */
  isMaxOutputFixed?: boolean;
  dialogue?: Dialogue;
}

/** Talks to a program while it runs, in place of a file on stdin and a buffer for stdout. */
export interface Dialogue {
  onStart(running: Running): void;
  onStdout(chunk: Buffer): void;
}

export interface Running {
  stdin: Writable;
  /** What it has written to stderr since the last call. */
  takeStderr(): Buffer;
  terminate(): void;
  abort(reason: string): void;
}

export interface Outcome {
  stdout: Buffer;
  stderr: Buffer;
  exit: number | null;
  aborted?: string;
  durationMs: number;
  /** Whether it kept to its timeout is not known, because this process was busy when the time ran out. */
  isInDoubt: boolean;
}

/** How long stdout may stay open after the program has exited. */
const LINGER_MS = 1000;

export function printedTooMuch({ maxOutput, isMaxOutputFixed }: Pick<Call, 'maxOutput' | 'isMaxOutputFixed'>): string {
  return `it printed more than ${isMaxOutputFixed ? '' : '`maxOutput`, '}${formatNumber(maxOutput)} bytes`;
}

/** Runs a program in a process group of its own, and leaves nothing of that group running. */
export async function runProcess(call: Call, pipes: Pipes): Promise<Outcome> {
  const chunks: Buffer[] = [];
  const stderr: Buffer[] = [];
  let [stdoutBytes, stderrBytes] = [0, 0];
  const out = await pipes.open((chunk) => {
    if (call.dialogue) return call.dialogue.onStdout(chunk);
    stdoutBytes += chunk.length;
    if (stdoutBytes <= call.maxOutput) chunks.push(chunk);
    else abort(printedTooMuch(call));
  });
  const err = await pipes.open((chunk) => {
    stderrBytes += chunk.length;
    if (stderrBytes <= LIMITS.outputBytes) stderr.push(chunk);
    else abort(`it wrote more than ${formatNumber(LIMITS.outputBytes)} bytes to stderr`);
  });

  let pid: number | undefined;
  let aborted: string | undefined;
  const abort = (reason: string): void => {
    if (aborted) return;
    aborted = reason;
    killProcessGroup(pid);
    killWritersOf([out.path, err.path]);
    out.close();
  };

  const started = performance.now();
  const wait = async (): Promise<unknown[]> => {
    const child = spawnInGroup(call, out.writer, err.writer);
    pid = child.pid;
    const takeStderr = (): Buffer => {
      err.drain();
      return Buffer.concat(stderr.splice(0));
    };
    // A program may stop reading at any time; how it ended says more than the broken pipe.
    const stdin = child.stdin?.on('error', () => {});
    if (stdin && pid) call.dialogue?.onStart({ stdin, takeStderr, terminate: () => child.kill(), abort });
    return once(child, 'exit');
  };
  const notStarted = (error: NodeJS.ErrnoException): never => {
    for (const pipe of [out, err]) pipe.close();
    const cause = error.code === 'ENOENT' ? 'the interpreter on its #! line was not found' : error.message;
    throw new InvalidInput(`${call.argv[0]} could not be started: ${cause}. Check that it runs on this machine.`);
  };
  const { result, isInDoubt } = await within(
    call.timeout * 1000,
    () => wait().catch(notStarted),
    () => abort(`it timed out after ${call.timeout} s`),
  );
  const [exit, signal] = result as [number | null, string | null];
  const durationMs = Math.round(performance.now() - started);
  if (signal) abort(`it was killed by ${signal}`);
  if (!(await out.ends(LINGER_MS))) abort('it exited, but left a process behind that holds stdout open');
  killProcessGroup(pid);
  if (!(await err.ends(LINGER_MS))) killWritersOf([err.path]);
  err.close();
  makeRoomFor(stdoutBytes);

  return {
    stdout: aborted ? Buffer.alloc(0) : Buffer.concat(chunks.splice(0)),
    stderr: Buffer.concat(stderr),
    exit: aborted ? null : exit,
    aborted,
    durationMs,
    isInDoubt: isInDoubt && !aborted,
  };
}

/** Hands the two descriptors over to the child. */
function spawnInGroup(
  { executable, argv, cwd, env, stdin, dialogue }: Call,
  stdout: number,
  stderr: number,
): ChildProcess {
  const stdio = [stdout, stderr];
  try {
    if (!dialogue) stdio.unshift(openSync(stdin ?? '/dev/null', 'r'));
    const options = { cwd, env, stdio: dialogue ? ['pipe' as const, ...stdio] : stdio, detached: true };
    const child = spawn(executable, argv.slice(1), options);
    trackProcessGroup(child.pid);
    return child;
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}
