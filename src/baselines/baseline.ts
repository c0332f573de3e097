import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { InvalidInput } from '../model/problem.js';
import type { WrittenContract } from '../model/schemas/contract.js';
import type { Problem, Report } from '../model/schemas/report.js';
import type { Units } from '../model/sizes.js';
import type { Snapshot } from '../model/snapshot.js';
import type { LoadedContract } from '../project/contracts.js';
import type { Workload } from '../project/workloads.js';

/** The contracts as they were, their outputs, and the migrations already spent. */
export interface Baseline {
  description: NonNullable<Report['baseline']>;
  /** The names of its contracts. */
  names: string[];
  /** What a comparison with it leaves out. */
  warnings?: Problem[];
  /** One of them, if it can be read. */
  contractOf(name: string): Promise<WrittenContract | undefined>;
  isPending(migrationId: string): boolean;
  /** `name` is the baseline's name for the contract, if it has it. */
  open(name: string | undefined, working: LoadedContract): Promise<BaseContract>;
}

export interface BaseContract {
  /** Absent when the baseline lacks the contract, or answers to the working one. */
  contract?: Contract;
  /** What is wrong with the baseline's contract or record. */
  drafts: Draft[];
  caseOf(workload: Workload): Promise<BaseCase>;
}

/** The baseline's workload that a new one was renamed from, or takes the place of. */
export interface FormerWorkload {
  name: string;
  /** The baseline's contract, with the new name in place of that one. */
  contract: Contract;
  isReplaced: boolean;
}

/** What the baseline has for a case. `unavailable` says why a check cannot do without an output here; recording can. */
export type BaseCase = { units?: Units; drafts?: Draft[]; former?: FormerWorkload; isNew?: boolean } & (
  | { state: 'comparable'; snapshot: Snapshot }
  /** The working workload differs from the base's `workload`. `isEditOfBase`: the base only lacks the edit's record. */
  | { state: 'edited'; snapshot: Snapshot; workload: Workload; isEditOfBase?: boolean }
  /** The base lacks the case, and `snapshot` is from the change's own golden/. */
  | { state: 'own-record'; snapshot: Snapshot }
  /** `snapshot` is from a workload that is not at hand any more. */
  | { state: 'outdated'; snapshot: Snapshot; unavailable?: InvalidInput }
  | { state: 'missing'; unavailable?: InvalidInput }
);

export const whyUnavailable = (found: BaseCase): InvalidInput | undefined =>
  'unavailable' in found ? found.unavailable : undefined;
