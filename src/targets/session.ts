import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Contract } from '../model/contract.js';
import { InvalidInput } from '../model/problem.js';
import { digestOfFile, findExecutable } from './executable.js';
import { type Call, type Outcome, runProcess } from './process.js';
import type { Sandbox } from './sandbox.js';
import type { SavedValue } from './saved-values.js';
import type { Workspace } from './workspace.js';

export class SetupFailed extends InvalidInput {}

/** How a step ended, and what was started for it. */
export type StepResult = Outcome & Pick<Call, 'executable' | 'argv'>;

/** Answers the steps of one workload copy, one at a time. */
export interface Session {
  /** `sandbox` has the step's environment, and expands the values saved so far. */
  run(contract: Contract, sandbox: Sandbox, saved: readonly SavedValue[]): Promise<StepResult>;
  /** Called once, however the steps ended. */
  close(): Promise<void>;
}

/** Each step is a process of its own. */
export function commandSession(workspace: Workspace): Session {
  return {
    run: (contract, sandbox) =>
      runCommand([...contract.cli, ...contract.args].map(sandbox.expand), contract, sandbox, workspace),
    close: async () => {},
  };
}

export async function runCommand(
  argv: readonly string[],
  { stdin, timeout, maxOutput }: Pick<Contract, 'stdin' | 'timeout' | 'maxOutput'>,
  { cwd, env, workload }: Sandbox,
  workspace: Workspace,
): Promise<StepResult> {
  const executable = findExecutable(argv[0] ?? '', cwd, env.PATH ?? '');
  const path = stdin === undefined ? undefined : resolve(cwd, stdin);
  if (path && !(path.startsWith(`${cwd}/`) && statSync(path, { throwIfNoEntry: false })?.isFile()))
    throw new SetupFailed(`\`stdin\` names ${stdin}, which is not a file in the workload ${workload}. Add it there.`);
  // The receipt needs this later, and the program can run meanwhile.
  void digestOfFile(executable);
  const call = { executable, argv, cwd, env, stdin: path, timeout, maxOutput };
  return { executable, argv, ...(await runProcess(call, workspace.pipes)) };
}
