import type { Problem } from '../../model/schemas/report.js';
import type { DamageKind } from './damage/damage.js';

export interface Tally {
  /** The share of damage that fails, in percent, rounded down to a tenth. Null if there was none to try. */
  score: number | null;
  tried: number;
  caught: number;
}

/** Damage that the contract lets through. */
export interface Survivor {
  contract: string;
  cases: string[];
  /** `view`, `detail`, `stderr` or an entry of `files`. */
  output: string;
  kind: DamageKind;
  path: string;
  quote?: string;
  /** The tokens that it hits, over all its copies in the case that has the most. */
  tokens: number;
  /** What the gate says: `review` is at least shown to a reviewer. */
  verdict: 'pass' | 'review';
  /** A line of YAML that was seen to stop it; null if none was found. */
  fix: string | null;
}

/** A check that the score means something. */
export interface Control {
  name: 'untouched' | 'reformatted' | 'weakened';
  /** A case id, or for `weakened` a contract's name. */
  subject: string;
  ok: boolean;
  /** What went wrong, and the next step. */
  message?: string;
}

export interface ContractAudit extends Tally {
  name: string;
  file: string;
  /** `stderr` or an entry of `files`; absent for stdout. */
  output?: string;
  cases: string[];
  kinds: Partial<Record<DamageKind, Tally>>;
  /** Set if there was too much to try it all: how much distinct damage there is, in how many copies. */
  sampled?: { distinct: number; copies: number; skipped: number };
}

export interface AuditReport extends Tally {
  version: 1;
  verdict: 'pass' | 'fail' | 'invalid';
  minScore?: number;
  seed: number;
  sampled: boolean;
  contracts: ContractAudit[];
  /** Most tokens first. */
  survivors: Survivor[];
  controls: Control[];
  errors: Problem[];
}

export function tallyOf(tried: number, caught: number): Tally {
  return { score: tried === 0 ? null : Math.floor((1000 * caught) / tried) / 10, tried, caught };
}
