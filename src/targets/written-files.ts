import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, resolve } from 'node:path';
import picomatch from 'picomatch/posix.js';
import { type GuardedOutput, STDERR } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import { pathWithin, unlessAbsent } from '../project/tree.js';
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
    if (pathWithin(root, path)) return relative(root, path);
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
  return pathsBelow(root, picomatch.scan(glob).base).filter((path) => isMatch(path));
}

function pathsBelow(root: string, folder: string, skipped?: RegExp): string[] {
  return (unlessAbsent(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (skipped?.test(entry.name)) return [];
    return entry.isDirectory() ? pathsBelow(root, path, skipped) : path;
  });
}

/** What a program keeps for itself, and names that `files` would read as a glob. */
const NOT_OFFERED = /^(\.git|\.npm|node_modules|stderr)$|cache|\.(log|lock|pid)$|[*?{}]/i;
const LARGEST_OFFERED = 256 * 1024;

/** Returns a function that gives the text files which were written since, those nearest the top first. */
export function watchFiles(sandbox: Sandbox): () => Required<WrittenFile>[] {
  const roots = Object.entries({ '': sandbox.cwd, '{home}/': sandbox.expand('{home}') });
  const list = () =>
    roots.flatMap(([prefix, root]) =>
      pathsBelow(root, '', NOT_OFFERED).flatMap((below) => {
        const path = join(root, below);
        const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
        const isOffered = stats?.isFile() && stats.size <= LARGEST_OFFERED;
        return isOffered ? { name: prefix + below, path, stamp: `${path} ${stats?.size} ${stats?.mtimeNs}` } : [];
      }),
    );
  const before = new Set(list().map(({ stamp }) => stamp));
  return () =>
    list()
      .filter(({ stamp }) => !before.has(stamp))
      .map(({ name, path }) => ({ name, bytes: readFileSync(path) }))
      .filter(({ bytes }) => isUtf8(bytes) && !bytes.includes(0))
      .sort((a, b) => a.name.split('/').length - b.name.split('/').length);
}
