import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { catContract, failures, Project } from '../../support/project.js';
import { contract, FILES, gate, migration, onBranch, tasks, template } from './support.js';

const loss = { template: template({ sig: 'b' }) };
const LOST = ['digest-changed $.sig'];
const messages = (problems) => problems.map(({ message }) => message).join('\n');

/** Projects that are checked live need no record, which spares each a run. */
const monorepo = (projects) => {
  const project = new Project().write({ out: '{"sig":"a"}' });
  for (const [place, keys] of Object.entries(projects)) project.write({ [place]: catContract(keys) });
  return project.commit().branch();
};
const GUARDED = { digests: ['$.sig'] };
const changed = { out: '{"sig":"b"}' };

describe('a case keeps its baseline', () => {
  test('when its project moves and leaves the record behind', () => {
    const project = onBranch().write({ ...loss, 'sub/keep': '' });
    project.git('mv', 'contracts', 'workloads', 'sub');
    expect(failures(gate(project, '--root', 'sub'))).toEqual(LOST);
  });

  test('when two projects move at once', () => {
    const project = monorepo({ 'pk/a/contracts/list.yaml': {}, 'pk/b/contracts/list.yaml': GUARDED }).write(changed);
    project.git('mv', 'pk', 'apps');
    expect(gate(project, '--live', '--root', 'apps/b').exit).toBe(1);
    project.git('mv', 'apps/b', 'apps/c');
    expect(failures(gate(project, '--live', '--root', 'apps/c'))).toEqual(['baseline-unusable $']);
  });

  test('when its contract moves to another project', () => {
    const project = monorepo({
      'a/contracts/one.yaml': GUARDED,
      'a/contracts/two.yaml': {},
      'b/contracts/three.yaml': {},
    });
    project.write(changed).git('mv', 'a/contracts/one.yaml', 'b/contracts');
    expect(failures(gate(project, 'one', '--live', '--root', 'b'))).toEqual(LOST);
  });

  test('when its contract is retired, and another makes the same call', () => {
    const project = onBranch().write({
      ...loss,
      'contracts/migrations/m.yaml': migration({ rule: 'contract-weakened', key: 'contract' }),
    });
    project.git('mv', 'contracts/tool.yaml', 'contracts/new.yaml');
    expect(failures(gate(project))).toEqual(LOST);
  });

  test('when its workload is renamed, with the promises that name it', () => {
    const naming = (name) => ({
      'contracts/tool.yaml': contract({
        workloads: [name],
        exit: { [name]: 0 },
        budget: { max: { bytes: { [name]: 900 } } },
      }),
    });
    const project = onBranch(naming('w')).write({ ...naming('v'), 'workloads/v.yaml': { renamedFrom: 'w' } });
    project.git('mv', 'workloads/w', 'workloads/v');
    expect(gate(project.must('update'))).toMatchObject({ verdict: 'pass', warnings: [] });
    expect(failures(gate(project.write(loss)))).toEqual(LOST);
  });

  test('when a migration drops its workload, and another takes its place', () => {
    const project = onBranch().write({
      ...loss,
      'workloads/w': null,
      'workloads/v/tasks': tasks(3),
      'contracts/tool.yaml': contract({ workloads: ['v'] }),
      'contracts/migrations/m.yaml': migration({ rule: 'contract-weakened', key: 'workloads' }),
    });
    expect(failures(gate(project.must('update')))).toEqual(LOST);
  });

  test('when its contract is a tracked link', () => {
    const project = new Project().write({
      out: '{"sig":"a"}',
      'common/tool.yaml': catContract({ ...GUARDED, schema: 's.json' }),
      'common/s.json': {},
      'contracts/.keep': '',
    });
    for (const name of ['tool.yaml', 's.json']) symlinkSync(`../common/${name}`, project.path(`contracts/${name}`));
    expect(failures(gate(project.must('update').commit().branch().write(changed)))).toEqual(LOST);
  });
});

