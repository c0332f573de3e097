import type { Contract } from './contract.js';
import type { Selector } from './schemas/contract.js';
import type { Sizes } from './sizes.js';

/** What one process printed. */
export interface Capture {
  /** With machine paths turned into placeholders and secrets redacted. */
  stdout: string;
  /** Null when the process was aborted. */
  exit: number | null;
  /** Why the process did not end by itself. */
  aborted?: string;
  notUtf8?: boolean;
  /** The end of stderr, for diagnosis only. */
  stderr?: string;
  /** Stdout as the consumer got it, when that differs from `stdout`. */
  raw?: string;
  /** `stdout` before `redact` changed it. Only ever measured. */
  unredacted?: string;
  /** Sizes that were measured before, and how. */
  measured?: Pick<Contract, 'format' | 'tokenizer'> & { sizes: Sizes };
}

/** One side of a comparison, whether read from golden files or just captured. */
export interface Snapshot extends Capture {
  /** The run's other outputs, by name. `null`: the run gave none. Absent: it is not at hand, as with saved files. */
  outputs?: Record<string, Capture | null>;
  /** What the contracts that a `sameIn` names printed on the same workload, by that name. */
  partners?: ReadonlyMap<string, Partner>;
  /** What a step's `save` did not find. */
  unsaved?: { name: string; selector: Selector; cause: string };
  /** The earlier step that kept this one from being run. */
  stoppedBy?: string;
  /** Set if it is stderr or a file, judged as a case of its own. */
  name?: string;
  /** It stands in for a file that the run did not write. */
  isUnwritten?: boolean;
}

export interface Partner {
  name: string;
  contract: Contract;
  capture: Capture;
}
