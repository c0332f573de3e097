import type { ProjectOptions } from '../model/options.js';
import { InvalidInput, problemOf } from '../model/problem.js';
import type { Migration } from '../model/schemas/migration.js';
import type { Problem } from '../model/schemas/report.js';
import { limitTimeWith } from '../model/time-limit.js';
import { type LoadedContract, loadContractFiles, readDefaults } from '../project/contracts.js';
import { loadMigration, migrationFiles } from '../project/migrations.js';
import { openProject, type Project } from '../project/project.js';
import { type FileChanges, withChanges } from '../project/tree.js';
import { listWorkloads, type WorkloadListing } from '../project/workload-files.js';
import { emptyWorkload, hasWorkload, missingWorkload, readWorkload, type Workload } from '../project/workloads.js';
import { watchdog } from '../targets/watchdog.js';

/** The working tree's contracts, workloads and migrations. */
export interface Suite {
  project: Project;
  /** Of every contract, and of every contract file that could not be read. */
  names: string[];
  contracts: LoadedContract[];
  migrations: Migration[];
  listing: WorkloadListing;
  /** One for each file that could not be read. */
  errors: Problem[];
}

/** `staged` files stand in for those on the disk. */
export async function loadSuite({ cwd = process.cwd(), root }: ProjectOptions, staged?: FileChanges): Promise<Suite> {
  limitTimeWith(watchdog);
  const opened = openProject(cwd, root);
  const project = staged ? { ...opened, tree: withChanges(opened.tree, staged) } : opened;
  const { tree } = project;
  const defaults = readDefaults(tree);
  const [listing, files] = await Promise.all([listWorkloads(project), loadContractFiles(tree, () => defaults)]);
  const errors = files.flatMap(({ error }) => (error ? problemOf(error) : []));
  const migrations: Migration[] = [];
  for (const file of migrationFiles(tree)) {
    try {
      migrations.push(await loadMigration(tree, file));
    } catch (error) {
      errors.push(problemOf(error));
    }
  }
  const names = files.flatMap(({ name, contracts, error }) => (error ? name : contracts.map((loaded) => loaded.name)));
  return { project, names, contracts: files.flatMap(({ contracts }) => contracts), migrations, listing, errors };
}

export function workloadOf({ project: { tree }, listing }: Suite, loaded: LoadedContract, name: string): Workload {
  if (!loaded.written.workloads?.length) return emptyWorkload(name);
  if (!hasWorkload(tree, name)) throw new InvalidInput(missingWorkload(tree, name), loaded.lines.get('workloads'));
  return readWorkload(tree, listing, name);
}
