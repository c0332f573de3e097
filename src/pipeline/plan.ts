import type { BaseContract, Baseline } from '../baselines/baseline.js';
import { chooseBaseline } from '../baselines/choose-baseline.js';
import type { Contract } from '../model/contract.js';
import type { CheckOptions, UpdateOptions } from '../model/options.js';
import type { Migration } from '../model/schemas/migration.js';
import type { LoadedContract } from '../project/contracts.js';
import { commandFromFlag } from '../targets/executable.js';
import { type Workspace, withWorkspace } from '../targets/workspace.js';
import { Readers } from './readers.js';
import { type Selection, selectCases } from './selection.js';
import type { Suite } from './suite.js';

export interface PlanOptions extends CheckOptions, UpdateOptions {
  /** For a command that prepares a record, to which a case without a baseline is new rather than invalid. */
  isRecording?: boolean;
}

/** A working contract with its counterpart in the baseline. */
export interface PlannedContract {
  loaded: LoadedContract;
  /** By which a migration can name it: its own, its file's and command's, and the baseline's for it. */
  names: string[];
  /** The selected ones. */
  workloads: string[];
  /** Settled. Each case reports a base that could not be opened. */
  base: Promise<BaseContract>;
}

/** All that is fixed before the first case runs. */
export interface Plan {
  options: PlanOptions;
  suite: Suite;
  baseline: Baseline;
  selection: Selection;
  contracts: PlannedContract[];
  /** By the working contract's name. */
  baseContracts: Map<string, Contract | undefined>;
  pending: Migration[];
  /** Replaces each contract's `cli`. */
  cli?: string[];
  readers: Readers;
  workspace: Workspace;
}

/** Chooses the baseline and the cases. The plan holds until `use` ends, when its temporary files are removed. */
export function withPlan<T>(suite: Suite, options: PlanOptions, use: (plan: Plan) => Promise<T>): Promise<T> {
  return withWorkspace(async (workspace) => {
    const baseline = await chooseBaseline(suite.project, options, options.isRecording ?? false, workspace);
    return use(await planAgainst(baseline, suite, options, workspace));
  });
}

export async function planAgainst(
  baseline: Baseline,
  suite: Suite,
  options: PlanOptions,
  workspace: Workspace,
): Promise<Plan> {
  const { cwd = process.cwd() } = options;
  const cli = options.cli === undefined ? undefined : commandFromFlag('--cli', options.cli, cwd);
  const selection = selectCases(suite, baseline, options);
  const contracts = selection.contracts.map(({ loaded, baseName, workloads }) => {
    const names = [...selection.namesOf(loaded.name), ...(baseName ? [baseName] : [])];
    return { loaded, names, workloads, base: baseline.open(baseName, loaded) };
  });
  // A live base is built before any case runs in it.
  const opened = await Promise.all(contracts.map(({ base }) => base.catch(() => undefined)));
  const baseContracts = new Map(contracts.map(({ loaded }, index) => [loaded.name, opened[index]?.contract]));
  const pending = suite.migrations.filter(({ id }) => baseline.isPending(id));
  const readers = new Readers(suite.project, workspace, baseline.description.commit);
  return { options, suite, baseline, selection, contracts, baseContracts, pending, cli, readers, workspace };
}
