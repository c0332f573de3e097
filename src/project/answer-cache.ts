import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnswerStore } from '../model/reader.js';
import { nulSeparated, tryGit } from './git.js';
import type { Project } from './project.js';
import { SCRATCH, scratchFolder } from './scratch.js';

const FOLDER = 'reader';
export const ANSWER_CACHE = `${SCRATCH}/${FOLDER}`;

/** A reader's answers, a file each. Undefined if git tracks any: a change could then bring its own answers. */
export async function openAnswerCache({ root, isInGit, tree }: Project): Promise<AnswerStore | undefined> {
  const tracked = isInGit ? await tryGit(root, ['ls-files', '-z', '--', `:(icase)${SCRATCH}`]) : '';
  // The scratch folder itself is listed if it is a link or a submodule.
  const leadsToCache = (path: string): boolean => path === SCRATCH || `${path}/`.startsWith(`${ANSWER_CACHE}/`);
  if (tracked === undefined || nulSeparated(tracked.toLowerCase()).some(leadsToCache)) return undefined;
  const fileOf = (key: string): string => `${key.replace('sha256:', '')}.txt`;
  return {
    get: (key) => tree.read(`${ANSWER_CACHE}/${fileOf(key)}`)?.toString(),
    set(key, stdout) {
      try {
        writeFileSync(join(scratchFolder(root, FOLDER), fileOf(key)), stdout);
      } catch {
        // In a read-only checkout the reader is asked again next time.
      }
    },
  };
}
