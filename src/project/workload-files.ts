import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem } from '../model/schemas/report.js';
import { listed } from '../model/wording.js';
import { git, nulSeparated } from './git.js';
import type { Project } from './project.js';
import type { Tree } from './tree.js';

export interface ListedFile {
  /** Relative to the workload's folder. */
  path: string;
  isFolder?: boolean;
  /** Git stores it with LF, and this checkout turned that into CRLF. */
  isConverted?: boolean;
}

/** Which files make up each workload. */
export interface WorkloadListing {
  filesOf(name: string): ListedFile[];
  warningsOf(name: string): Problem[];
}

export function everyFile(tree: Tree): WorkloadListing {
  const below = (folder: string, prefix: string): ListedFile[] =>
    tree.list(folder).flatMap((entry) => {
      const path = prefix + entry.name;
      return entry.isDirectory()
        ? [{ path, isFolder: true }, ...below(`${folder}/${entry.name}`, `${path}/`)]
        : { path };
    });
  return { filesOf: (name) => below(`workloads/${name}`, ''), warningsOf: () => [] };
}

/** The files that git would track, so that a workload is the same on every clone. */
export async function listWorkloads({ root, isInGit, tree }: Project): Promise<WorkloadListing> {
  if (!isInGit || !existsSync(join(root, 'workloads'))) return everyFile(tree);
  const list = async (...flags: string[]): Promise<string[]> =>
    nulSeparated(await git(join(root, 'workloads'), ['ls-files', '-z', '--others', '--exclude-standard', ...flags]));
  const [tracked, ignored] = await Promise.all([list('--cached', '--eol'), list('--ignored', '--directory')]);

  const files = new Map<string, Map<string, ListedFile>>();
  for (const entry of tracked) {
    const [, endings = '', name = '', path] = /^([^\t]*)\t([^/]*)\/(.*)$/s.exec(entry) ?? [];
    if (path === undefined) continue;
    const isConverted = /^i\/lf\s+w\/crlf/.test(endings) && !endings.includes('eol=crlf');
    files.set(name, (files.get(name) ?? new Map()).set(path, { path, isConverted }));
  }
  return {
    filesOf: (name) => [...(files.get(name)?.values() ?? [])],
    warningsOf(name) {
      const left = ignored.filter((path) => path.startsWith(`${name}/`) || path === './');
      const isNothing =
        !files.has(name) && !['yaml', 'yml'].some((extension) => tree.read(`workloads/${name}.${extension}`));
      if (left.length === 0 && isNothing && existsSync(join(root, 'workloads', name))) {
        return [
          {
            message: `Git keeps no empty folder, so other clones will lack this workload. Add an empty workloads/${name}.yaml.`,
            file: `workloads/${name}`,
          },
        ];
      }
      if (left.length === 0) return [];
      const message = `Git ignores ${listed(left)}, so it is not part of the workload. Add it with \`git add -f\`, or make it in \`setup\`.`;
      return [{ message, file: `workloads/${name}` }];
    },
  };
}
