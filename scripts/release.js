// Makes the tarball, and the tag vVERSION, whose commit holds the built package and the Action. It pushes nothing.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const run = (program, args, options) => execFileSync(program, args, { cwd: root, encoding: 'utf8', ...options }).trim();

function refuse(message) {
  console.error(message);
  process.exit(2);
}

// With no scripts and no dev dependencies, no package manager tries to build a release.
const { scripts: _, devDependencies: __, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const tag = `v${manifest.version}`;
if (run('git', ['tag', '--list', tag])) refuse(`The tag ${tag} exists. Raise the version in package.json.`);
if (run('git', ['status', '--porcelain'])) refuse('There are uncommitted changes. Commit or stash them first.');

await import('./build.js');

const scratch = mkdtempSync(join(tmpdir(), 'contract-release-'));
try {
  const stage = join(scratch, 'package');
  for (const path of [...manifest.files, 'README.md', 'LICENSE', 'action.yml', 'scripts/build-action.sh'])
    cpSync(join(root, path), join(stage, path), { recursive: true });
  writeFileSync(join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  const tarball = run('npm', ['pack', '--silent', '--pack-destination', root], { cwd: stage });

  const GIT_DIR = run('git', ['rev-parse', '--absolute-git-dir']);
  const env = { ...process.env, GIT_DIR, GIT_WORK_TREE: stage, GIT_INDEX_FILE: join(scratch, 'index') };
  run('git', ['add', '--all', '--force'], { cwd: stage, env });
  const tree = run('git', ['write-tree'], { cwd: stage, env });
  run('git', ['tag', tag, run('git', ['commit-tree', tree, '-p', 'HEAD', '-m', `Release ${tag}`])]);
  console.log(`Made ${tarball} and the tag ${tag}. Publish the tag with \`git push origin ${tag}\`.`);
} finally {
  rmSync(scratch, { recursive: true });
}
