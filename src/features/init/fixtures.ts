import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { digestOf } from '../../compare/digest.js';
import { InvalidInput } from '../../model/problem.js';
import { nulSeparated, tryGit } from '../../project/git.js';
import type { NewFiles } from '../../project/new-files.js';
import type { Project } from '../../project/project.js';
import { schemaComment } from '../../project/schema-comment.js';
import { SCRATCH } from '../../project/scratch.js';
import { diskTree, PROJECT_FOLDERS, pathWithin } from '../../project/tree.js';
import { hasWorkload } from '../../project/workloads.js';
import { asName } from './call.js';

export interface Fixture {
  name: string;
  /** The folder that the user named. */
  source: string;
  /** Its place under workloads/. */
  folder: string;
  isNew: boolean;
  /** What was not copied, because git ignores it. */
  ignored: string[];
}

const SETTINGS_HINT = `# Optional settings for the fixture beside this file.
version: 1
# units: 1 # how many items it holds, for \`budget.perUnit\`
# setup: [[git, init]] # commands to run in each fresh copy
`;

/** When the whole project is the fixture, these are not part of it. */
const NOT_COPIED = [...PROJECT_FOLDERS, SCRATCH, 'node_modules'];

export function existingFixture({ root }: Project, name: string): Fixture {
  const folder = join(root, 'workloads', name);
  return { name, source: folder, folder, isNew: false, ignored: [] };
}

/** Makes a workload of what `--workload` names: one that exists, or a folder to copy. */
export async function adoptFixture(given: string, cwd: string, project: Project, files: NewFiles): Promise<Fixture> {
  const { root } = project;
  const isKnown = (name: string): boolean => hasWorkload(diskTree(root), name);
  if (!statSync(resolve(cwd, given), { throwIfNoEntry: false })?.isDirectory()) {
    if (isKnown(given)) return existingFixture(project, given);
    throw new InvalidInput(`--workload ${given} is not a folder. Name the folder that the command should run in.`);
  }
  const source = realpathSync(resolve(cwd, given));
  const place = existingFixture(project, asName(basename(source)));
  if (place.folder === source) return place;
  const fixture = { ...place, source, ignored: await ignoredIn(source) };

  const leftOut = [
    ...NOT_COPIED.map((name) => join(root, name)).filter((path) => pathWithin(source, path)),
    ...fixture.ignored.map((path) => join(source, path)),
  ];
  const isCopied = (path: string): boolean =>
    !relative(source, path).split('/').includes('.git') && !leftOut.some((folder) => pathWithin(folder, path));
  if (isKnown(fixture.name)) {
    if (contentOf(source, isCopied) === contentOf(fixture.folder, () => true)) return fixture;
    throw new InvalidInput(
      `It exists already, with other files than ${given}. Pass --workload workloads/${fixture.name} to use it, or rename ${given}.`,
      { file: `workloads/${fixture.name}` },
    );
  }
  const copyInto = (from: string, to: string): void => {
    files.folder(to);
    for (const name of readdirSync(from).filter((entry) => isCopied(join(from, entry)))) {
      // Node refuses to copy a folder into itself, even where the filter would stop it.
      if (pathWithin(join(from, name), root)) copyInto(join(from, name), join(to, name));
      else cpSync(join(from, name), join(to, name), { recursive: true, verbatimSymlinks: true, filter: isCopied });
    }
  };
  copyInto(source, fixture.folder);
  files.written.push(fixture.folder);
  return withSettings(fixture, project, files);
}

/** An ignored file may hold a secret, and its copy might not be ignored. A folder that is ignored whole was meant. */
async function ignoredIn(folder: string): Promise<string[]> {
  const listing = await tryGit(folder, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  return nulSeparated(listing ?? '').filter((path) => path !== './');
}

function withSettings(fixture: Fixture, project: Project, files: NewFiles): Fixture {
  const file = `workloads/${fixture.name}.yaml`;
  files.write(project.root, file, schemaComment(project, 'workload', file, files) + SETTINGS_HINT);
  return { ...fixture, isNew: true };
}

function contentOf(folder: string, isCounted: (path: string) => boolean): string {
  const tree = diskTree(folder);
  const entries = tree.list('.').filter(({ name }) => isCounted(join(folder, name)));
  return entries
    .map((entry) => {
      const content = entry.isDirectory() ? contentOf(join(folder, entry.name), isCounted) : tree.read(entry.name);
      return `${entry.name} ${digestOf(content ?? '')}`;
    })
    .join('\n');
}

/** Puts the file that `--stdin` names into the workloads, or into a new one called `name` if there is none. */
export function adoptStdin(
  given: string,
  cwd: string,
  { fixtures, name }: { fixtures: Fixture[]; name: string },
  project: Project,
  files: NewFiles,
): { stdin: string; fixtures: Fixture[] } {
  const path = resolve(cwd, given);
  const inside = fixtures.map(({ source }) => pathWithin(source, path)).find(Boolean);
  const isInAll = (file: string | undefined): file is string =>
    file !== undefined && fixtures.length > 0 && fixtures.every(({ folder }) => existsSync(join(folder, file)));
  const shared = [inside, given].find(isInAll);
  if (shared) return { stdin: shared, fixtures };
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InvalidInput(`--stdin ${given} is not a file. Name a file here or in the workload.`);

  const stdin = basename(path);
  const needsOwn = fixtures.length === 0 && !hasWorkload(diskTree(project.root), name);
  const targets = needsOwn ? [withSettings(existingFixture(project, name), project, files)] : fixtures;
  for (const { name: workload, folder, isNew } of targets.length > 0 ? targets : [existingFixture(project, name)]) {
    if (!isNew || existsSync(join(folder, stdin))) {
      throw new InvalidInput(`Stdin is read from the workload. Put ${given} there, and pass it with --workload.`, {
        file: `workloads/${workload}`,
      });
    }
    files.write(folder, stdin, readFileSync(path));
  }
  return { stdin, fixtures: targets };
}
