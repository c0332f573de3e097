import { captureOf } from '../compare/capture.js';
import { redactText } from '../compare/redact.js';
import { select } from '../compare/select.js';
import { viewOf } from '../compare/view.js';
import { PLAIN_TEXT } from '../formats/document.js';
import { type Contract, detailKey, detailReading, type Reading } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import { guardedOutputs, redactionsOf, STDERR } from '../model/outputs.js';
import type { Projection } from '../model/schemas/contract.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import { formatNumber } from '../model/wording.js';
import { splitWords } from './executable.js';
import type { Sandbox } from './sandbox.js';
import { hideSaved, type SavedValue } from './saved-values.js';
import { hideSecrets } from './secrets.js';
import type { StepResult } from './session.js';
import { type WrittenFile, writtenFiles } from './written-files.js';

/** Takes the outputs of one step, without machine paths, volatile saved values and secrets. */
export class StepOutputs {
  /** `counterpart` is the other side's contract, whose outputs are taken as well. */
  constructor(
    private readonly contract: Contract,
    readonly sandbox: Sandbox,
    private readonly saved: readonly SavedValue[],
    private readonly counterpart?: Contract,
  ) {}

  stdoutOf({ stdout, exit, aborted }: StepResult, reading: Reading = this.contract): Capture {
    return { ...this.captureOf(stdout, exit, reading), aborted };
  }

  /** The end of stderr, for diagnosis. */
  stderrOf({ stderr }: StepResult): string {
    // More than is shown, so that a secret which is cut in two here is not in what is shown.
    return this.shown(stderr.subarray(-16 * LIMITS.stderrBytes).toString()).slice(-LIMITS.stderrBytes);
  }

  shown(text: string): string {
    return redactText(this.hide(text), redactionsOf(this.contract, STDERR));
  }

  /** Stderr and the files first, since a detail command may write to them. */
  async others(
    answer: StepResult,
    view: Capture,
    run: (argv: string[]) => Promise<StepResult>,
  ): Promise<Snapshot['outputs']> {
    const { contract, counterpart = contract } = this;
    const outputs = new Map<string, Capture | null>();
    for (const guarded of [contract, counterpart].flatMap(guardedOutputs)) {
      const isStderr = guarded.key === STDERR;
      const found = isStderr
        ? [{ name: STDERR, bytes: answer.stderr }]
        : writtenFiles(guarded, this.sandbox, contract.maxOutput);
      for (const { name: path, bytes } of found) {
        const name = path === guarded.key ? path : redactText(this.hide(path), contract.redact);
        if (outputs.has(name)) continue;
        const aborted = `${name} is larger than \`maxOutput\`, ${formatNumber(contract.maxOutput)} bytes`;
        outputs.set(
          name,
          bytes ? this.captureOf(bytes, 0, guarded.contract, name) : { stdout: '', exit: null, aborted },
        );
      }
    }
    for (const projection of [...contract.projections, ...counterpart.projections]) {
      if (outputs.has(detailKey(projection))) continue;
      const words = this.detailCall(projection, answer.argv, view);
      const detail = words && (await run(words));
      const capture = detail && this.stdoutOf(detail, detailReading(projection, contract));
      outputs.set(detailKey(projection), capture ? { ...capture, stderr: this.stderrOf(detail) } : null);
    }
    return Object.fromEntries(outputs);
  }

  asTexts(files: Required<WrittenFile>[]): Record<string, Capture> {
    return Object.fromEntries(files.map(({ name, bytes }) => [name, this.captureOf(bytes, 0, PLAIN_TEXT, name)]));
  }

  private detailCall({ detail }: Projection, viewCall: readonly string[], printed: Capture): string[] | undefined {
    const { contract, sandbox } = this;
    const cli = contract.cli.map(sandbox.expand);
    if (detail.append) return [...viewCall, ...detail.append.map(sandbox.expand)];
    if (detail.args) return [...cli, ...detail.args.map(sandbox.expand)];
    // The consumer reads the real paths, so the address is taken from what it was given.
    const view = viewOf({ ...printed, stdout: printed.raw ?? printed.stdout }, { ...contract, volatile: [] });
    const line = view && detail.from && select(view, detail.from)[0]?.value;
    const words = typeof line === 'string' ? splitWords(line) : Array.isArray(line) ? line.map(String) : [];
    return words.length > 0 ? [...cli, ...words.slice(1)] : undefined;
  }

  private captureOf(bytes: Buffer, exit: number | null, reading: Reading, name?: string): Capture {
    const redact = redactionsOf(this.contract, name);
    return captureOf(bytes, exit, { ...reading, redact }, (text) => this.hide(text, reading));
  }

  private hide(text: string, reading?: Reading): string {
    const { hidePaths, secrets } = this.sandbox;
    return hideSaved(hidePaths(hideSecrets(text, secrets, reading)), this.saved, reading);
  }
}
