import type { Contract } from '../../model/contract.js';
import type { Step } from '../../model/location.js';
import type { CaseReport } from '../../model/schemas/report.js';
import type { OwnFailure } from '../../pipeline/case-facts.js';
import type { ContractEdit } from './contract-editor.js';

/** A contract that would fail its own record, with what is known of the change. */
export interface BrokenContract {
  name: string;
  contract: Contract;
  baseContract?: Contract;
  failures: OwnFailure[];
  cases: CaseReport[];
  /** Keys that seem to have been renamed. */
  renames: { from: string; to: string }[];
  /** The edits that let the contract, or one of its outputs, read what is printed now. */
  reread(output: OutputKeys): Repair[];
}

/** Stdout, stderr or an entry of `files`. */
export interface OutputKeys {
  /** Where its keys stand in the contract. */
  at: Step[];
  key?: string;
  contract: Contract;
}

export type Repair = Omit<ContractEdit, 'contract'>;
