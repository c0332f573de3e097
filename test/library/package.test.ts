import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLEAN_ENV, catContract, Project, REPO } from '../support/project.js';

const repo = new Project(REPO);

function must(project, program, ...args) {
  const env = { ...CLEAN_ENV, npm_config_cache: project.path('.npm'), npm_config_update_notifier: 'false' };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project.root, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/**
 * Packs a copy, since npm 10 runs `prepare` in spite of --ignore-scripts and would rebuild dist/ under the other tests.
 */
function pack() {
  const { scripts: _, ...manifest } = JSON.parse(repo.read('package.json'));
  const stage = new Project().write({ 'package.json': manifest });
  for (const folder of manifest.files) cpSync(repo.path(folder), stage.path(folder), { recursive: true });
  return stage.path(must(stage, 'npm', 'pack', '--ignore-scripts', '--silent').trim());
}

/** With the locked production dependencies in place, and no others, the install needs no network. */
function install(tarball) {
  const user = new Project().write({ 'package.json': { type: 'module' } });
  for (const [folder, { dev, devOptional }] of Object.entries(JSON.parse(repo.read('package-lock.json')).packages)) {
    if (folder === '' || dev || devOptional || !existsSync(repo.path(folder))) continue;
    cpSync(repo.path(folder), user.path(folder), { recursive: true });
  }
  // npm would fetch a package anew if its commands were not linked.
  must(user, 'npm', 'rebuild', '--ignore-scripts');
  must(user, 'npm', 'install', '--offline', '--no-audit', '--no-fund', tarball);
  return user;
}

test('the packed package checks a project, and the examples of docs/library.md compile and run against it', () => {
  const user = install(pack());
  const contract = user.path('node_modules/.bin/contract');
  user.write({ 'contracts/list.yaml': catContract({ require: ['$.owner'] }), out: { id: 1, owner: 'ada' } });
  must(user, contract, 'update');
  expect(must(user, contract, 'check')).toContain('PASS');
  expect(() => must(user, contract, 'check', '--cli', 'echo {}')).toThrow(/exited with 1:.*required-missing/s);

  const files =
    "for (const file of ['package.json', 'schemas/contract.schema.json']) require('output-contract/' + file)";
  must(user, process.execPath, '--input-type=commonjs', '--eval', files);

  const [script, suite] = [...repo.read('docs/library.md').matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  const misuse = (call) => `// @ts-expect-error\nexport const misuse = () => ${call};\n`;
  const compile = (...args) =>
    must(user, repo.path('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', ...args);
  user.write({
    'script.ts': script + misuse("measure('', { format: 'yaml' })"),
    'list.test.ts': suite + misuse("expect('list').toKeepContract({ failOn: 'note' })"),
  });
  compile('script.ts');
  const promised = [...script.matchAll(/; \/\/ (.+\n)/g)].map(([, printed]) => printed);
  expect(must(user, process.execPath, 'script.js')).toBe(promised.join(''));

  expect(user.has('node_modules/vitest')).toBe(false);
  symlinkSync(repo.path('node_modules/vitest'), user.path('node_modules/vitest'));
  compile('--noEmit', '--skipLibCheck', 'list.test.ts');
  const result = must(user, process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--reporter=json');
  expect(JSON.parse(result)).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
});
