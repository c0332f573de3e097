import type { RuleId, Severity } from './rule.js';
import type { Selector } from './schemas/contract.js';

/** Where the project is. */
export interface ProjectOptions {
  /** Where to start looking for the project; the current folder by default. */
  cwd?: string;
  /** The folder that holds contracts/. */
  root?: string;
}

/** Which baseline to compare with; the working tree's golden/ by default. */
export interface BaselineOptions {
  /** A git ref. The baseline is the project at the merge base with it. */
  base?: string;
  /** With `base`: build and run the merge base instead of reading its golden files. */
  live?: boolean;
  /** The command line of another executable to use as the baseline. */
  baseCli?: string;
}

export interface RunOptions extends ProjectOptions {
  /** Contract names, case ids or globs; all cases by default. */
  cases?: readonly string[];
  /** A command line that replaces each contract's `cli`. */
  cli?: string;
  /** How many cases run at once; the number of cores by default. */
  jobs?: number;
  /** Run each case this often, and call it invalid if the outputs differ. */
  repeat?: number;
  /** Add to each case the `display` that the HTML report shows. */
  display?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface CheckOptions extends RunOptions, BaselineOptions {
  /** Check part `index` (from 1) of `count`, split by contract. */
  shard?: { index: number; count: number };
}

export interface UpdateOptions extends RunOptions, Pick<BaselineOptions, 'base'> {
  /** Ignore the old record. */
  reset?: boolean;
}

export const SHARD_SYNTAX = 'I/N with I from 1 to N, such as 2/4';

export function parseShard(input: string): CheckOptions['shard'] {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(input)?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : undefined;
}

/** A saved output: a file (`-` is stdin), or the text itself. */
export type SavedOutput = { file: string } | { text: string };

export interface DiffOptions {
  cwd?: string;
  /** A contract file. Its `cli` is not needed. */
  contract?: string;
  /** Judge by the contract that `init` would write for the baseline. */
  infer?: boolean;
  /** Severities, as under a contract's `rules`. */
  rules?: Partial<Record<RuleId, Severity | 'off'>>;
  require?: readonly Selector[];
  digests?: readonly Selector[];
  instructions?: readonly Selector[];
  /** By default the contract's; else as the baseline's file name says; else JSON if it starts like JSON, else text. */
  format?: string;
  /** The candidate's format, if it is another. By default as its file name says, unless `format` is given. */
  candidateFormat?: string;
  /** Whose limits and values apply, if the contract has some for single workloads. */
  workload?: string;
  /** The output of the candidate's detail command, for the contract's projections. */
  detail?: SavedOutput;
  /** Add the `display` that the HTML report shows. */
  display?: boolean;
}
