import { spawnSync } from 'node:child_process';

export interface Command {
  argv: string[];
  cwd: string;
  input?: string;
  /** The exit code that shows it did its work; 0 by default. */
  exit?: number;
}

/** What a target gets from `contract`, for both sides. A caller's NODE_EXTRA_CA_CERTS would slow only one. */
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8', TZ: 'UTC', NO_COLOR: '1' };

const PRINT_PEAK = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

/** Runs a command and returns its stderr. One that ends otherwise than expected measured nothing. */
export function run({ argv: [program = '', ...args], cwd, input, exit = 0 }: Command): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, input, env: ENV, encoding: 'utf8' });
  if (status !== exit) throw new Error(`${args.join(' ')} exited with ${status}, not ${exit}:\n${stdout}${stderr}`);
  return stderr;
}

/** Runs Node, and returns its peak resident memory in bytes. */
export function peakOf(command: Command): number {
  return Number(run({ ...command, argv: command.argv.toSpliced(1, 0, '--import', PRINT_PEAK) })) * 1024;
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
