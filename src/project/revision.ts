import { existsSync, mkdirSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { InvalidInput } from '../model/problem.js';
import { git, nulSeparated, readBlob, resolveCommit, tryGit } from './git.js';
import type { Project } from './project.js';
import { diskTree, type Tree } from './tree.js';

/** The project as it was at a commit, copied aside. */
export interface Revision {
  commit: string;
  /** The copy's top level. */
  repo: string;
  tree: Tree;
}

export async function mergeBase({ root, isInGit }: Project, ref: string): Promise<string> {
  if (!isInGit)
    throw new InvalidInput(
      `--base needs a git repository, and ${root} is not in one. Leave --base out to compare with golden/.`,
    );
  const [tip, merging] = await Promise.all([resolveCommit(root, ref), resolveCommit(root, 'MERGE_HEAD')]);
  // In the middle of a merge, the working tree descends from both parents.
  const base = tip && (await tryGit(root, ['merge-base', tip, 'HEAD', ...(merging ? [merging] : [])]));
  if (base) return base;

  const isShallow = (await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
  const branch = ref.replace(/^(refs\/remotes\/)?origin\//, '');
  const wanted = /^[0-9a-f]{40,}$/.test(ref)
    ? ` ${ref}`
    : /[~^@]/.test(ref)
      ? ''
      : ` ${branch}:refs/remotes/origin/${branch}`;
  const fetch = `git fetch ${isShallow ? '--unshallow ' : ''}origin${wanted}`;
  if (!tip) {
    const then = wanted.includes(':') && branch === ref ? `, then pass --base origin/${branch}` : '';
    throw new InvalidInput(
      `The base ${ref} is not a commit in this clone. Check its spelling, or run \`${fetch}\`${then}.`,
    );
  }
  const cause = isShallow ? 'This clone is too shallow to hold its merge base' : 'HEAD has no merge base';
  throw new InvalidInput(
    `${cause} with ${ref}. Run \`${fetch}\`${isShallow ? '' : ', or name a ref that this branch grew from'}.`,
  );
}

/** Copies the project's files at `commit`, or with `whole` the entire repository, into `folder`. */
export async function checkOutAside(
  project: Project,
  commit: string,
  folder: string,
  whole: boolean,
): Promise<Revision> {
  const paths = nulSeparated(await git(project.repo, ['ls-tree', '-r', '-z', '--name-only', commit]));
  const prefix = formerPrefix(project, paths);
  const folders = ['contracts/', 'workloads/', 'golden/'].map((name) => prefix + name);
  const wanted = whole ? paths : paths.filter((path) => folders.some((name) => path.startsWith(name)));

  // An index of its own leaves the user's index and working tree alone.
  const repo = join(folder, 'base');
  const env = { GIT_INDEX_FILE: join(folder, 'index') };
  const plain = [
    'core.autocrlf=false',
    'core.eol=lf',
    'core.sparseCheckout=false',
    'core.splitIndex=false',
    'core.fsmonitor=false',
    'core.hooksPath=/dev/null',
  ].flatMap((setting) => ['-c', setting]);
  mkdirSync(join(repo, prefix), { recursive: true });
  await git(project.repo, [...plain, 'read-tree', commit], { env });
  // With the copy as its working tree, git reads the .gitattributes of that commit and never the user's.
  const checkOut = [...plain, `--work-tree=${repo}`, 'checkout-index', '-z', '--stdin'];
  await git(project.repo, checkOut, { env, input: wanted.join('\0') });

  const copy = diskTree(join(repo, prefix, '.'));
  // A schema may lie anywhere in the repository.
  const readOutside = (path: string): Buffer | undefined => {
    const inRepo = posix.join(prefix, path);
    return paths.includes(inRepo) ? readBlob(project.repo, `${commit}:${inRepo}`) : undefined;
  };
  return { commit, repo, tree: { ...copy, read: (path) => copy.read(path) ?? readOutside(path) } };
}

/** Where the project was at the base: where it is now, unless that place is new and the change deletes it elsewhere. */
function formerPrefix({ repo, root, tree }: Project, paths: string[]): string {
  const prefix = root === repo ? '' : `${relative(repo, root).replaceAll('\\', '/')}/`;
  const matching = (pattern: RegExp): { path: string; place: string; name: string }[] =>
    paths.flatMap((path) => {
      const [, place, name = ''] = pattern.exec(path) ?? [];
      return place === undefined ? [] : { path, place, name };
    });
  const locks = matching(/^((?:.*\/)?)golden\/([^/]+)\/contract\.lock\.json$/s);
  const contracts = matching(/^((?:.*\/)?)contracts\/([^/]+)\.ya?ml$/is);
  if ([...locks, ...contracts].some(({ place }) => place === prefix)) return prefix;

  const isDeleted = ({ path }: { path: string }): boolean => !existsSync(join(repo, path));
  const present = tree.list('contracts').map(({ name }) => name.replace(/\.ya?ml$/i, ''));
  // A project that is only checked live has no locks, and is known by the names of its contracts.
  const namesakes = [...locks, ...contracts].filter(({ name }) => present.includes(name));
  return [...namesakes, ...locks].find(isDeleted)?.place ?? prefix;
}
