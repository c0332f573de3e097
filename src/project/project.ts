import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InvalidInput } from '../model/problem.js';
import { recordedNames } from './golden.js';
import { withRecoveredRecord } from './record-swap.js';
import { diskTree, type Tree } from './tree.js';

export interface Project {
  /** With symlinks resolved. */
  root: string;
  /** The root as the user reached it, which a target may print too. */
  givenRoot: string;
  /** The git top level, else the root. */
  repo: string;
  isInGit: boolean;
  tree: Tree;
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function nearestFolder(start: string, test: (folder: string) => boolean): string | undefined {
  if (test(start)) return start;
  return dirname(start) === start ? undefined : nearestFolder(dirname(start), test);
}

/** The nearest folder at or above `cwd` that has contracts/. One with only a record had its contracts deleted. */
export function findRoot(cwd: string): string | undefined {
  const hasRecord = (folder: string): boolean => recordedNames(diskTree(folder)).length > 0;
  return (
    nearestFolder(resolve(cwd), (folder) => isFolder(join(folder, 'contracts'))) ??
    nearestFolder(resolve(cwd), hasRecord)
  );
}

export function openProject(cwd: string, rootFlag?: string): Project {
  const givenRoot = rootFlag === undefined ? findRoot(cwd) : resolve(cwd, rootFlag);
  if (givenRoot === undefined) {
    throw new InvalidInput(
      `There is no contracts/ folder in or above ${cwd}. Start one with \`contract init -- COMMAND\`, or pass --root.`,
    );
  }
  if (!isFolder(givenRoot))
    throw new InvalidInput(`--root ${rootFlag} is not a folder. Name the folder that holds contracts/.`);
  const root = realpathSync(givenRoot);
  // Looking for .git spares most runs a git process.
  const repo = nearestFolder(root, (folder) => existsSync(join(folder, '.git')));
  return {
    root,
    givenRoot,
    repo: repo ?? root,
    isInGit: repo !== undefined,
    tree: withRecoveredRecord(diskTree(root)),
  };
}
