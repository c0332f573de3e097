// Installs the locked dependencies unless they are there already, so that no script needs an earlier step.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));
const { name: packageName, dependencies, devDependencies } = readJson('package.json');
const { packages } = readJson('package-lock.json');

// To prepare a global install from a git URL, npm links its temporary clone in place of the package's folder, and
// later unpacks into that link and deletes the clone. So the package's own folder is put back. The dependency that
// npm had unpacked there by then is lost, but it holds only types.
const target = `${process.env.npm_config_global_prefix}/lib/node_modules/${packageName}`;
if (process.env._PACOTE_NO_PREPARE_ && existsSync(target) && realpathSync(target) === realpathSync(root)) {
  unlinkSync(target);
  mkdirSync(target);
}

const isInstalled = (name) => {
  const folder = `node_modules/${name}`;
  return (
    existsSync(new URL(`${folder}/package.json`, root)) &&
    readJson(`${folder}/package.json`).version === packages[folder].version
  );
};

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // A global install from a git URL runs `prepare` with its own flags, and without the dev dependencies.
  const flags = [
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--global=false',
    '--location=project',
    '--dry-run=false',
  ];
  const cwd = fileURLToPath(root);
  execFileSync('npm', ['ci', ...flags, '--prefix', cwd], { cwd, stdio: ['ignore', process.stderr, process.stderr] });
}
