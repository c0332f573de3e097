import type { Contract } from '../../model/contract.js';
import type { Draft } from '../../model/draft.js';
import type { Metric } from '../../model/sizes.js';
import type { Rule } from './rule.js';

export interface Weakening extends Draft {
  key: string;
  /** A migration that waives a finding which retires this promise covers the edit too. */
  dropped?: string;
  /** In place of `dropped`: whether giving up these promises accounts for all of the edit. */
  follows?(retired: { has(promise: string): boolean }): boolean;
  /** The entry, mask, workload or rule that the edit is about, for a migration's `promise`. */
  edited?: unknown;
  /** The workloads in which the edit gives something up. A migration must account for each. */
  affects?: string[];
  /** It is more likely a slip than a wish, so `migrate` leaves it to be declared on its own. */
  isDeliberate?: boolean;
  /** A budget entry whose `upTo` allows this much covers the edit too. */
  raise?: { metric: Metric; by: number };
  /** The one workload that it concerns, whose case a migration must name. */
  workload?: string;
}

export interface ContractVersions {
  before: Contract;
  after: Contract;
  /** Every rule, for its default severity. */
  rules: readonly Rule[];
  /** The `promiseId` of each added mask that hides something in the baseline's outputs. */
  hidingMasks: ReadonlySet<string>;
  editedWorkloads: ReadonlySet<string>;
  /** The `promiseId` of each old promise whose selector matched nothing, so that dropping it gives nothing up. */
  idlePromises?: ReadonlySet<string>;
  /** Whether an old promise still has something to protect in a workload's output. */
  matchesIn?(promise: string, workload: string): boolean;
  /** The full name, today, of a contract that a `sameIn` names. */
  partnerName?(sameIn: string): string | undefined;
  /** Whether the output breaks the old schema. */
  breaksSchema?: boolean;
}

export type LooserEdit = Pick<Weakening, 'message'> & Partial<Weakening>;

/** The workloads that both versions run on. */
export const sharedWorkloads = ({ before, after }: ContractVersions): string[] =>
  before.workloads.filter((name) => after.workloads.includes(name));
