import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { captureOf } from '../compare/capture.js';
import { digestOf } from '../compare/digest.js';
import { redactText } from '../compare/redact.js';
import { select } from '../compare/select.js';
import { viewOf } from '../compare/view.js';
import { type Contract, detailKey, detailReading, type Reading } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import type { Projection } from '../model/schemas/contract.js';
import type { Receipt } from '../model/schemas/report.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import type { Workload } from '../project/workloads.js';
import { digestOfFile, findExecutable, splitWords } from './executable.js';
import { type Outcome, runProcess } from './process.js';
import { makeSandbox, type Sandbox, type Site } from './sandbox.js';
import type { Workspace } from './workspace.js';

export interface Target {
  site: Site;
  contract: Contract;
  workload: Workload;
  /** The projections whose detail is run, if not only the contract's. */
  projections?: Projection[];
}

export interface Run {
  snapshot: Snapshot;
  /** Resolves once the program's file is hashed, which other runs need not wait for. */
  receipt: Promise<Receipt>;
}

export class SetupFailed extends InvalidInput {}

/** Runs a contract's call, then its detail commands, in a fresh copy of a workload. */
export async function captureRun(target: Target, workspace: Workspace): Promise<Run> {
  for (;;) {
    const folder = workspace.newFolder();
    try {
      const sandbox = makeSandbox(workspace.runFolders(folder), target.site, target.contract, target.workload);
      const runner = new Runner(target, sandbox, workspace);
      const run = await runner.run();
      // A timeout that ran out while another case was being judged proves nothing either way.
      if (!runner.isInDoubt) return run;
    } finally {
      await workspace.discard(folder);
    }
  }
}

class Runner {
  isInDoubt = false;

  constructor(
    private readonly target: Target,
    private readonly sandbox: Sandbox,
    private readonly workspace: Workspace,
  ) {}

  async run(): Promise<Run> {
    const { contract, workload, projections = contract.projections } = this.target;
    const { sandbox } = this;
    for (const command of workload.settings.setup ?? []) await this.setUp(command.map(sandbox.expand));

    const argv = [...contract.cli, ...contract.args].map(sandbox.expand);
    const executable = this.find(argv);
    const executableDigest = memoize(this.workspace, executable, () =>
      digestOfFile(executable).catch(() => 'unreadable'),
    );
    const outcome = await this.start(argv, this.stdin());
    const view = this.captureOf(outcome, contract);
    const outputs: Snapshot['outputs'] = {};
    for (const projection of outcome.aborted ? [] : projections) {
      if (detailKey(projection) in outputs) continue;
      const words = this.detailCall(projection, argv, view);
      outputs[detailKey(projection)] = words
        ? this.captureOf(await this.start(words, this.stdin()), detailReading(projection, contract))
        : null;
    }
    const snapshot = { ...view, outputs };

    const facts = {
      argv: argv.map((word) => this.shown(word)),
      env: Object.keys(sandbox.env).sort(),
      workloadDigest: workload.digest,
      exit: outcome.exit,
      stdoutDigest: digestOf(snapshot.stdout),
      durationMs: outcome.durationMs,
    };
    return { snapshot, receipt: receiptOf(this.shown(executable), executableDigest, facts) };
  }

  private find([program = '']: string[]): string {
    return findExecutable(program, this.sandbox.cwd, this.sandbox.env.PATH ?? '');
  }

  private async start(argv: string[], stdin?: string, maxOutput = this.target.contract.maxOutput): Promise<Outcome> {
    const { cwd, env } = this.sandbox;
    const outcome = await runProcess(
      { executable: this.find(argv), argv, cwd, env, stdin, timeout: this.target.contract.timeout, maxOutput },
      this.workspace.pipes,
    );
    this.isInDoubt ||= outcome.isInDoubt;
    return outcome;
  }

  private async setUp(argv: string[]): Promise<void> {
    const file = `workloads/${this.target.workload.name}.yaml`;
    const failure = (cause: string): SetupFailed =>
      new SetupFailed(`The setup command \`${this.shown(argv.join(' '))}\` ${cause}`, { file });
    const outcome = await this.start(argv, undefined, LIMITS.outputBytes).catch((error) => {
      throw error instanceof InvalidInput ? failure(`could not run. ${error.message}`) : error;
    });
    if (outcome.exit === 0) return;
    const cause = outcome.aborted ? `was aborted: ${outcome.aborted}` : `failed with exit code ${outcome.exit}`;
    throw failure(`${cause}. Correct it.\n${this.stderrOf(outcome)}`.trim());
  }

  private stdin(): string | undefined {
    const { contract, workload } = this.target;
    if (contract.stdin === undefined) return undefined;
    const path = resolve(this.sandbox.cwd, contract.stdin);
    if (path.startsWith(`${this.sandbox.cwd}/`) && statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
    throw new SetupFailed(
      `\`stdin\` names ${contract.stdin}, which is not a file in the workload ${workload.name}. Add it there.`,
    );
  }

  private detailCall({ detail }: Projection, viewCall: string[], snapshot: Snapshot): string[] | undefined {
    const { contract } = this.target;
    const cli = contract.cli.map(this.sandbox.expand);
    if (detail.append) return [...viewCall, ...detail.append.map(this.sandbox.expand)];
    if (detail.args) return [...cli, ...detail.args.map(this.sandbox.expand)];
    // The consumer reads the real paths, so the address is taken from what it was given.
    const view = viewOf({ ...snapshot, stdout: snapshot.raw ?? snapshot.stdout }, { ...contract, volatile: [] });
    const line = view && detail.from && select(view, detail.from)[0]?.value;
    const words = typeof line === 'string' ? splitWords(line) : Array.isArray(line) ? line.map(String) : [];
    return words.length > 0 ? [...cli, ...words.slice(1)] : undefined;
  }

  private captureOf(outcome: Outcome, reading: Reading): Capture {
    const { stdout, exit, aborted } = outcome;
    const capture = captureOf(
      stdout,
      exit,
      { ...reading, redact: this.target.contract.redact },
      this.sandbox.hidePaths,
    );
    return { ...capture, aborted, stderr: this.stderrOf(outcome) };
  }

  private stderrOf({ stderr }: Outcome): string {
    return this.shown(stderr.toString()).slice(-LIMITS.stderrBytes);
  }

  private shown(text: string): string {
    return redactText(this.sandbox.hidePaths(text), this.target.contract.redact);
  }
}

async function receiptOf(
  executable: string,
  digest: Promise<string>,
  facts: Omit<Receipt, 'executable' | 'executableDigest'>,
): Promise<Receipt> {
  return { executable, executableDigest: await digest, ...facts };
}
