import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { groupBy } from '../model/group.js';
import { contractFiles } from './contracts.js';
import { git, nulSeparated, tryGit } from './git.js';
import type { Project } from './project.js';

/** A project of an earlier commit that has lost contract files since. */
export interface FormerPlace {
  /** Its folder in the repository, with a last slash; empty for the top level. */
  prefix: string;
  /** The names of those files. */
  departed: string[];
  /** It has none left. */
  isEmptied: boolean;
}

const CONTRACT_FILE = /^((?:.*\/)?)contracts\/(?!_defaults\.)([^/]+)\.ya?ml$/is;

export const prefixOf = ({ repo, root }: Project): string => (root === repo ? '' : `${relative(repo, root)}/`);

/** The other projects of `commit`, whose files are `paths`, that the working tree has taken contracts from. */
export async function formerPlaces(project: Project, commit: string, paths: string[]): Promise<FormerPlace[]> {
  const { repo } = project;
  const files = paths.flatMap((path) => {
    const [, prefix, name = ''] = CONTRACT_FILE.exec(path) ?? [];
    return prefix === undefined || prefix === prefixOf(project) ? [] : { path, prefix, name };
  });
  const absent = new Set(files.filter(({ path }) => !existsSync(join(repo, path))).map(({ path }) => path));
  if (absent.size === 0) return [];
  // A sparse checkout leaves out files that the change does not delete.
  for (const line of nulSeparated(await git(repo, ['ls-files', '-t', '-z', '--', ':(glob)**/contracts/*'])))
    if (line.startsWith('S ')) absent.delete(line.slice(2));

  const places: FormerPlace[] = [];
  for (const [prefix, own] of groupBy(files, (file) => file.prefix)) {
    const departed = own.filter(({ path }) => absent.has(path)).map(({ name }) => name);
    if (departed.length > 0 && (await isProject(repo, commit, prefix)))
      places.push({ prefix, departed, isEmptied: departed.length === own.length });
  }
  return places;
}

/** Other tools keep YAML in a contracts/ folder too. */
async function isProject(repo: string, commit: string, prefix: string): Promise<boolean> {
  const search = ['grep', '-qE', `(^|[^[:alnum:]_-])cli["']?[[:space:]]*:`, commit, '--', `${prefix}contracts`];
  return (await tryGit(repo, ['--literal-pathspecs', ...search])) !== undefined;
}

/** Where the project was: where it is now or, if that place is new, in the emptied project that is most like it. */
export function formerPrefix(project: Project, paths: string[], places: FormerPlace[]): string {
  const here = prefixOf(project);
  const isOld = paths.some((path) => path === `${here}contracts` || CONTRACT_FILE.exec(path)?.[1] === here);
  const emptied = isOld ? [] : places.filter(({ isEmptied }) => isEmptied);
  const names = contractFiles(project.tree).map(({ name }) => name);
  const sharedNames = ({ departed }: FormerPlace): number => departed.filter((name) => names.includes(name)).length;
  const [place, rival] = best(closestTo(here, emptied), sharedNames);
  return place && !rival ? place.prefix : here;
}

/** The places whose paths end in the most folders of `prefix`. */
export function closestTo(prefix: string, places: FormerPlace[]): FormerPlace[] {
  const own = prefix.split('/').reverse();
  return best(places, (place) => {
    const other = place.prefix.split('/').reverse();
    return [...own, undefined].findIndex((folder, index) => folder === undefined || folder !== other[index]);
  });
}

function best<T>(entries: T[], score: (entry: T) => number): T[] {
  const top = Math.max(...entries.map(score));
  return entries.filter((entry) => score(entry) === top);
}
