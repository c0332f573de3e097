import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';

const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const QUIET = 'DO_NOT_TRACK=1 CI=1 CHECKPOINT_DISABLE=1 npm_config_update_notifier=false PYTHONDONTWRITEBYTECODE=1';

const scratch = mkdtempSync(join(tmpdir(), 'bench-init-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.env.PATH = `${inRepo('node_modules/.bin')}:${process.env.PATH}`;
const fixture = join(scratch, 'fixture');
mkdirSync(fixture);
execFileSync('sh', [inRepo('bench/init/fixture.sh')], { cwd: fixture });

export function casesOf(file, names) {
  const cases = Object.entries(parse(readFileSync(file, 'utf8')));
  return cases.filter(([name]) => names.length === 0 || names.includes(name));
}

/** A project in which `init` has run on a shell line. `setCommand` puts another line in its place. */
export function initialised(name, run, isVerbose) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  const contract = (...args) => spawnSync('node', [inRepo('bin/contract.js'), ...args], { cwd, encoding: 'utf8' });
  // The exit code is left out, so that only the output can fail a change.
  const setCommand = (line) =>
    writeFileSync(join(cwd, 'run.sh'), `export ${QUIET}\ncd '${fixture}'\n${line}\nexit 0\n`);
  setCommand(run);
  const { status, stdout, stderr } = contract(...'init tool --root . --pass-env HOME -- sh ./run.sh'.split(' '));
  if (status !== 0) return { refusal: stderr.trim() };
  const written = readFileSync(join(cwd, 'contracts/tool.yaml'), 'utf8');
  if (isVerbose) console.log(stdout, written);
  return { cwd, contract, setCommand, format: parse(written).format };
}
