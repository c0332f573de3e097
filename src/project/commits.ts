import { InvalidInput } from '../model/problem.js';
import { git, isShallowClone, nulSeparated, readBlobs, resolveCommit } from './git.js';
import type { Project } from './project.js';

export interface Commit {
  hash: string;
  /** The first parent. A root has none, nor has the oldest commit of a shallow clone. */
  parent?: string;
  /** When it was committed, in ISO 8601. */
  date: string;
  subject: string;
  /** The clone is shallow, and lacks what came before this commit. */
  isCutOff: boolean;
}

export interface CommitQuery {
  /** `TIP` or `FROM..TIP`. */
  range: string;
  /** Only the commits that change these, relative to the project root. */
  paths?: readonly string[];
  /** Only the newest so many. */
  most?: number;
}

/** A range's commits along first parents, oldest first, so that a merged branch is one step. */
export async function listCommits(
  { root, isInGit }: Project,
  { range, paths = [], most }: CommitQuery,
): Promise<Commit[]> {
  if (!isInGit)
    throw new InvalidInput(`History is read from git, and ${root} is not in a repository. Run it in a clone.`);
  const [tip = '', from] = range
    .split(/\.{2,3}/, 2)
    .map((end) => end || 'HEAD')
    .reverse();
  const [newest, oldest, isShallow] = await Promise.all([
    resolveCommit(root, tip),
    from && resolveCommit(root, from),
    isShallowClone(root),
  ]);
  // A start that a shallow clone lacks lies before all that it has.
  if (!newest || (from && !oldest && !isShallow))
    throw new InvalidInput(
      `${newest ? from : tip} is not a commit in this clone. Give a range such as v1.0..HEAD, and name cases with --case.`,
    );
  const listed = await git(root, [
    'rev-list',
    '--first-parent',
    '--reverse',
    '--format=%H%x00%P%x00%cI%x00%s',
    ...(most === undefined ? [] : [`--max-count=${most}`]),
    newest,
    ...(oldest ? [`^${oldest}`] : []),
    '--',
    ...paths,
  ]);
  return listed.split('\n').flatMap((line) => {
    const [hash = '', parents, date = '', subject = ''] = line.split('\0');
    if (parents === undefined) return [];
    return { hash, parent: parents.split(' ')[0] || undefined, date, subject, isCutOff: isShallow && parents === '' };
  });
}

/** Files by their path below the project root. */
export type StoredFiles = Map<string, { blob: string; bytes?: Buffer }>;

/** The files in some folders at a commit, read without a checkout. What `known` has already is not read again. */
export async function filesAt(
  { root }: Project,
  commit: string,
  folders: readonly string[],
  known: StoredFiles,
): Promise<StoredFiles> {
  const entries = nulSeparated(await git(root, ['ls-tree', '-r', '-z', commit, '--', ...folders])).flatMap((entry) => {
    const [, blob, path] = /^\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    return blob && path ? { blob, path } : [];
  });
  const changed = entries.filter(({ blob, path }) => known.get(path)?.blob !== blob);
  const read = readBlobs(
    root,
    changed.map(({ blob }) => blob),
  );
  return new Map(
    entries.map(({ blob, path }) => [
      path,
      { blob, bytes: known.get(path)?.blob === blob ? known.get(path)?.bytes : read.get(blob) },
    ]),
  );
}
