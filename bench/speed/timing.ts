import { spawnSync } from 'node:child_process';

export interface Command {
  argv: string[];
  cwd: string;
  input?: string;
  /** The exit code that shows it did its work; 0 by default. */
  exit?: number;
}

/** Nothing of the caller's settings, such as NODE_OPTIONS, slows one side. */
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME };

/** Runs a command and returns its stderr. One that ends otherwise than expected measured nothing. */
export function run({ argv: [program = '', ...args], cwd, input, exit = 0 }: Command): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, input, env: ENV, encoding: 'utf8' });
  if (status !== exit) throw new Error(`${args.join(' ')} exited with ${status}, not ${exit}:\n${stdout}${stderr}`);
  return stderr;
}

export function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** The median wall time of each of two pieces of work. They take turns, so that a busy moment slows both. */
export function sideBySide(rounds: number, ours: () => unknown, theirs: () => unknown): [number, number] {
  const times = Array.from({ length: rounds }, () => [secondsOf(ours), secondsOf(theirs)] as const);
  const median = (side: 0 | 1): number => times.map((pair) => pair[side]).sort((a, b) => a - b)[rounds >> 1] as number;
  return [median(0), median(1)];
}
