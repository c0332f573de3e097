import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../../compare/digest.js';
import type { AnswerStore } from '../../model/reader.js';
import type { Arm, TrialResult } from '../../model/schemas/trial-result.js';
import { tryJson } from '../../model/try-json.js';
import { isIntact, withChecksum } from '../../pipeline/evidence/checksum.js';
import type { Project } from '../../project/project.js';
import { SCRATCH, scratchFolder } from '../../project/scratch.js';
import { renderJson } from '../../render/json.js';
import type { PlannedPair } from './protocol.js';

/** An arm as the consumer left it, or what the reader printed. */
type TrialEntry = { protocolDigest: string; key: string } & ({ arm: Arm } | { reading: string });

export interface JournalId {
  name: string;
  protocolDigest: string;
  consumerDigest: string;
}

const keyOf = ({ task, repeat }: PlannedPair, name: string): string => `${task.id}/${repeat}/${name}`;

/** The arms of one protocol and one consumer, and the reader's answers about them, each saved as it arrives. */
export class Journal implements AnswerStore {
  /** Both relative to the project root. */
  readonly resultFile: string;
  private readonly file: string;
  private readonly saved = new Map<string, Arm>();
  private readonly readings = new Map<string, string>();

  /** With `isFresh` it forgets the saved arms. It writes nothing before `begin`. */
  constructor(
    private readonly project: Project,
    private readonly run: JournalId,
    private readonly isFresh: boolean,
  ) {
    const stem = digestOf(`${run.protocolDigest} ${run.consumerDigest}`).slice(-12);
    this.resultFile = `${SCRATCH}/trials/${run.name}/${stem}.json`;
    this.file = `${this.resultFile}l`;
    const lines = isFresh ? [] : (project.tree.read(this.file)?.toString().split('\n') ?? []);
    for (const entry of lines.map(tryJson).filter(isIntact) as TrialEntry[]) {
      if (entry.protocolDigest !== run.protocolDigest) continue;
      if ('reading' in entry) this.readings.set(entry.key, entry.reading);
      else if (entry.arm.receipt.consumerDigest === run.consumerDigest) this.saved.set(entry.key, entry.arm);
    }
  }

  find(pair: PlannedPair, name: string): Arm | undefined {
    return this.saved.get(keyOf(pair, name));
  }

  /** Fails before a call is paid for if nothing can be saved, and ends a line that an interrupt cut off. */
  begin(): void {
    scratchFolder(this.project.root, 'trials', this.run.name);
    if (this.isFresh) for (const file of [this.file, this.resultFile]) rmSync(this.pathOf(file), { force: true });
    appendFileSync(this.pathOf(this.file), '\n');
  }

  add(pair: PlannedPair, name: string, arm: Arm): void {
    this.append({ protocolDigest: this.run.protocolDigest, key: keyOf(pair, name), arm });
  }

  get(key: string): string | undefined {
    return this.readings.get(key);
  }

  set(key: string, reading: string): void {
    this.append({ protocolDigest: this.run.protocolDigest, key, reading });
  }

  finish(result: TrialResult): void {
    const draft = this.pathOf(`${this.resultFile}.${process.pid}`);
    writeFileSync(draft, renderJson(result));
    renameSync(draft, this.pathOf(this.resultFile));
  }

  private append(entry: TrialEntry): void {
    appendFileSync(this.pathOf(this.file), `${JSON.stringify(withChecksum(entry))}\n`);
  }

  private pathOf(file: string): string {
    return join(this.project.root, file);
  }
}
