import type { ProjectOptions } from '../model/options.js';
import { InvalidInput, problemOf } from '../model/problem.js';
import type { Migration } from '../model/schemas/migration.js';
import type { Problem } from '../model/schemas/report.js';
import { limitTimeWith } from '../model/time-limit.js';
import { contractFiles, type LoadedContract, loadContract, readDefaults } from '../project/contracts.js';
import { loadMigration, migrationFiles } from '../project/migrations.js';
import { openProject, type Project } from '../project/project.js';
import { listWorkloads, type WorkloadListing } from '../project/workload-files.js';
import { emptyWorkload, hasWorkload, missingWorkload, readWorkload, type Workload } from '../project/workloads.js';
import { watchdog } from '../targets/watchdog.js';

/** The working tree's contracts, workloads and migrations. */
export interface Suite {
  project: Project;
  /** Of every contract file, whether or not it could be read. */
  names: string[];
  contracts: LoadedContract[];
  migrations: Migration[];
  listing: WorkloadListing;
  /** One for each file that could not be read. */
  errors: Problem[];
}

export async function loadSuite({ cwd = process.cwd(), root }: ProjectOptions): Promise<Suite> {
  limitTimeWith(watchdog);
  const project = openProject(cwd, root);
  const { tree } = project;
  const errors: Problem[] = [];
  const loadEach = async <File, Loaded>(files: File[], load: (file: File) => Loaded): Promise<Awaited<Loaded>[]> => {
    const loaded: Awaited<Loaded>[] = [];
    for (const file of files) {
      try {
        loaded.push(await load(file));
      } catch (error) {
        errors.push(problemOf(error));
      }
    }
    return loaded;
  };
  const defaults = readDefaults(tree);
  const files = contractFiles(tree);
  const [listing, contracts, migrations] = await Promise.all([
    listWorkloads(project),
    loadEach(files, (file) => loadContract(tree, file, defaults)),
    loadEach(migrationFiles(tree), (file) => loadMigration(tree, file)),
  ]);
  return { project, names: files.map(({ name }) => name), contracts, migrations, listing, errors };
}

export function workloadOf({ project: { tree }, listing }: Suite, loaded: LoadedContract, name: string): Workload {
  if (!loaded.written.workloads?.length) return emptyWorkload(name);
  if (!hasWorkload(tree, name)) throw new InvalidInput(missingWorkload(tree, name), loaded.lines.get('workloads'));
  return readWorkload(tree, listing, name);
}
