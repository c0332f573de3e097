import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { InvalidInput } from '../model/problem.js';
import type { Problem } from '../model/schemas/report.js';
import { listed } from '../model/wording.js';
import { type FormerPlace, prefixOf } from '../project/former-places.js';
import { nulSeparated, tryGit } from '../project/git.js';
import type { Project } from '../project/project.js';
import type { Revision } from '../project/revision.js';

/** The projects inside this one that the change deletes, or moves elsewhere. */
function emptiedBelow(project: Project, { prefix, others }: Revision): FormerPlace[] {
  return others.filter(
    (place) => place.isEmptied && place.prefix !== prefix && place.prefix.startsWith(prefixOf(project)),
  );
}

/** Throws if the search for contracts/ went up from `cwd` past a project that the change deletes. */
export function checkNotPassedOver(project: Project, revision: Revision, cwd: string): void {
  const start = `${relative(project.repo, realpathSync(cwd))}/`;
  const passed = emptiedBelow(project, revision).findLast(({ prefix }) => start.startsWith(prefix));
  if (!passed) return;
  throw new InvalidInput(
    `The base has a project in ${passed.prefix}, and this change removes its contracts. Restore them, or pass --root to say which project to check.`,
  );
}

/** What the comparison with the merge base does not cover. */
export async function uncheckedByBase(project: Project, revision: Revision, ref: string): Promise<Problem[]> {
  const deleted = emptiedBelow(project, revision).map(({ prefix, departed }) => ({
    message: `This change takes ${listed(departed)} out of the project in ${prefix}, which this run does not check. If the project moved, check it in its new place.`,
  }));
  const since = ['diff-tree', '-r', '-z', '--name-only', revision.commit, `${ref}^{commit}`];
  const folder = `${revision.prefix}contracts/`;
  const edited = nulSeparated((await tryGit(project.repo, ['--literal-pathspecs', ...since, '--', folder])) ?? '')
    .map((path) => path.slice(folder.length))
    .filter((path) => !path.startsWith('migrations/') && !path.startsWith('trials/'));
  const message = `${ref} has changed ${listed(edited)} in contracts/ since this branch left it, and those promises were not checked. Merge or rebase, and check again.`;
  return edited.length > 0 ? [...deleted, { message }] : deleted;
}
