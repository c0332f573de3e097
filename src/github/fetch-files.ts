import { mkdtempSync } from 'node:fs';
import { join, relative } from 'node:path';
import { loadContractFiles, readDefaults } from '../project/contracts.js';
import { git, tryGit } from '../project/git.js';
import type { Project } from '../project/project.js';
import { checkOutAside } from '../project/revision.js';
import { removeFolder } from '../project/scratch.js';
import { PROJECT_FOLDERS } from '../project/tree.js';

/**
 * A partial clone and Git LFS fetch a file when it is first read, and the step that checks has no token for that.
 * So the base is copied once beforehand, which leaves its files in the clone.
 */
export async function fetchFiles(project: Project, commit: string, isLive: boolean, scratch: string): Promise<void> {
  const { repo, root } = project;
  const settings = await tryGit(repo, ['config', '--get-regexp', '^(remote\\..*\\.promisor|filter\\.lfs\\..*)$']);
  if (!settings) return;
  if (settings.includes('.promisor')) {
    // A diff asks for all the files that it lacks at once, where a checkout asks for each.
    const paths = isLive ? [] : PROJECT_FOLDERS.map((name) => join(relative(repo, root), name));
    const nothing = await git(repo, ['hash-object', '-t', 'tree', '--stdin']);
    await git(repo, ['--literal-pathspecs', 'diff-tree', '-r', '--shortstat', nothing, commit, '--', ...paths]);
  }
  const folder = mkdtempSync(join(scratch, 'base-'));
  try {
    const { tree } = await checkOutAside(project, commit, folder, isLive);
    // Loading a contract reads its schema, which may lie anywhere. The check says what is wrong with one.
    await loadContractFiles(tree, () => readDefaults(tree));
  } finally {
    removeFolder(folder);
  }
}
