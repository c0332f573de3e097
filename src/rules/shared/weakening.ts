import type { Contract } from '../../model/contract.js';
import type { Draft } from '../../model/draft.js';
import type { Metric } from '../../model/sizes.js';
import type { Rule } from './rule.js';

export interface Weakening extends Draft {
  key: string;
  /** A migration that waives a finding which retires this promise covers the edit too. */
  dropped?: string;
  /** So does a budget entry whose `upTo` allows this. */
  raise?: { metric: Metric; by: number };
  /** The one workload that it concerns, whose case a migration must name. */
  workload?: string;
}

export interface ContractEdit {
  before: Contract;
  after: Contract;
  /** Every rule, for its default severity. */
  rules: readonly Rule[];
  /** The `promiseId` of each added mask that hides something in the baseline's outputs. */
  hidingMasks: ReadonlySet<string>;
  editedWorkloads: ReadonlySet<string>;
  /** The `promiseId` of each old promise whose selector matched nothing, so that dropping it gives nothing up. */
  idlePromises?: ReadonlySet<string>;
}

export type LooserEdit = Pick<Weakening, 'message'> & Partial<Weakening>;
