import type { Baseline } from '../baselines/baseline.js';
import { digestOf } from '../compare/digest.js';
import { selectsCase } from '../judge/waive.js';
import { DEFAULT_WORKLOAD } from '../model/contract.js';
import type { CheckOptions } from '../model/options.js';
import { InvalidInput } from '../model/problem.js';
import { canonicalJson } from '../model/value.js';
import type { LoadedContract } from '../project/contracts.js';
import { tryGit } from '../project/git.js';
import type { Project } from '../project/project.js';
import { suggest } from '../project/validate.js';
import type { Suite } from './suite.js';

export interface Selection {
  contracts: { loaded: LoadedContract; baseName: string | undefined; workloads: string[] }[];
  /** The baseline's contracts that the working tree has no more. */
  removed: string[];
  /** Whether the filters take in a contract's name. All shards of a run give the same answer. */
  includes(name: string): boolean;
  /** Whether the filters leave out some case that these patterns name. */
  leavesOut(patterns: readonly string[]): boolean;
  /** Of the contracts, the filters and the base. */
  digest: string;
}

/** Pairs the working contracts with the baseline's, and applies the filters and the shard. */
export function selectCases(suite: Suite, baseline: Baseline, { cases: filters = [], shard }: CheckOptions): Selection {
  const baseNameOf = ({ name, contract }: LoadedContract): string | undefined =>
    [name, contract.renamedFrom].find((known) => known !== undefined && baseline.names.includes(known));
  const continued = new Set([...suite.names, ...suite.contracts.map(baseNameOf)]);
  // A contract that could not be read may be the one that continues another.
  const removed =
    suite.contracts.length < suite.names.length ? [] : baseline.names.filter((name) => !continued.has(name));
  const names = [...suite.names, ...removed].sort();
  if (names.length === 0) {
    throw new InvalidInput('There is no contract here. Write one with `contract init -- COMMAND`.', {
      file: 'contracts',
    });
  }

  const workloadsOf = (name: string): string[] =>
    suite.contracts.find((loaded) => loaded.name === name)?.contract.workloads ?? [DEFAULT_WORKLOAD];
  const unmatched = filters.find(
    (filter) => !names.some((name) => workloadsOf(name).some((workload) => selectsCase(filter, name, workload))),
  );
  if (unmatched !== undefined && suite.errors.length === 0) {
    const known = unmatched.includes('/')
      ? names.flatMap((name) => workloadsOf(name).map((workload) => `${name}/${workload}`))
      : names;
    throw new InvalidInput(`No case matches "${unmatched}". ${suggest(unmatched, known)}`);
  }

  const isInShard = (name: string): boolean =>
    !shard || names.indexOf(name) === -1 || names.indexOf(name) % shard.count === shard.index - 1;
  const matchesFilter = (name: string, workload: string): boolean =>
    filters.length === 0 || filters.some((filter) => selectsCase(filter, name, workload));
  const selected = (name: string): string[] =>
    isInShard(name) ? workloadsOf(name).filter((workload) => matchesFilter(name, workload)) : [];
  return {
    contracts: suite.contracts
      .map((loaded) => ({ loaded, baseName: baseNameOf(loaded), workloads: selected(loaded.name) }))
      .filter(({ workloads }) => workloads.length > 0),
    removed: removed.filter((name) => selected(name).length > 0),
    includes: (name) => workloadsOf(name).some((workload) => matchesFilter(name, workload)),
    leavesOut: (patterns) =>
      names.some((name) =>
        workloadsOf(name).some(
          (workload) =>
            !matchesFilter(name, workload) && patterns.some((pattern) => selectsCase(pattern, name, workload)),
        ),
      ),
    digest: digestOf(
      canonicalJson([names, suite.contracts.map(({ written }) => written), filters, baseline.description.commit]),
    ),
  };
}

/** Equal in all shards of one run, and in none of another commit's. */
export async function suiteDigest({ digest }: Selection, { root, isInGit }: Project): Promise<string> {
  return digestOf(`${digest} ${isInGit ? await tryGit(root, ['rev-parse', 'HEAD^{tree}']) : ''}`);
}
