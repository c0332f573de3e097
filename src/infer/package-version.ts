import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { diskTree } from '../project/tree.js';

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

/** The version in the nearest manifest above the first of `paths` that has one. */
export function packageVersion(paths: string[]): string | undefined {
  return paths.map((path) => existsSync(path) && versionAt(realpathSync(path))).find(Boolean) || undefined;
}
