import { setTimeout as sleep } from 'node:timers/promises';
import { documentOf } from '../../compare/decode.js';
import { detectReading } from '../../formats/detect.js';
import type { Contract } from '../../model/contract.js';
import { InvalidInput } from '../../model/problem.js';
import type { Capture, Snapshot } from '../../model/snapshot.js';
import { childOf, isEmpty, type Value } from '../../model/value.js';
import { clip, listed } from '../../model/wording.js';
import { captureRun, type Target } from '../../targets/capture.js';
import { withWorkspace } from '../../targets/workspace.js';
import type { Runs } from '../inference/proposal.js';

export interface Sampling {
  /** With stderr, and the text files that each run wrote, as further outputs. */
  samples: Runs<Snapshot>[];
  longestRunMs: number;
}

export class CommandFailed extends InvalidInput {}

/** A quick command is run more often, since that costs nothing while the clock ticks. */
const ROUNDS = { least: 4, most: 8 };
export const TICK_MS = 1050;
const SHOWN_LENGTH = 2000;

export const SANDBOX_ADVICE = `It runs in a fresh folder, with an empty HOME, no stdin and none of your environment but PATH.
  If it reads files from the current folder, name a fixture with --workload DIR.
  If it needs a variable, add --pass-env NAME (passEnv in the contract) or --env NAME=VALUE.
  A version manager, such as rustup, needs --pass-env HOME.
  If it reads stdin, and is no MCP server, add --stdin FILE.`;

/** Repeats a run, the last time in a later second than the first. */
export async function inRounds<T>(round: () => Promise<T>): Promise<T[]> {
  const rounds = [await round()];
  const tick = Date.now() + TICK_MS;
  while (rounds.length < (Date.now() < tick ? ROUNDS.most : ROUNDS.least) - 1) rounds.push(await round());
  await sleep(Math.max(0, tick - Date.now()));
  rounds.push(await round());
  return rounds;
}

/** Runs each target several times, each time in a fresh copy. */
export async function sample(
  targets: (Target & { contract: Contract })[],
  expectedExit: number | undefined,
  repeat: typeof inRounds = inRounds,
): Promise<Sampling> {
  let longestRunMs = 0;
  const round = (): Promise<Snapshot[]> =>
    withWorkspace(async (workspace) => {
      const captures: Snapshot[] = [];
      for (const target of targets) {
        const { snapshot, receipt } = await captureRun({ name: '', contract: target.contract }, target, workspace);
        longestRunMs = Math.max(longestRunMs, (await receipt).durationMs ?? 0);
        captures.push(snapshot);
      }
      // A command may fail on purpose on some workloads only.
      const isMeant = captures.some(({ exit }) => exit === expectedExit);
      for (const [index, capture] of captures.entries()) {
        const where = targets.length > 1 ? ` on ${targets[index]?.workload.name}` : '';
        rejectFailure(capture, where, isMeant && capture.exit === 0 ? 0 : expectedExit);
      }
      return captures;
    });

  const rounds = await repeat(round);
  const samples = targets.map(({ workload }, index) => ({
    workload: workload.name,
    outputs: rounds.map((captures) => captures[index]) as Runs<Snapshot>['outputs'],
  }));
  return { samples, longestRunMs };
}

/** A linter exits 1 with its report, so an exit code alone is no failure. */
function looksFailed(capture: Capture): boolean {
  const { stdout, stderr = '', exit } = capture;
  if (exit === 0) return false;
  const document = documentOf(capture, detectReading([stdout]));
  const value = document?.json?.plain;
  const report = document?.format.isStream ? (value as Value[]).at(-1) : value;
  if (report !== undefined) return !isEmpty(childOf(report, 'error') ?? null);
  return stdout.trim() === '' || stderr.trim() !== '' || /^\s*(usage|error|fatal)\b/i.test(stdout);
}

function rejectFailure(capture: Capture, where: string, expectedExit: number | undefined): void {
  const { aborted, exit } = capture;
  if (aborted) throw commandFailed(`was aborted${where}: ${aborted}`, capture);
  if (expectedExit === undefined ? !looksFailed(capture) : exit === expectedExit) return;
  if (exit === 0) throw commandFailed(`succeeded${where}, and --exit says ${expectedExit}`, capture);
  const hint = `\n  If it is meant to fail, add --exit ${exit}: its message is then guarded, on stdout and on stderr.`;
  throw commandFailed(`failed${where} with exit code ${exit}`, capture, hint);
}

export function commandFailed(cause: string, { stdout, stderr = '' }: Capture, hint = ''): CommandFailed {
  const quoted = Object.entries({ stdout, stderr })
    .filter(([, text]) => text.trim())
    .map(
      ([name, text]) =>
        `Its ${name}:\n${listed(clip(text.trim(), SHOWN_LENGTH).split('\n'), 15, '\n').replace(/^/gm, '  | ')}\n`,
    );
  return new CommandFailed(`The command ${cause}. Nothing was written.\n${quoted.join('')}${SANDBOX_ADVICE}${hint}`);
}
