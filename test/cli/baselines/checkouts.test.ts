import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { briefly, failures, Project } from '../../support/project.js';
import { contract, FILES, gate, onBranch, template } from './support.js';

const loss = { template: template({ sig: 'b' }) };
const LOST = ['digest-changed $.sig'];

function cloneOf(project, ...flags) {
  const clone = new Project();
  clone.git('clone', ...flags, `file://${project.root}`, '.');
  return clone;
}

test('from a subfolder of a monorepo, with a schema outside the project', () => {
  const project = new Project().write({
    ...FILES,
    'schemas/out.json': { type: 'object' },
    'tools/a cli/contracts/tool.yaml': contract({ schema: '../../../schemas/out.json' }),
    'tools/a cli/workloads/w/tasks': '1',
  });
  const inProject = { cwd: 'tools/a cli/workloads' };
  project.commit().must('update', inProject).commit().branch();
  expect(gate(project, inProject).verdict).toBe('pass');
  expect(failures(gate(project.write(loss), inProject))).toEqual(LOST);
});

test("in a linked worktree on a detached HEAD, without touching the user's files or index", () => {
  const linked = new Project();
  const project = onBranch();
  project.git('worktree', 'add', '--detach', linked.root);
  linked.write(loss).git('add', 'template');
  const state = () => [
    readFileSync(linked.git('rev-parse', '--path-format=absolute', '--git-path', 'index')),
    linked.git('--no-optional-locks', 'status', '--short', '--ignored'),
    linked.git('worktree', 'list'),
  ];
  const before = state();
  expect(failures(linked.report('check', { env: { CONTRACT_BASE: 'main' } }))).toEqual(LOST);
  expect(failures(linked.report('check', '--base', 'main', '--live'))).toEqual(LOST);
  expect(state()).toEqual(before);
});

test("in a linked worktree's hook, where git exports GIT_DIR, ignored files stay out of a workload", () => {
  const linked = new Project();
  onBranch({ '.gitignore': '*.log\n' }).git('worktree', 'add', '--detach', linked.root);
  const folder = linked.write({ 'workloads/w/debug.log': '' }).git('rev-parse', '--absolute-git-dir');
  const env = { GIT_DIR: folder, GIT_INDEX_FILE: `${folder}/index`, GIT_PREFIX: '' };
  expect(linked.report('check', '--base', 'main', { env })).toMatchObject({ verdict: 'pass', errors: [] });
});

test("the base is copied under its own .gitattributes, not the change's", () => {
  const project = onBranch({ 'workloads/w/tasks': '1,\n2\n' }).write({ '.gitattributes': 'tasks text eol=crlf\n' });
  const report = project.report('check', '--base', 'main');
  expect([report.verdict, briefly(report)]).toEqual(['pass', []]);
});

test('with core.autocrlf', () => {
  const files = {
    'contracts/tool.yaml': { cli: ['cat', 'notes'], format: 'text', workloads: ['w'] },
    'workloads/w/notes': 'one\ntwo\n',
    'contracts/dos.yaml': { cli: ['printf', 'a\\r\\n'], format: 'text' },
  };
  const clone = cloneOf(onBranch(files), '--config', 'core.autocrlf=true');
  expect(clone.read('workloads/w/notes')).toContain('\r\n');
  expect(clone.report('check', '--base', 'origin/main')).toMatchObject({
    verdict: 'pass',
    cases: [{ change: 'identical' }, { change: 'identical' }],
  });
});

test('a shallow clone is invalid, and the command that it names mends it', () => {
  const clone = cloneOf(onBranch().write(loss).commit(), '--depth', '1');
  const report = clone.report('check', '--base', 'origin/main');
  expect(report.exit).toBe(2);
  clone.git(.../`git (fetch .*?)`/.exec(report.errors[0].message)[1].split(' '));
  expect(failures(clone.report('check', '--base', 'origin/main'))).toEqual(LOST);
});

describe('--live', () => {
  const built = {
    'contracts/tool.yaml': contract({ cli: ['sh', '{repo}/built.sh'], build: [['cp', 'tool.sh', 'built.sh']] }),
    '.gitignore': 'built.sh\n',
  };
  const unrecorded = (files) =>
    new Project()
      .write({ ...FILES, ...files })
      .commit()
      .branch()
      .write({ 'built.sh': FILES['tool.sh'] });

  test('builds and runs the base, with no golden files', () => {
    const project = unrecorded(built);
    expect(gate(project, '--live').verdict).toBe('pass');
    expect(failures(gate(project.write(loss), '--live'))).toEqual(LOST);
  });

  test('follows a project that moved', () => {
    const project = unrecorded(built).write({ ...loss, 'sub/keep': '' });
    project
      .write({ 'contracts/tool.yaml': contract({ ...built['contracts/tool.yaml'], digests: [] }) })
      .git('mv', 'contracts', 'workloads', 'sub');
    expect(failures(gate(project, '--live', '--root', 'sub'))).toEqual([...LOST, 'contract-weakened digests']);
  });

  test('a base that cannot run is no pass', () => {
    expect(
      failures(
        gate(unrecorded({ ...built, 'contracts/tool.yaml': contract({ cli: ['sh', '{repo}/built.sh'] }) }), '--live'),
      ),
    ).toEqual(['baseline-unusable $']);
  });

  test.each([
    ['a failed build', { build: [['false']] }, 'build command'],
    ['the same program with other settings', { cli: ['sh', '/opt/tool.sh', '{repo}/settings'] }, 'same program'],
    ['the same program on both sides', { cli: ['cat', 'tasks'] }, 'same program'],
  ])('%s is invalid', (_, keys, cause) => {
    expect(gate(unrecorded({ 'contracts/tool.yaml': contract(keys) }), '--live')).toMatchObject({
      exit: 2,
      errors: [{ message: expect.stringContaining(cause) }],
    });
  });
});
