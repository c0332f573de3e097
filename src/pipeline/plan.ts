import type { BaseContract, Baseline } from '../baselines/baseline.js';
import { chooseBaseline } from '../baselines/choose-baseline.js';
import { followWorkloads } from '../baselines/renamed-workloads.js';
import { waiversFor } from '../judge/waive.js';
import { type Contract, withDefaults } from '../model/contract.js';
import type { CheckOptions, UpdateOptions } from '../model/options.js';
import type { Migration } from '../model/schemas/migration.js';
import { canonicalJson } from '../model/value.js';
import type { LoadedContract } from '../project/contracts.js';
import { formerNameOf } from '../project/workloads.js';
import { commandFromFlag } from '../targets/executable.js';
import { type Workspace, withWorkspace } from '../targets/workspace.js';
import { Readers } from './readers.js';
import { type CaseSelection, selectCases } from './selection.js';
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
  selection: CaseSelection;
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
  const pending = suite.migrations.filter(({ id }) => baseline.isPending(id));
  const isFromGit = baseline.description.commit !== undefined;
  const retired = isFromGit ? await retiredContracts(baseline, suite, pending) : [];
  const contracts = selection.contracts.map(({ loaded, baseName: known, workloads }) => {
    const baseName = known ?? retired.find(({ call }) => call === callOf(loaded.contract))?.name;
    const names = [...selection.namesOf(loaded.name), ...(baseName ? [baseName] : [])];
    const renamedFrom = (workload: string) => formerNameOf(suite.project.tree, workload);
    const base = baseline
      .open(baseName, loaded)
      .then((found) => followWorkloads(found, loaded.contract, renamedFrom, isFromGit));
    return { loaded, names, workloads, base };
  });
  // A live base is built before any case runs in it.
  const opened = await Promise.all(contracts.map(({ base }) => base.catch(() => undefined)));
  const baseContracts = new Map(contracts.map(({ loaded }, index) => [loaded.name, opened[index]?.contract]));
  const readers = new Readers(suite.project, workspace, baseline.description.commit);
  return { options, suite, baseline, selection, contracts, baseContracts, pending, cli, readers, workspace };
}

const callOf = ({ cli, args, workloads }: Contract): string => canonicalJson([cli, args, workloads]);

/** Retiring a contract and adding one with the same call counts as a rename, so the new one keeps the baseline. */
async function retiredContracts(
  baseline: Baseline,
  suite: Suite,
  pending: Migration[],
): Promise<{ name: string; call: string }[]> {
  const retiring = pending.map((migration) => ({
    ...migration,
    allow: migration.allow.filter(({ key }) => key === 'contract'),
  }));
  const retired = [];
  for (const name of baseline.names.filter((each) => !suite.names.includes(each))) {
    const written = await baseline.contractOf(name);
    const contract = written && withDefaults(written);
    if (contract && waiversFor(retiring, [name, name.replace(/\..*/, '')], contract.workloads).length > 0)
      retired.push({ name, call: callOf(contract) });
  }
  return retired;
}