describe('the run says so', () => {
  test('if golden/ is not in the repository', () => {
    const ignored = onBranch({ '.gitignore': 'golden/\n' });
    expect(failures(gate(ignored))).toEqual(['baseline-unusable $']);

    const nested = new Project().write(FILES);
    cpSync(ignored.path('golden'), nested.path('golden'), { recursive: true });
    new Project(nested.path('golden')).commit();
    expect(gate(nested.commit().branch()).cases[0].findings[0].message).toContain('submodule');
  });

  test('if the project of the current folder is deleted', () => {
    const project = monorepo({ 'contracts/top.yaml': {}, 'pk/a/contracts/a.yaml': GUARDED }).write({
      'pk/a/contracts': null,
    });
    expect(messages(gate(project, '--live', { cwd: 'pk/a' }).errors)).toContain('has a project in pk/a/');
    expect(messages(gate(project, '--live').warnings)).toContain('takes a out of the project in pk/a/');
  });

  test('if a case is new, as beside a project that a sparse checkout leaves out', () => {
    const project = monorepo({ 'pk/a/contracts/a.yaml': GUARDED })
      .write({ 'pk/b/contracts/b.yaml': catContract() })
      .commit();
    project.git('sparse-checkout', 'set', 'pk/b');
    const report = gate(project, '--live', '--root', 'pk/b');
    expect(report).toMatchObject({ exit: 0, cases: [{ change: 'new' }] });
    expect(messages(report.warnings)).toContain('no baseline for b/default');
  });

  test('if main has made promises since the branch left it', () => {
    const project = monorepo({ 'contracts/tool.yaml': {} });
    project.git('checkout', 'main');
    project
      .write({ 'contracts/tool.yaml': catContract(GUARDED) })
      .commit()
      .git('checkout', 'change');
    expect(messages(gate(project.write(changed), '--live').warnings)).toContain('main has changed tool.yaml');
  });
});

describe('a live base runs its own code', () => {
  const started = (cli, files) =>
    new Project().write({ 'contracts/tool.yaml': { cli, format: 'json', ...GUARDED }, ...files });
  const onPath = (folder) => ({ env: { PATH: `${folder}:${process.env.PATH}` } });

  test('though a linked command leads to the working tree', () => {
    const script = (sig) => ({ 'cli.sh': `#!/bin/sh\necho '{"sig":"${sig}"}'\n` });
    const [project, bin] = [started(['sh', '{repo}/run.sh'], { 'run.sh': 'my-tool', ...script('a') }), new Project()];
    chmodSync(project.path('cli.sh'), 0o755);
    symlinkSync(project.path('cli.sh'), bin.path('my-tool'));
    project.commit().branch().write(script('b'));
    expect(failures(gate(project, '--live', onPath(bin.root)))).toEqual(LOST);
  });

  test.skipIf(spawnSync('python3', ['-c', 'import venv']).status !== 0)('though Python has an editable install', () => {
    const module = (sig) => ({ 'src/my_tool.py': `print('{"sig":"${sig}"}')` });
    const [project, venv] = [
      started(['python3', '-B', '{repo}/run.py'], { 'run.py': 'import my_tool', ...module('a') }),
      new Project(),
    ];
    spawnSync('python3', ['-m', 'venv', '--without-pip', venv.root]);
    const site = spawnSync(venv.path('bin/python3'), ['-c', 'import site; print(site.getsitepackages()[0])']);
    new Project(site.stdout.toString().trim()).write({ 'my_tool.pth': project.path('src') });
    project.commit().branch().write(module('b'));
    expect(failures(gate(project, '--live', onPath(venv.path('bin'))))).toEqual(LOST);
  });

  test('or not at all, if its build links a package of the working tree', () => {
    const project = new Project();
    const build = [
      ['mkdir', 'node_modules'],
      ['ln', '-s', project.path('lib'), 'node_modules/lib'],
    ];
    project
      .write({ out: '{}', 'lib/index.js': '', 'contracts/tool.yaml': catContract({ build }) })
      .commit()
      .branch();
    const { exit, cases } = gate(project, '--live');
    expect([exit, messages(cases[0].findings)]).toEqual([
      1,
      expect.stringContaining('would load lib from your working tree'),
    ]);
  });
});
