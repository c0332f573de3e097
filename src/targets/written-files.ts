import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, resolve } from 'node:path';
import picomatch from 'picomatch/posix.js';
import { type GuardedOutput, STDERR } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import { unlessAbsent } from '../project/tree.js';
import type { Sandbox } from './sandbox.js';

export interface WrittenFile {
  /** Relative to the workload copy, or starting with `{home}/`. */
  name: string;
  /** Absent if the file is larger than the limit. */
  bytes?: Buffer;
}

/** The files that an entry of `files` names, as they are now. */
export function writtenFiles(
  { key, isSingle }: Pick<GuardedOutput, 'key' | 'isSingle'>,
  sandbox: Sandbox,
  limit: number,
): WrittenFile[] {
  const prefix = key.startsWith('{home}/') ? '{home}/' : '';
  const root = prefix ? sandbox.expand('{home}') : sandbox.cwd;
  const inside = (path: string): string => {
    const below = relative(root, path);
    if (!/^\.\.(\/|$)/.test(below)) return below;
    throw new InvalidInput(
      `\`files\` names ${key}, which leads to ${sandbox.hidePaths(path)}, outside the workload copy and {home}. Name a file in one of them.`,
    );
  };
  const pattern = inside(resolve(root, sandbox.expand(key.slice(prefix.length))));
  return (isSingle ? [pattern] : matchesOf(pattern, root)).flatMap((path) => {
    const real = unlessAbsent(() => realpathSync(join(root, path)));
    const stats = real === undefined ? undefined : statSync(real);
    if (!real || !stats?.isFile()) return [];
    inside(real);
    const name = isSingle ? key : (prefix || (path === STDERR ? './' : '')) + path;
    return { name, bytes: stats.size > limit ? undefined : readFileSync(real) };
  });
}

function matchesOf(glob: string, root: string): string[] {
  const isMatch = picomatch(glob, { dot: true });
  const below = (folder: string): string[] =>
    (unlessAbsent(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return entry.isDirectory() ? below(path) : path;
    });
  return below(picomatch.scan(glob).base).filter((path) => isMatch(path));
}
