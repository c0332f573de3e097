// Checks the example, then three candidates for it, in a temporary copy so that the checkout stays clean.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const repo = fileURLToPath(new URL('..', import.meta.url));
const copy = mkdtempSync(join(tmpdir(), 'contract-demo-'));
const program = join(copy, 'examples/tasks/tasks.js');
const { CONTRACT_BASE: _, ...env } = process.env;

function contract(cwd, args, expectedExit) {
  console.log(`$ contract ${args.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}\n`);
  const { status } = spawnSync(process.execPath, [join(repo, 'bin/contract.js'), ...args], {
    cwd,
    env,
    stdio: 'inherit',
  });
  if (status !== expectedExit) throw new Error(`The demo expected exit code ${expectedExit}, and got ${status}.`);
  console.log();
}

function heading(text) {
  console.log(`\n=== ${text}\n`);
}

function editProgram(from, to) {
  const source = readFileSync(program, 'utf8');
  if (!source.includes(from)) throw new Error(`The example no longer holds ${from}.`);
  writeFileSync(program, source.replace(from, to));
}

try {
  for (const folder of ['contracts', 'workloads', 'golden', 'examples'])
    cpSync(join(repo, folder), join(copy, folder), { recursive: true });
  writeFileSync(join(copy, 'package.json'), '{ "type": "module" }');
  const identity = ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com', '-c', 'commit.gpgsign=false'];
  for (const step of [
    'init --initial-branch=main',
    'add --all',
    'commit --no-verify --message Base',
    'switch --create smaller',
  ])
    execFileSync('git', [...identity, ...step.split(' ')], { cwd: copy, env, stdio: 'pipe' });

  heading('1. The example, unchanged');
  contract(repo, ['check', 'brief', 'list', 'logs', 'next', 'report', 'tasks'], 0);

  heading('2. A candidate that only drops whitespace: smaller, and it passes');
  editProgram('JSON.stringify(compute(), null, 2)', 'JSON.stringify(compute())');
  contract(copy, ['check', 'next'], 0);

  heading('3. A candidate that also lost a key, a digest and an obligation: smaller still, and it fails');
  editProgram('title: task?.title ?? null,', '');
  editProgram('.slice(0, 16)', '.slice(0, 8)');
  editProgram('spend once', 'spend');
  contract(copy, ['check', 'next'], 1);

  heading('4. The same candidate, with its losses accepted: a reviewer decides');
  contract(copy, ['accept', 'next', '--reason', 'The host now shows titles and limits spending itself.'], 0);
  contract(copy, ['check', 'next', '--base', 'main'], 0);
} finally {
  rmSync(copy, { recursive: true, force: true });
}
