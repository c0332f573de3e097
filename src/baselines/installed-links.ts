import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import { diskTree, pathWithin } from '../project/tree.js';
import { findExecutable, ProgramNotFound } from '../targets/executable.js';
import type { Workspace } from '../targets/workspace.js';

type Env = Record<string, string>;

/** Other people's code, which both sides may share wherever it lies. */
const DEPENDENCY = /(^|\/)(node_modules|(site|dist)-packages|\.?venv|\.pixi|\.tox)(\/|$)/;

const entriesOf = (searchPath = ''): string[] => searchPath.split(delimiter).filter(isAbsolute);

/** `path` relative to `folder`, if it is there and no dependency. */
function ownCodeIn(folder: string, path: string): string | undefined {
  const below = pathWithin(folder, existsSync(path) ? realpathSync(path) : path);
  return below && !DEPENDENCY.test(below) ? below : undefined;
}

function entriesIn(folder: string): { name: string; path: string; isLink: boolean }[] {
  try {
    return diskTree(folder)
      .list('.')
      .map((entry) => ({ name: entry.name, path: join(folder, entry.name), isLink: entry.isSymbolicLink() }));
  } catch {
    // No program gets anything from a folder that cannot be read.
    return [];
  }
}

/**
 * An editable install, a linked package or a search path leads a live base back into the working tree, where it would
 * run the candidate's code and agree with it. This leads them to the base's copy instead.
 */
export class InstalledLinks {
  constructor(
    private readonly working: string,
    private readonly copy: { repo: string; root: string; paths: string[] },
    private readonly workspace: Workspace,
  ) {}

  /** The environment for a run of the base whose program is `program`. */
  redirect(env: Env, program: string): Env {
    const searchPaths = Object.entries(env).filter(([name]) => /(PATH|LIB)$/.test(name));
    const changed = memoize(this, JSON.stringify([program, searchPaths]), () => {
      this.checkPackages(env);
      const moved: Env = Object.fromEntries(searchPaths.map(([name, value]) => [name, this.inSearchPath(value)]));
      const imports = this.pythonPath(env, program).flatMap((folder) => this.inCopy(folder) ?? []);
      if (imports.length > 0)
        moved.PYTHONPATH = [...(moved.PYTHONPATH ? [moved.PYTHONPATH] : []), ...imports].join(delimiter);
      return { ...moved, PATH: [...this.shimsFor(moved.PATH), moved.PATH].join(delimiter) };
    });
    return { ...env, ...changed };
  }

  private inCopy(path: string): string | undefined {
    const below = ownCodeIn(this.copy.repo, path) === undefined ? ownCodeIn(this.working, path) : undefined;
    return below === undefined ? undefined : join(this.copy.repo, below);
  }

  private inSearchPath(value: string): string {
    const moved = (entry: string): string =>
      [isAbsolute(entry) && this.inCopy(entry)].find((path) => path && existsSync(path)) || entry;
    return value.split(delimiter).map(moved).join(delimiter);
  }

  /** A folder that stands in for the commands that link into the working tree, as `npm link` leaves them. */
  private shimsFor(searchPath?: string): string[] {
    const links = entriesOf(searchPath)
      .flatMap(entriesIn)
      .flatMap(({ name, path, isLink }) => {
        const target = isLink && this.inCopy(path);
        return target && this.isOurs(target) ? { name, target } : [];
      });
    if (links.length === 0) return [];
    const folder = join(this.workspace.newFolder(), 'bin');
    mkdirSync(folder, { recursive: true });
    // A link to a file that the base lacks would be passed over for the next command of that name.
    for (const { name, target } of links.reverse())
      writeFileSync(join(folder, name), `#!/bin/sh\nexec '${target.replaceAll("'", "'\\''")}' "$@"\n`, { mode: 0o755 });
    return [folder];
  }

  /** Not a tool that is only installed in a hidden folder of the repository. */
  private isOurs(target: string): boolean {
    return existsSync(target) || !/(^|\/)\./.test(relative(this.copy.repo, target));
  }

  /** Where Python looks for modules, with the folders that editable installs map them to. */
  private pythonPath(env: Env, program: string): string[] {
    if (!this.copy.paths.some((path) => path.endsWith('.py'))) return [];
    const folders = (/(^|\/)python[\d.]*$/.test(program) ? [program] : ['python3', 'python']).flatMap((python) => {
      try {
        const script = 'import sys; print("\\n".join(sys.path))';
        const options = { env: { ...env, PYTHONPATH: '' }, cwd: env.TMPDIR, timeout: 60_000, stdio: 'pipe' } as const;
        return execFileSync(findExecutable(python, this.copy.root, env.PATH ?? ''), ['-c', script], options)
          .toString()
          .split('\n')
          .filter(isAbsolute);
      } catch (error) {
        if (error instanceof ProgramNotFound || 'status' in (error as object)) return [];
        throw error;
      }
    });
    const mapped = folders
      .flatMap(entriesIn)
      .filter(({ name }) => /^_.*editable.*\.py$/.test(name))
      .flatMap(({ path }) => [...readFileSync(path, 'utf8').matchAll(/[:,] ?\[?['"](\/[^'"\n]+)['"]/g)])
      .map(([, path = '']) => dirname(path.replace(/\/__init__\.py$/, '')));
    const all = [...new Set([...folders, ...mapped])];
    if (!isAbsolute(program) || ownCodeIn(this.copy.repo, program) === undefined) {
      const isShared = folders.every((folder) => !DEPENDENCY.test(folder) || !folder.startsWith(`${this.copy.repo}/`));
      if (isShared && all.some((folder) => ownCodeIn(this.copy.repo, folder) !== undefined))
        throw new InvalidInput(
          "The base's `build` installed it into your Python environment, so both sides would run the base's code; install your own tree again, and have `build` make an environment under {root}.",
        );
    }
    return all;
  }

  /** Node finds a package by its folder, so a link to one cannot be led elsewhere. */
  private checkPackages(env: Env): void {
    const { repo, root } = this.copy;
    const folders = [join(repo, 'node_modules'), join(root, 'node_modules'), ...entriesOf(env.NODE_PATH)];
    const linked = folders
      .flatMap(entriesIn)
      .flatMap((entry) => (entry.name.startsWith('@') ? entriesIn(entry.path) : entry))
      .find(({ path, isLink }) => isLink && this.inCopy(path));
    if (!linked) return;
    throw new InvalidInput(
      `With --live the base would load ${linked.name} from your working tree, through a link in ${dirname(linked.path).replace(repo, '{repo}')}; have \`build\` install the base's own copy, or check without --live.`,
    );
  }
}
