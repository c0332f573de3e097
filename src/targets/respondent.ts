import { existsSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { digestOf } from '../compare/digest.js';
import { InvalidInput } from '../model/problem.js';
import type { WrittenRespondent } from '../model/schemas/respondent.js';
import type { Arm } from '../model/schemas/trial-result.js';
import { emptyWorkload } from '../project/workloads.js';
import { digestOfFile, findExecutable } from './executable.js';
import { type Outcome, runProcess } from './process.js';
import { makeSandbox, type Sandbox, type Site } from './sandbox.js';
import { hideSecrets, isSecretName } from './secrets.js';
import type { Workspace } from './workspace.js';

const MOST_ANSWER_BYTES = 1024 * 1024;
const SCRIPT = /^[^-].*\.([cm]?[jt]s|py|rb|sh|pl|php|jar)$/;

export type Identity = Pick<Arm['receipt'], 'executable' | 'executableDigest' | 'consumerDigest' | 'argv' | 'env'>;

export interface Response extends Outcome {
  identity: Identity;
  /** Makes what the process printed fit to be committed: no machine path, and no secret that it was passed. */
  hide(text: string): string;
}

/** Not every file among the arguments: the program may write to some. */
function isScript(argv: string[], index: number): boolean {
  const word = argv[index] ?? '';
  return (
    SCRIPT.test(word) ||
    (index === 1 && /^[^-]/.test(word) && /(^|\/)((ba|da|z)?sh|node|python[\d.]*|ruby|perl)$/.test(argv[0] ?? ''))
  );
}

/** A program that answers prompts. Only the prompt differs between two calls, so nothing else can give an arm away. */
export class Respondent {
  readonly settings: Required<WrittenRespondent>;

  constructor(
    readonly role: 'consumer' | 'reader',
    written: WrittenRespondent,
    private readonly site: Site,
    private readonly workspace: Workspace,
  ) {
    this.settings = { env: {}, passEnv: [], timeout: 120, ...written };
  }

  /** Starts nothing. Throws if the program could not be started. */
  identify(): Promise<Identity> {
    return this.inSandbox(async (sandbox) => (await this.locate(sandbox)).identity);
  }

  ask(prompt: string): Promise<Response> {
    return this.inSandbox(async (sandbox, folder) => {
      const { cwd, env } = sandbox;
      const { executable, argv, identity } = await this.locate(sandbox);
      const stdin = join(folder, 'prompt');
      writeFileSync(stdin, prompt);
      const { timeout } = this.settings;
      const call = { executable, argv, cwd, env, stdin, timeout, maxOutput: MOST_ANSWER_BYTES, isMaxOutputFixed: true };
      const hide = (text: string): string => sandbox.hidePaths(hideSecrets(text, sandbox.secrets));
      return { ...(await runProcess(call, this.workspace.pipes)), identity, hide };
    });
  }

  private async inSandbox<T>(action: (sandbox: Sandbox, folder: string) => Promise<T>): Promise<T> {
    const folder = this.workspace.newFolder();
    try {
      return await action(
        makeSandbox(this.workspace.runFolders(folder), this.site, this.settings, emptyWorkload(this.role)),
        folder,
      );
    } finally {
      this.workspace.discard(folder);
    }
  }

  private async locate(sandbox: Sandbox): Promise<{ executable: string; argv: string[]; identity: Identity }> {
    const argv = this.settings.run.map(sandbox.expand);
    const executable = this.findProgram(argv, sandbox);
    const scripts = argv.filter(
      (word, index) => index > 0 && isScript(argv, index) && isAbsolute(word) && existsSync(word),
    );
    const digests = await Promise.all([executable, ...scripts].map(digestOfFile));
    // A variable may choose the model. A new key is the same program.
    const settings = this.settings.passEnv.filter((name) => !isSecretName(name)).map((name) => sandbox.env[name]);
    const identity = {
      executable: sandbox.hidePaths(executable),
      executableDigest: digests[0] as string,
      consumerDigest: digestOf([...digests, ...settings].join(' ')),
      argv: argv.map((word) => sandbox.hidePaths(word)),
      env: Object.keys(sandbox.env).sort(),
    };
    return { executable, argv, identity };
  }

  /** An interpreter that finds no script would read as a program that crashes. */
  private findProgram([program = '', script = '']: string[], { cwd, env }: Sandbox): string {
    const missing = [
      program.includes('/') && program,
      isScript([program, script], 1) && !/\s/.test(this.settings.run[1] ?? '') && script,
    ].find((path) => path && !existsSync(resolve(cwd, path)));
    if (missing)
      throw new InvalidInput(
        `The ${this.role}'s ${missing} was not found. It starts in an empty folder: write "{root}/..." for a file of the project.`,
      );
    return findExecutable(program, cwd, env.PATH ?? '');
  }
}
