import { sizesOf } from '../../measure/measure.js';
import { type Contract, withDefaults } from '../../model/contract.js';
import { causeOf, InvalidInput, problemOf } from '../../model/problem.js';
import type { Sizes } from '../../model/sizes.js';
import type { Snapshot } from '../../model/snapshot.js';
import { canonicalJson } from '../../model/value.js';
import type { StoredFiles } from '../../project/commits.js';
import { lockPath, readLock, readSnapshot } from '../../project/golden.js';
import type { FileSource } from '../../project/tree.js';
import { noteOf } from './result.js';

export interface HistoricCase {
  id: string;
  name: string;
  workload: string;
  workloadDigest: string;
  contract: Contract;
  snapshot: Snapshot;
  sizes: Sizes;
}

/** Each contract's record, with the blobs that it was read from. */
export type Records = Map<string, { blobs: string; cases: HistoricCase[] }>;

export function sourceOf(files: StoredFiles): FileSource {
  return { read: (path) => files.get(path)?.bytes };
}

/** The records among a commit's files. One that cannot be read is noted, and counts as it was before. */
export function readRecords(files: StoredFiles, earlier: Records): { records: Records; notes: string[] } {
  const blobsByName = new Map<string, string>();
  for (const [path, { blob }] of files) {
    const [, name] = /^golden\/([^/]+)\//.exec(path) ?? [];
    if (name && files.has(lockPath(name))) blobsByName.set(name, `${blobsByName.get(name) ?? ''}${path} ${blob}\n`);
  }
  const records: Records = new Map();
  const notes: string[] = [];
  for (const [name, blobs] of blobsByName) {
    const known = earlier.get(name);
    try {
      records.set(name, known?.blobs === blobs ? known : { blobs, cases: casesOf(sourceOf(files), name) });
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      // The advice that follows the cause is for a working tree.
      notes.push(noteOf({ ...problemOf(error), message: causeOf(error) }));
      records.set(name, { blobs, cases: known?.cases ?? [] });
    }
  }
  return { records, notes };
}

function casesOf(tree: FileSource, name: string): HistoricCase[] {
  const lock = readLock(tree, name);
  if (!lock) return [];
  const contract = withDefaults(lock.contract);
  return Object.entries(lock.cases).map(([workload, locked]) => {
    const snapshot = readSnapshot(tree, name, workload, lock.contract, locked);
    const { workloadDigest } = locked;
    return {
      id: `${name}/${workload}`,
      name,
      workload,
      workloadDigest,
      contract,
      snapshot,
      sizes: sizesOf(snapshot, contract),
    };
  });
}

/** Which of the cases that a commit removed lives on as `added`: it has the old name, or else the same call and fixture. */
export function predecessorOf(added: HistoricCase, removed: readonly HistoricCase[]): HistoricCase | undefined {
  const callOf = ({ contract: { cli, args } }: HistoricCase): string => canonicalJson([cli, args]);
  const named = removed.filter(({ name }) => name === added.name || name === added.contract.renamedFrom);
  const related = named.length > 0 ? named : removed.filter((old) => callOf(old) === callOf(added));
  return (
    related.find(({ workload }) => workload === added.workload) ??
    related.find(({ workloadDigest }) => workloadDigest === added.workloadDigest)
  );
}
