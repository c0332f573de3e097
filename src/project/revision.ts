import { mkdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import { type FormerPlace, formerPlaces, formerPrefix } from './former-places.js';
import { git, isShallowClone, nameAtOrigin, nulSeparated, readBlob, resolveCommit, tryGit } from './git.js';
import type { Project } from './project.js';
import { diskTree, PROJECT_FOLDERS, type Tree } from './tree.js';

/** The project as it was at a commit, copied aside. */
export interface Revision {
  commit: string;
  /** The copy's top level. */
  repo: string;
  /** The project's folder in it, with a last slash; empty for the top level. */
  prefix: string;
  tree: Tree;
  /** Of every file in the commit. */
  paths: string[];
  /** The other projects of the commit that have lost contracts since. */
  others: FormerPlace[];
}

const LINK_MODE = '120000';
const MOST_HOPS = 40;

const isAtOrBelow = (path: string, place: string): boolean => path === place || path.startsWith(`${place}/`);

export async function mergeBase({ root, isInGit }: Project, ref: string): Promise<string> {
  if (!isInGit)
    throw new InvalidInput(
      `--base needs a git repository, and ${root} is not in one. Leave --base out to compare with golden/.`,
    );
  const [tip, merging] = await Promise.all([resolveCommit(root, ref), resolveCommit(root, 'MERGE_HEAD')]);
  // In the middle of a merge, the working tree descends from both parents.
  const base = tip && (await tryGit(root, ['merge-base', tip, 'HEAD', ...(merging ? [merging] : [])]));
  if (base) return base;

  const isShallow = await isShallowClone(root);
  const branch = nameAtOrigin(ref);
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

/** Copies the project's files at `commit`, or with `whole` the entire repository, into `folder`. `at` names another project. */
export async function checkOutAside(
  project: Project,
  commit: string,
  folder: string,
  whole: boolean,
  at?: string,
): Promise<Revision> {
  const entries = nulSeparated(await git(project.repo, ['ls-tree', '-r', '-z', commit]));
  const pathIn = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const paths = entries.map(pathIn);
  const links = entries.filter((entry) => entry.startsWith(LINK_MODE)).map(pathIn);
  const others = await formerPlaces(project, commit, paths);
  const prefix = at ?? formerPrefix(project, paths, others);
  const targetOf = (link: string): string =>
    memoize(links, link, () => posix.join(posix.dirname(link), readBlob(project.repo, `${commit}:${link}`).toString()));
  const resolved = (path: string, hops = 0): string => {
    const link = links.find((each) => isAtOrBelow(path, each));
    return link && hops < MOST_HOPS ? resolved(posix.join(targetOf(link), path.slice(link.length)), hops + 1) : path;
  };

  // What a tracked link leads to is copied with it.
  const places = new Set(PROJECT_FOLDERS.map((name) => prefix + name));
  for (const place of whole ? [] : places) {
    for (const link of links.filter((each) => isAtOrBelow(each, place))) places.add(targetOf(link).replace(/\/$/, ''));
    const above = links.find((each) => place.startsWith(`${each}/`));
    if (above && resolved(resolved(place)) === resolved(place)) places.add(above).add(resolved(place));
  }
  const folders = [...places];
  const wanted = whole ? paths : paths.filter((path) => folders.some((place) => isAtOrBelow(path, place)));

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
    const inRepo = resolved(posix.join(prefix, path));
    return paths.includes(inRepo) ? readBlob(project.repo, `${commit}:${inRepo}`) : undefined;
  };
  return {
    commit,
    repo,
    prefix,
    paths,
    others,
    tree: { ...copy, read: (path) => copy.read(path) ?? readOutside(path) },
  };
}
