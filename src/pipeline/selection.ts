import type { Baseline } from '../baselines/baseline.js';
import { digestOf } from '../compare/digest.js';
import { selectsCase } from '../judge/waive.js';
import { DEFAULT_WORKLOAD } from '../model/contract.js';
import type { CheckOptions } from '../model/options.js';
import { InvalidInput } from '../model/problem.js';
import { canonicalJson } from '../model/value.js';
import type { LoadedContract } from '../project/contracts.js';
import { agreementsIn, partnerOf } from '../project/partners.js';
import { treeDigest } from '../project/tree-digest.js';
import { suggest } from '../project/validate.js';
import { expand } from '../targets/placeholders.js';
import type { Suite } from './suite.js';

export interface CaseSelection {
  contracts: { loaded: LoadedContract; baseName: string | undefined; workloads: string[] }[];
  /** The baseline's contracts that the working tree has no more. */
  removed: string[];
  /** A contract's name, and those of the file and the command that it is part of. */
  namesOf(name: string): string[];
  /** A contract as this run runs it, which may be together with others. */
  toRun(loaded: LoadedContract): LoadedContract;
  /** Whether the filters take in a contract's name. All shards of a run give the same answer. */
  includes(name: string): boolean;
  /** Whether the filters leave out some case that these patterns name. */
  leavesOut(patterns: readonly string[]): boolean;
  /** Of the contracts, the filters and the base. */
  digest: string;
}

/** Pairs the working contracts with the baseline's, and applies the filters and the shard. */
export function selectCases(
  suite: Suite,
  baseline: Baseline,
  { cases: filters = [], shard }: CheckOptions,
): CaseSelection {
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

  const byName = new Map(suite.contracts.map((loaded) => [loaded.name, loaded]));
  const workloadsOf = (name: string): string[] => byName.get(name)?.contract.workloads ?? [DEFAULT_WORKLOAD];
  const namesOf = (name: string): string[] => [name, ...(byName.get(name)?.groups ?? groupsOfGone(name, names))];
  const selects = (pattern: string, name: string, workload: string): boolean =>
    namesOf(name).some((each) => selectsCase(pattern, each, workload));
  const unmatched = filters.find(
    (filter) => !names.some((name) => workloadsOf(name).some((workload) => selects(filter, name, workload))),
  );
  if (unmatched !== undefined && suite.errors.length === 0) {
    const valid = unmatched.includes('/')
      ? names.flatMap((name) => workloadsOf(name).map((workload) => `${name}/${workload}`))
      : [...new Set(names.flatMap(namesOf))];
    throw new InvalidInput(`No case matches "${unmatched}". ${suggest(unmatched, valid)}`);
  }

  const batches = shard ? batchesOf(names, suite.contracts) : [];
  const isInShard = (name: string): boolean =>
    !shard || batches.findIndex((batch) => batch.includes(name)) % shard.count === shard.index - 1;
  const matchesFilter = (name: string, workload: string): boolean =>
    filters.length === 0 || filters.some((filter) => selects(filter, name, workload));
  const selected = (name: string): string[] =>
    isInShard(name) ? workloadsOf(name).filter((workload) => matchesFilter(name, workload)) : [];
  const chosen = suite.contracts.filter(({ name }) => selected(name).length > 0);
  const toRun = sharingRuns(chosen, suite.contracts);
  return {
    contracts: chosen.map((loaded) => ({
      loaded: toRun(loaded),
      baseName: baseNameOf(loaded),
      workloads: selected(loaded.name),
    })),
    removed: removed.filter((name) => selected(name).length > 0),
    namesOf,
    toRun,
    includes: (name) => workloadsOf(name).some((workload) => matchesFilter(name, workload)),
    leavesOut: (patterns) =>
      names.some((name) =>
        workloadsOf(name).some(
          (workload) => !matchesFilter(name, workload) && patterns.some((pattern) => selects(pattern, name, workload)),
        ),
      ),
    digest: digestOf(
      canonicalJson([names, suite.contracts.map(({ written }) => written), filters, baseline.description.commit]),
    ),
  };
}

/** Only its name tells which file a removed contract was in. */
function groupsOfGone(name: string, contracts: string[]): string[] {
  return [...name.matchAll(/\./g)]
    .map(({ index }) => name.slice(0, index))
    .filter((start) => !contracts.includes(start));
}

/** Contracts that must run in one shard: the steps of a session, and those that a `sameIn` joins. */
function batchesOf(names: string[], contracts: LoadedContract[]): string[][] {
  let batches = names.map((name) => [name]);
  for (const loaded of contracts) {
    const partners = [loaded, loaded.session?.[0], ...partnersIn([loaded], contracts)].map((each) => each?.name);
    const joined = batches.filter((batch) => batch.some((member) => partners.includes(member)));
    batches = batches.flatMap((batch) =>
      batch === joined[0] ? [joined.flat()] : joined.includes(batch) ? [] : [batch],
    );
  }
  return batches;
}

function partnersIn(some: LoadedContract[], all: LoadedContract[]): LoadedContract[] {
  return some.flatMap((own) =>
    agreementsIn(own.contract).flatMap(({ agreement }) => partnerOf(own, agreement.sameIn, all) ?? []),
  );
}

/** Cuts each session off after the last step that is wanted. A partner is a session of one, so that it runs once. */
function sharingRuns(chosen: LoadedContract[], all: LoadedContract[]): CaseSelection['toRun'] {
  const partners = new Set(partnersIn(chosen, all));
  const wanted = new Set([...chosen, ...partners]);
  const sessions = new Set([...wanted].map((loaded) => loaded.session ?? (partners.has(loaded) ? [loaded] : [])));
  const steps = [...sessions].flatMap((whole) => {
    const session = whole.slice(0, whole.findLastIndex((step) => wanted.has(step)) + 1);
    return session.map((step) => [step.name, { ...step, session }] as const);
  });
  const byName = new Map(steps);
  return (loaded) => byName.get(loaded.name) ?? loaded;
}

/** Equal in all shards of one run, and in none of another tree's. */
export async function suiteDigest({ digest }: CaseSelection, { project, contracts }: Suite): Promise<string> {
  const { repo, root } = project;
  const words = contracts.flatMap(({ contract }) => [...contract.cli, ...contract.args]);
  const named = words.filter((word) => /^\{(repo|root)\}\//.test(word)).map((word) => expand(word, { repo, root }));
  return digestOf(`${digest} ${await treeDigest(project, [...new Set(named)])}`);
}
