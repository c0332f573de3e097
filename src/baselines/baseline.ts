import type { Contract } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import type { InvalidInput } from '../model/problem.js';
import type { Report } from '../model/schemas/report.js';
import type { Snapshot } from '../model/snapshot.js';
import type { LoadedContract } from '../project/contracts.js';
import type { Workload } from '../project/workloads.js';

/** The contracts as they were, their outputs, and the migrations already spent. */
export interface Baseline {
  description: NonNullable<Report['baseline']>;
  /** The names of its contracts. */
  names: string[];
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

export interface BaseCase {
  /** The output to compare with. */
  snapshot?: Snapshot;
  /** The baseline's output on a workload that is not at hand any more. */
  outdated?: Snapshot;
  /** The base's copy of the workload, if the working one was edited. */
  workload?: Workload;
  /** The edit was on the base already, which only lacks its record. */
  isEditOfBase?: boolean;
  /** The base lacks the case, and `snapshot` is from the change's own golden/. */
  isOwnRecord?: boolean;
  units?: number;
  drafts?: Draft[];
  /** Why a check cannot do without a `snapshot` here. Recording can. */
  unavailable?: InvalidInput;
}
