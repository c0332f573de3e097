import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { digestOf } from '../compare/digest.js';
import { nulSeparated, tryGit } from './git.js';
import type { Project } from './project.js';
import { diskTree, PROJECT_FOLDERS } from './tree.js';

/**
 * Of the commit and all that differs from it. Files that git does not track count only in the project's own folders
 * and among `named`, since a run leaves reports and logs about.
 */
export async function treeDigest({ repo, root, isInGit }: Project, named: string[]): Promise<string> {
  const own = PROJECT_FOLDERS.map((folder) => join(root, folder));
  const files = named.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const places = [...own, ...files].map((path) => relative(repo, path)).filter((path) => !path.startsWith('../'));
  const list = async (...args: string[]): Promise<string[]> =>
    nulSeparated((await tryGit(repo, ['--literal-pathspecs', ...args])) ?? '');
  const below = (place: string): string[] =>
    existsSync(join(repo, place, '.')) && statSync(join(repo, place)).isDirectory()
      ? readdirSync(join(repo, place), { recursive: true }).map((path) => join(place, String(path)))
      : [place];
  const [commit, ...changed] = isInGit
    ? await Promise.all([
        list('rev-parse', 'HEAD^{tree}'),
        list('diff', '--name-only', '--no-renames', '-z', 'HEAD', '--'),
        list('ls-files', '--others', '--exclude-standard', '-z', '--', ...places),
      ])
    : [[], places.flatMap(below)];
  const tree = diskTree(repo);
  const contents = changed
    .flat()
    .sort()
    .map((path) => `${path}\0${digestOf(tree.read(path) ?? '')}`);
  return digestOf([...commit, ...contents].join('\0'));
}
