import { withDefaults } from '../model/contract.js';
import { InvalidInput } from '../model/problem.js';
import type { Lock } from '../model/schemas/lock.js';
import type { LoadedContract } from '../project/contracts.js';
import { appliedMigrations, lockedCase, outputPath, readLock, readSnapshot, recordedNames } from '../project/golden.js';
import type { Tree } from '../project/tree.js';
import type { Workload } from '../project/workloads.js';
import type { BaseCase, Baseline } from './baseline.js';
import { readOrReport } from './unreadable.js';

/** The working tree's golden/, with the contracts in its locks. */
export function goldenBaseline(tree: Tree): Baseline {
  const applied = appliedMigrations(tree);
  return {
    description: { kind: 'golden', name: 'golden/' },
    names: recordedNames(tree),
    contractOf: (name) => readOrReport([], () => readLock(tree, name)?.contract),
    isPending: (id) => !applied.has(id),
    async open(name, working) {
      const lock = name === undefined ? undefined : readLock(tree, name);
      return {
        contract: lock && withDefaults(lock.contract),
        drafts: [],
        caseOf: async (workload) => recordedCase(tree, name ?? working.name, lock, working, workload),
      };
    },
  };
}

export function recordedCase(
  tree: Tree,
  name: string,
  lock: Lock | undefined,
  working: LoadedContract,
  workload: Workload,
): BaseCase {
  const locked = lockedCase(lock, workload.name);
  if (!lock || !locked) {
    const file = outputPath(working.name, workload.name, working.contract);
    return {
      state: 'missing',
      unavailable: new InvalidInput('This case has no golden output yet. Record it with `contract update`.', { file }),
    };
  }
  const snapshot = readSnapshot(tree, name, workload.name, lock.contract, locked);
  if (locked.workloadDigest === workload.digest) return { state: 'comparable', snapshot, units: locked.units };
  const message =
    'The workload changed since its output was recorded, so the two cannot be compared. Run `contract update`.';
  return {
    state: 'outdated',
    snapshot,
    unavailable: new InvalidInput(message, { file: `workloads/${workload.name}` }),
  };
}

/** Nothing to compare with, for `update --reset`. */
export function emptyBaseline(tree: Tree): Baseline {
  return {
    ...goldenBaseline(tree),
    description: { kind: 'none', name: 'no record' },
    names: [],
    open: async () => ({ drafts: [], caseOf: async () => ({ state: 'missing' }) }),
  };
}
