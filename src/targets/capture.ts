import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../compare/digest.js';
import type { Contract } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import type { Receipt } from '../model/schemas/report.js';
import type { Snapshot } from '../model/snapshot.js';
import type { LoadedContract } from '../project/contracts.js';
import type { Workload } from '../project/workloads.js';
import { digestOfFile } from './executable.js';
import { makeSandbox, type Sandbox, type Site } from './sandbox.js';
import { type SavedValue, saveValues } from './saved-values.js';
import { commandSession, runCommand, type Session, SetupFailed, type StepResult } from './session.js';
import { StepOutputs } from './step-outputs.js';
import type { RunFolders, Workspace } from './workspace.js';
import { watchFiles } from './written-files.js';

/** A contract, with the session that it is a step of. */
export type SessionStep = Pick<LoadedContract, 'name' | 'contract' | 'isOtherProgram'> & { session?: SessionStep[] };

export interface Target {
  site: Site;
  workload: Workload;
  /** Replaces the contracts' `cli`. */
  cli?: string[];
  /** The other side's contract for a step, whose outputs are taken as well. */
  counterpartOf?(name: string): Contract | undefined;
  /** Also take, as outputs, the text files that a step writes. */
  takesWritten?: boolean;
  /** The steps of a session share one run for each value of this. */
  label?: string;
}

export interface Run {
  snapshot: Snapshot;
  /** Resolves once the program's file is hashed, which other runs need not wait for. */
  receipt: Promise<Partial<Receipt>>;
}

/** Runs a contract in a fresh copy of a workload, in turn with the other steps of its session. */
export async function captureRun(step: SessionStep, target: Target, workspace: Workspace): Promise<Run> {
  const { session: steps = [step] } = step;
  const { label, workload } = target;
  const runs = await memoize(steps, `${label} ${workload.name} ${workload.digest}`, async () => {
    for (;;) {
      const taken = await inFolders(steps, workload, workspace, (folders) => {
        const copy = makeSandbox(folders, target.site, (steps[0] as SessionStep).contract, workload);
        return workspace.turns(runSteps, steps, target, copy, workspace);
      });
      // A timeout that ran out while another case was being judged proves nothing either way.
      if (!taken.isInDoubt) return taken.runs;
    }
  });
  return runs[steps.findIndex(({ name }) => name === step.name)] as Run;
}

async function inFolders<T>(
  steps: SessionStep[],
  workload: Workload,
  workspace: Workspace,
  use: (folders: RunFolders) => Promise<T>,
): Promise<T> {
  if (steps.some(({ contract }) => contract.fixedPath)) {
    const { withFixedFolder } = await import('./fixed-folder.js');
    return withFixedFolder(workload.name, (folder) => {
      const folders = { workload: join(folder, 'work'), home: join(folder, 'home'), tmp: join(folder, 'temp') };
      for (const path of Object.values(folders)) mkdirSync(path);
      return use(folders);
    });
  }
  const folder = workspace.newFolder();
  try {
    return await use(workspace.runFolders(folder));
  } finally {
    workspace.discard(folder);
  }
}

async function runSteps(
  steps: SessionStep[],
  { workload, cli, counterpartOf, takesWritten }: Target,
  copy: Sandbox,
  workspace: Workspace,
): Promise<{ runs: Run[]; isInDoubt: boolean }> {
  const first = (steps[0] as SessionStep).contract;
  let isInDoubt = false;
  const noted = (answer: StepResult): StepResult => {
    isInDoubt ||= answer.isInDoubt;
    return answer;
  };
  for (const command of workload.settings.setup ?? []) noted(await setUp(command, first, copy, workspace));

  const runs: Run[] = [];
  const saved: SavedValue[] = [];
  const session: Session = first.protocol
    ? new (await import('./mcp/session.js')).McpSession(workspace, steps.length)
    : commandSession(workspace);
  try {
    for (const { name, contract: written, isOtherProgram } of steps) {
      const contract = cli && !isOtherProgram ? { ...written, cli } : written;
      const sandboxNow = () => copy.forStep(contract, Object.fromEntries(saved.map(({ name, text }) => [name, text])));
      const watch = takesWritten ? watchFiles(copy) : undefined;
      const answer = noted(await session.run(contract, sandboxNow(), saved));
      const view = new StepOutputs(contract, sandboxNow(), saved).stdoutOf(answer);
      const { saved: fresh, unsaved } = saveValues(contract, view);
      saved.push(...fresh);
      // What a step saves already stands in its own `files` and detail commands.
      const sandbox = sandboxNow();
      const reader = new StepOutputs(contract, sandbox, saved, counterpartOf?.(name));
      const runDetail = async (argv: string[]) => noted(await runCommand(argv, contract, sandbox, workspace));
      const outputs = answer.aborted ? undefined : await reader.others(answer, view, runDetail);
      if (outputs && watch) Object.assign(outputs, reader.asTexts(watch()));
      const snapshot = { ...view, stderr: reader.stderrOf(answer), outputs, unsaved };
      runs.push({ snapshot, receipt: receiptOf(answer, snapshot, reader, workload) });
      if (!answer.aborted && !unsaved) continue;
      const cause = `the step ${name} ${answer.aborted ? 'was aborted' : `could not save {${unsaved?.name}}`}`;
      for (const _ of steps.slice(runs.length)) {
        const skipped = { stdout: '', exit: null, aborted: `not run, since ${cause}`, stoppedBy: name };
        runs.push({ snapshot: skipped, receipt: Promise.resolve({}) });
      }
      break;
    }
  } finally {
    await session.close();
  }
  return { runs, isInDoubt };
}

async function setUp(
  command: string[],
  contract: Contract,
  sandbox: Sandbox,
  workspace: Workspace,
): Promise<StepResult> {
  const argv = command.map(sandbox.expand);
  const reader = new StepOutputs(contract, sandbox, []);
  const file = `workloads/${sandbox.workload}.yaml`;
  const failure = (cause: string): SetupFailed =>
    new SetupFailed(`The setup command \`${reader.shown(argv.join(' '))}\` ${cause}`, { file });
  const limits = { timeout: contract.timeout, maxOutput: LIMITS.outputBytes };
  const answer = await runCommand(argv, limits, sandbox, workspace).catch((error) => {
    throw error instanceof InvalidInput ? failure(`could not run. ${error.message}`) : error;
  });
  if (answer.exit === 0) return answer;
  const cause = answer.aborted ? `was aborted: ${answer.aborted}` : `failed with exit code ${answer.exit}`;
  throw failure(`${cause}. Correct it.\n${reader.stderrOf(answer)}`.trim());
}

function receiptOf(
  { executable, argv, exit, durationMs }: StepResult,
  { stdout }: Snapshot,
  reader: StepOutputs,
  workload: Workload,
): Promise<Receipt> {
  const facts = {
    argv: argv.map((word) => reader.shown(word)),
    env: Object.keys(reader.sandbox.env).sort(),
    workloadDigest: workload.digest,
    exit,
    stdoutDigest: digestOf(stdout),
    durationMs,
  };
  const shown = reader.shown(executable);
  return digestOfFile(executable).then((executableDigest) => ({ executable: shown, executableDigest, ...facts }));
}
