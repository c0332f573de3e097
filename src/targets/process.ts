import { closeSync, openSync } from 'node:fs';
import { execa, type Options } from 'execa';
import { LIMITS } from '../model/limits.js';
import { InvalidInput } from '../model/problem.js';
import { formatNumber } from '../model/wording.js';
import { within } from './deadline.js';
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
}

export interface Outcome {
  stdout: Buffer;
  /** Its end only. */
  stderr: Buffer;
  exit: number | null;
  aborted?: string;
  durationMs: number;
  /** Whether it kept to its timeout is not known, because this process was busy when the time ran out. */
  isInDoubt: boolean;
}

/** How long stdout may stay open after the program has exited. */
const LINGER_MS = 1000;
/** More than is shown, so that a secret which is cut in two here is not in what is shown. */
const STDERR_KEPT = 16 * LIMITS.stderrBytes;

/** Runs a program in a process group of its own, and leaves nothing of that group running. */
export async function runProcess(call: Call, pipes: Pipes): Promise<Outcome> {
  const [out, err] = [await pipes.open(), await pipes.open()];
  const input = openSync(call.stdin ?? '/dev/null', 'r');
  const started = performance.now();
  const stdio = [input, out.writer, err.writer] as Options['stdio'];
  const [argv0, ...args] = call.argv;
  const child = execa(call.executable, args, {
    cwd: call.cwd,
    env: call.env,
    extendEnv: false,
    stdio,
    detached: true,
    reject: false,
  });
  for (const descriptor of [input, out.writer, err.writer]) closeSync(descriptor);
  trackProcessGroup(child.pid);

  let aborted: string | undefined;
  const abort = (reason: string): void => {
    if (aborted) return;
    aborted = reason;
    killProcessGroup(child.pid);
    killWritersOf([out.path, err.path]);
    out.reader.destroy();
  };
  const chunks: Buffer[] = [];
  let stderr = Buffer.alloc(0);
  let [stdoutBytes, stderrBytes] = [0, 0];
  out.reader.on('data', (chunk: Buffer) => {
    stdoutBytes += chunk.length;
    if (stdoutBytes <= call.maxOutput) chunks.push(chunk);
    else abort(`it printed more than \`maxOutput\`, ${formatNumber(call.maxOutput)} bytes`);
  });
  err.reader.on('data', (chunk: Buffer) => {
    stderrBytes += chunk.length;
    stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_KEPT);
    if (stderrBytes > LIMITS.outputBytes)
      abort(`it wrote more than ${formatNumber(LIMITS.outputBytes)} bytes to stderr`);
  });

  const { result, isInDoubt } = await within(call.timeout * 1000, child, () =>
    abort(`it timed out after ${call.timeout} s`),
  );
  const durationMs = Math.round(performance.now() - started);
  if (result.signal) abort(`it was killed by ${result.signal}`);
  await within(LINGER_MS, out.closed, () => abort('it exited, but left a process behind that holds stdout open'));
  killProcessGroup(child.pid);
  await within(LINGER_MS, err.closed, () => {
    killWritersOf([err.path]);
    err.reader.destroy();
  });

  if (result.exitCode === undefined && !aborted) {
    const cause =
      result.code === 'ENOENT'
        ? 'the interpreter on its #! line was not found'
        : (result.originalMessage ?? result.code);
    throw new InvalidInput(`${argv0} could not be started: ${cause}. Check that it runs on this machine.`);
  }
  return {
    stdout: aborted ? Buffer.alloc(0) : Buffer.concat(chunks),
    stderr,
    exit: aborted ? null : (result.exitCode ?? null),
    aborted,
    durationMs,
    isInDoubt: isInDoubt && !aborted,
  };
}
