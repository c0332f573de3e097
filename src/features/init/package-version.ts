import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import { diskTree } from '../../project/tree.js';

const MANIFESTS = {
  'package.json': /"version"\s*:\s*"([^"]+)"/,
  'pyproject.toml': /^version\s*=\s*["']([^"']+)/m,
  'Cargo.toml': /^version\s*=\s*"([^"]+)/m,
};

function versionAt(path: string): string | undefined {
  const versions = Object.entries(MANIFESTS).map(
    ([file, field]) => field.exec(diskTree(path).read(file)?.toString() ?? '')?.[1],
  );
  return versions.find(Boolean) ?? (dirname(path) === path ? undefined : versionAt(dirname(path)));
}

/** The version in the nearest manifest above the script, else above the program, else above `cwd`. */
export function packageVersion([program = '', ...rest]: string[], cwd: string): string | undefined {
  const places = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, program));
  return [...rest.filter(isAbsolute), places.find(existsSync) ?? cwd, cwd]
    .filter(existsSync)
    .map((path) => versionAt(realpathSync(path)))
    .find(Boolean);
}
