import { FORMATS } from '../formats/document.js';
import { memoize } from '../model/memo.js';
import { unlessInvalid } from '../model/problem.js';
import type { WrittenContract } from '../model/schemas/contract.js';
import type { Lock, LockedCase } from '../model/schemas/lock.js';
import type { Snapshot } from '../model/snapshot.js';
import { canonicalJson } from '../model/value.js';
import type { LoadedContract } from '../project/contracts.js';
import {
  APPLIED,
  appliedMigrations,
  lockedCase,
  lockPath,
  readLock,
  readSnapshot,
  recordedFiles,
  recordedNames,
  recordOf,
} from '../project/golden.js';
import type { Tree } from '../project/tree.js';
import type { CapturedCase } from './capture.js';
import { withRedactions } from './masks.js';
import type { Plan } from './plan.js';
import { isSameRun } from './stability.js';

/** What recording would change in the working golden/. */
export interface RecordChanges {
  written: [path: string, content: string][];
  removed: string[];
}

export interface CaseRecord extends Pick<RecordChanges, 'written'> {
  workload: string;
  locked: LockedCase;
}

function workingLock(tree: Tree, name: string): Lock | undefined {
  return memoize(tree, lockPath(name), () => unlessInvalid(() => readLock(tree, name)));
}

/** An old output is kept if it says the same, so that volatile values make no diff. */
export function recordCase(tree: Tree, { loaded, workload, run, baseCase, input }: CapturedCase): CaseRecord {
  const { name, contract } = loaded;
  const candidate = run.snapshot;
  // Only the baseline's sizes can be trusted.
  const base = baseCase.state === 'own-record' ? undefined : input.base;
  const lock = workingLock(tree, name);
  const locked = lockedCase(lock, workload.name);
  const working = lock && locked && unlessInvalid(() => readSnapshot(tree, name, workload.name, lock.contract, locked));
  // A volatile value may hold a secret that `redact` has come to cover since.
  const isRedacted = (old: Snapshot): boolean =>
    withRedactions(old, { ...contract, redact: [], stderr: undefined, files: {} }, contract) === old;
  const kept =
    [working, base].find((old) => old && isSameRun(old, candidate, contract) && isRedacted(old)) ?? candidate;
  const measured = [base, candidate].find((each) => each?.stdout === kept.stdout)?.measured;
  const snapshot = kept === candidate ? candidate : { ...kept, measured };
  const record = recordOf(name, { ...workload, units: workload.settings.units }, contract, snapshot);

  const shapeOf = ({ format, projections = [], stderr, files = {} }: WrittenContract): string =>
    canonicalJson([format, projections, stderr, files]);
  const isOnDisk = kept === working && lock && shapeOf(lock.contract) === shapeOf(contract);
  const written = isOnDisk ? [] : [...record.files].filter(([path, text]) => tree.read(path)?.toString() !== text);
  return { workload: workload.name, locked: record.locked, written };
}

/** A contract's changed files, its lock, and the files that the lock no longer names. */
export function recordContract(tree: Tree, loaded: LoadedContract, records: CaseRecord[]): RecordChanges {
  const { name } = loaded;
  const old = workingLock(tree, name);
  const cases = loaded.contract.workloads.flatMap((workload) => {
    const locked = records.find((record) => record.workload === workload)?.locked ?? lockedCase(old, workload);
    return locked ? [[workload, locked]] : [];
  });
  const lock: Lock = { version: 1, contract: loaded.written, cases: Object.fromEntries(cases) };
  const written = records.flatMap((record) => record.written);
  if (canonicalJson(lock) !== canonicalJson(old)) written.push([lockPath(name), `${JSON.stringify(lock, null, 2)}\n`]);
  const kept = recordedFiles(name, lock);
  return { written, removed: filesOfRecord(tree, name).filter((path) => !kept.includes(path)) };
}

/** Files that someone else put in a record's folder are not its own. */
function filesOfRecord(tree: Tree, name: string): string[] {
  const lock = workingLock(tree, name);
  const isOurs = (path: string): boolean =>
    lock
      ? recordedFiles(name, lock).includes(path)
      : FORMATS.some(({ extensions: [extension] }) => path.endsWith(`.${extension}`) && !/\/README\.\w+$/.test(path));
  return tree
    .list(`golden/${name}`)
    .map((entry) => `golden/${name}/${entry.name}`)
    .filter(isOurs);
}

/** The records of contracts that are gone, and the markers of the migrations that this run spends. */
export function recordLeftovers({ suite, selection, pending }: Plan): RecordChanges {
  const { tree } = suite.project;
  const renamed = selection.contracts.map(({ baseName }) => baseName);
  const orphans = recordedNames(tree).filter(
    (name) => !suite.names.includes(name) && (selection.includes(name) || renamed.includes(name)),
  );
  const spent = pending.filter(
    ({ id, cases, allow }) =>
      !selection.leavesOut(allow.flatMap((entry) => entry.cases ?? cases)) && !tree.read(`${APPLIED}/${id}`),
  );
  return {
    written: spent.map(({ id }) => [`${APPLIED}/${id}`, 'applied\n']),
    removed: orphans.flatMap((name) => filesOfRecord(tree, name)),
  };
}

/** The markers of migrations that the branch applied and then withdrew, which were never spent. */
export function withdrawnMarkers({ suite, baseline }: Plan): string[] {
  return [...appliedMigrations(suite.project.tree)]
    .filter((id) => baseline.isPending(id) && !suite.migrations.some((each) => each.id === id))
    .map((id) => `${APPLIED}/${id}`);
}
