import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { openPullRequest, runAction } from '../github/runner.js';
import { StandIn } from '../github/stand-in.js';
import { CLEAN_ENV, catContract, Project, REPO } from '../support/project.js';

const repo = new Project(REPO);
const { version } = JSON.parse(repo.read('package.json'));

function must(project, program, ...args) {
  const env = {
    ...CLEAN_ENV,
    npm_config_cache: project.path('.npm'),
    npm_config_update_notifier: 'false',
    npm_config_offline: 'true',
    npm_config_audit: 'false',
  };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project.root, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** Releases a copy of this repository, and returns the tarball and a checkout of the tag. */
function release() {
  const source = new Project();
  const files = [
    'README.md',
    'LICENSE',
    '.gitignore',
    'action.yml',
    'package.json',
    'package-lock.json',
    'tsconfig.json',
  ];
  for (const name of [...files, 'bin', 'scripts', 'src'])
    cpSync(repo.path(name), source.path(name), { recursive: true });
  symlinkSync(repo.path('node_modules'), source.path('node_modules'));
  expect(() => must(source.commit(), process.execPath, 'bin/contract.js')).toThrow(
    /exited with 2:.*dist\/ is missing/s,
  );

  must(source, process.execPath, 'scripts/release.js');
  expect(() => must(source, process.execPath, 'scripts/release.js')).toThrow('Raise the version');
  const tag = new Project();
  tag.git('clone', '--branch', `v${version}`, source.root, '.');
  return { tarball: source.path(`output-contract-${version}.tgz`), tag };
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

test("a release needs no build: its tarball checks a project, and its tag runs the README's workflow", async () => {
  const { tarball, tag } = release();
  expect(JSON.parse(tag.read('package.json'))).not.toHaveProperty('scripts');
  expect(tag.read('dist/THIRD-PARTY-NOTICES.txt')).toMatch(/^yaml .*Permission to use/ms);
  expectToWork(install(tarball));
  await expectWorkflowToPass(tag);
});

/** On a project whose CLI has a dependency, and has to be built. */
async function expectWorkflowToPass(tag) {
  const { steps } = parse(/```yaml\n(on: pull_request.*?)```/s.exec(repo.read('README.md'))[1]).jobs.contract;
  expect(steps.at(-1)).toEqual({ uses: `OWNER/contract@v${version}` });
  const runSteps = (project) => {
    for (const { run } of steps) if (run) must(project, 'bash', '-ec', run);
  };
  const origin = new Project().write({
    '.gitignore': 'node_modules\nbuilt.js\n.npm\n',
    'package.json': { scripts: { build: 'cp cli.js built.js' }, dependencies: { owner: 'file:owner' } },
    'owner/package.json': { name: 'owner', version: '1.0.0' },
    'cli.js': "console.log(JSON.stringify(require('owner/package.json')));",
    'contracts/tool.yaml': { cli: ['node', '{repo}/built.js'], format: 'json', require: ['$.name'] },
  });
  must(origin, 'npm', 'install');
  must(origin, 'npm', 'run', 'build');
  const pull = openPullRequest(await StandIn.start(), origin.must('update').commit().branch().commit());
  runSteps(pull.workspace);
  expect(await runAction(pull, { actionPath: tag.root })).toMatchObject({ exit: 0, verdict: 'pass', commands: [] });
  expect(tag.git('status', '--porcelain', '--ignored')).toBe('');
}

/** It checks a project, and the examples of docs/library.md compile and run against it. */
function expectToWork(user) {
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
    'script.ts': script + misuse("measure('', { format: 'toml' })"),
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
}
