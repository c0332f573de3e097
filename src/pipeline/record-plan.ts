import { FORMATS } from '../formats/document.js';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import type { Lock, LockedCase } from '../model/schemas/lock.js';
import type { Snapshot } from '../model/snapshot.js';
import { canonicalJson } from '../model/value.js';
import type { LoadedContract } from '../project/contracts.js';
import { APPLIED, lockedCase, lockPath, readLock, readSnapshot, recordedFiles, recordOf } from '../project/golden.js';
import type { Tree } from '../project/tree.js';
import type { Workload } from '../project/workloads.js';
import { withRedactions } from './masks.js';
import { isSameRun } from './stability.js';

/** Keeps git from converting the line ends of golden files. */
const ATTRIBUTES = { path: 'golden/.gitattributes', content: '* -text\n' };

function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidInput) return undefined;
    throw error;
  }
}

/** The files that `update` would write and remove. It holds only what differs from the working golden/. */
export class RecordPlan {
  readonly written = new Map<string, string>();
  readonly removed: string[] = [];
  private readonly cases = new Map<string, Map<string, LockedCase>>();

  constructor(private readonly tree: Tree) {}

  /** `base` is the baseline's output, whose sizes can be trusted and which is kept if it says the same. */
  addCase(
    { name, contract }: LoadedContract,
    workload: Workload,
    candidate: Snapshot,
    base: Snapshot | undefined,
  ): void {
    const lock = this.workingLock(name);
    const locked = lockedCase(lock, workload.name);
    const working =
      lock && locked && unlessDamaged(() => readSnapshot(this.tree, name, workload.name, lock.contract, locked));
    // A volatile value may hold a secret that `redact` has come to cover since.
    const isRedacted = (old: Snapshot): boolean => withRedactions(old, { ...contract, redact: [] }, contract) === old;
    const kept =
      [working, base].find((old) => old && isSameRun(old, candidate, contract) && isRedacted(old)) ?? candidate;
    const measured = [base, candidate].find((known) => known?.stdout === kept.stdout)?.measured;
    const snapshot = kept === candidate ? candidate : { ...kept, measured };
    const record = recordOf(name, { ...workload, units: workload.settings.units }, contract, snapshot);

    const isOnDisk =
      kept === working &&
      lock?.contract.format === contract.format &&
      canonicalJson(lock.contract.projections) === canonicalJson(contract.projections[0] && contract.projections);
    for (const [path, content] of isOnDisk ? [] : record.files) {
      if (this.tree.read(path)?.toString() !== content) this.written.set(path, content);
    }
    this.cases.set(name, (this.cases.get(name) ?? new Map()).set(workload.name, record.locked));
  }

  /** Plans the lock once every case is in. Returns the files of this contract that would change. */
  finishContract({ name, written, contract }: LoadedContract): string[] {
    const cases = contract.workloads.flatMap((workload) => {
      const locked = this.cases.get(name)?.get(workload) ?? lockedCase(this.workingLock(name), workload);
      return locked ? [[workload, locked]] : [];
    });
    const lock: Lock = { version: 1, contract: written, cases: Object.fromEntries(cases) };
    if (canonicalJson(lock) !== canonicalJson(this.workingLock(name)))
      this.written.set(lockPath(name), `${JSON.stringify(lock, null, 2)}\n`);
    const obsolete = this.removeContract(name, recordedFiles(name, lock));
    return [...[...this.written.keys()].filter((path) => path.startsWith(`golden/${name}/`)).sort(), ...obsolete];
  }

  /** Removes a contract's record, except for `kept`. Files that someone else put there stay. */
  removeContract(name: string, kept: string[] = []): string[] {
    const lock = this.workingLock(name);
    const isOurs = (path: string): boolean =>
      lock
        ? recordedFiles(name, lock).includes(path)
        : FORMATS.some(({ extensions: [extension] }) => path.endsWith(`.${extension}`) && !/\/README\.\w+$/.test(path));
    const files = this.tree
      .list(`golden/${name}`)
      .map((entry) => `golden/${name}/${entry.name}`)
      .filter((path) => !kept.includes(path) && isOurs(path));
    this.removed.push(...files);
    return files;
  }

  /** Returns the marker's path if it is not there yet. */
  markApplied(id: string): string[] {
    const path = `${APPLIED}/${id}`;
    if (this.tree.read(path)) return [];
    this.written.set(path, 'applied\n');
    return [path];
  }

  unmark(id: string): void {
    this.removed.push(`${APPLIED}/${id}`);
  }

  get isEmpty(): boolean {
    return this.written.size === 0 && this.removed.length === 0;
  }

  /** Added only alongside a real change, so that its absence never makes a record stale. */
  addAttributes(): void {
    if (!this.tree.read(ATTRIBUTES.path)) this.written.set(ATTRIBUTES.path, ATTRIBUTES.content);
  }

  private workingLock(name: string): Lock | undefined {
    return memoize(this, name, () => unlessDamaged(() => readLock(this.tree, name)));
  }
}
