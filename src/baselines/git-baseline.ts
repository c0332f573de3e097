import pLimit from 'p-limit';
import { memoize } from '../model/memo.js';
import { listed } from '../model/wording.js';
import { type LoadedContract, loadContractFiles, readDefaults } from '../project/contracts.js';
import { closestTo, prefixOf } from '../project/former-places.js';
import { readLock, recordedNames } from '../project/golden.js';
import { spentMigrations } from '../project/migrations.js';
import type { Project } from '../project/project.js';
import { checkOutAside, mergeBase } from '../project/revision.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';
import type { Workspace } from '../targets/workspace.js';
import type { BaseContract, Baseline } from './baseline.js';
import { type BaseProject, contractIn, GitContract, isPartOf } from './git-contract.js';
import { InstalledLinks } from './installed-links.js';
import { checkNotPassedOver, uncheckedByBase } from './reach.js';
import { readOrReport } from './unreadable.js';

export interface GitBaselineOptions {
  ref: string;
  live: boolean;
  /** Compare a case that the base lacks with the working golden/. */
  usesWorkingRecord: boolean;
  /** The folder from which the project was looked for, unless it was named. */
  searchedFrom?: string;
}

/** The project at the merge base with a ref: its golden files or, with `live`, its program. */
export async function gitBaseline(
  project: Project,
  options: GitBaselineOptions,
  workspace: Workspace,
): Promise<Baseline> {
  const { ref, live, searchedFrom } = options;
  const commit = await mergeBase(project, ref);
  const copy = async (at?: string): Promise<BaseProject> => {
    const revision = await checkOutAside(project, commit, workspace.newFolder(), live, at);
    const { repo, tree, paths } = revision;
    const files = await loadContractFiles(tree, () => memoize(tree, 'defaults', () => readDefaults(tree)));
    const links = new InstalledLinks(project.repo, { repo, root: tree.root, paths }, workspace);
    return { project, revision, files, options, workspace, builds: pLimit(1), links };
  };
  const own = await copy();
  const { revision, files } = own;
  if (searchedFrom !== undefined) checkNotPassedOver(project, revision, searchedFrom);
  const spent = spentMigrations(revision.tree, project.tree);

  /** A contract that is new here continues the one of its name that the change takes out of another project. */
  const openNew = async (working: LoadedContract): Promise<BaseContract> => {
    const names = [working.name, working.contract.renamedFrom ?? working.name];
    const holders = revision.others.filter(
      ({ prefix, departed }) =>
        prefix !== revision.prefix && departed.some((file) => names.some((name) => isPartOf(file, name))),
    );
    const [place, ...rivals] = closestTo(prefixOf(project), holders);
    if (place && rivals.length === 0) {
      const other = await memoize(own, place.prefix, () => copy(place.prefix));
      return new GitContract(
        other,
        names.find((name) => namesIn(other).includes(name)),
        working,
      ).open();
    }
    const base = await new GitContract(own, undefined, working).open();
    const places = listed(
      holders.map(({ prefix }) => prefix || './'),
      5,
      ' or ',
    );
    const draft = {
      ...baselineUnusable(`${working.name} may have come from ${places}.`),
      next: 'Move one project at a time, or accept that with `contract accept`.',
    };
    return place ? { ...base, drafts: [draft] } : base;
  };
  return {
    description: { kind: live ? 'live' : 'git', name: ref, commit },
    names: namesIn(own),
    warnings: await uncheckedByBase(project, revision, ref),
    contractOf: async (name) =>
      contractIn(files, name)?.written ?? (await readOrReport([], () => readLock(revision.tree, name)))?.contract,
    isPending: (id) => !spent.has(id),
    open: (name, working) => (name === undefined ? openNew(working) : new GitContract(own, name, working).open()),
  };
}

function namesIn({ revision, files }: BaseProject): string[] {
  const recorded = recordedNames(revision.tree);
  // Only the record can tell which contracts an unreadable file stood for.
  const names = files.flatMap(({ name, contracts, error }) =>
    error && !recorded.some((other) => isPartOf(name, other)) ? name : contracts.map((loaded) => loaded.name),
  );
  return [...new Set([...names, ...recorded])];
}
