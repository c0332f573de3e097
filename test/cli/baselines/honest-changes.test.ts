import { expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { contract, expectToMerge, FILES, migration, onBranch, tasks, template } from './support.js';

/** Commits `files` on main, and comes back to the branch. */
function advanceMain(project, files, isRecorded = true) {
  project.commit().git('checkout', 'main');
  project.write(files);
  if (isRecorded) project.must('update');
  project.commit().git('checkout', 'change');
  return project;
}

test('adoption', () => {
  expectToMerge(new Project().write({ README: 'A tool.' }).commit().branch().write(FILES).must('update'), 'pass');
});

test('a declared loss', () => {
  const project = onBranch().write({
    template: template({ id: undefined }),
    'contracts/tool.yaml': contract({ require: ['$.tasks'] }),
  });
  project.must('migrate', 'drop-id', '--reason', 'Nobody reads it.', '--base', 'main').must('update');
  expect(project.read('contracts/migrations/drop-id.yaml')).not.toContain('contract-weakened');
  expectToMerge(project, 'review');
});

test('two updates in one branch', () => {
  const project = onBranch();
  for (const [step, sig] of ['b', 'c'].entries()) {
    const entries = [
      { rule: 'digest-changed', path: '$.sig', to: sig },
      { rule: 'budget-growth', upTo: { tokens: 40 } },
    ];
    project.write({
      template: template({ sig, more: 'word '.repeat(30 * (step + 1)) }),
      [`contracts/migrations/${sig}.yaml`]: migration(...entries),
    });
    project.must('update').commit();
  }
  expectToMerge(project, 'review');
});

test('a migration that is withdrawn', () => {
  const project = onBranch()
    .write({ template: template({ sig: 'b' }) })
    .must('migrate', 'm', '--reason', 'A new scheme.')
    .must('update');
  project.write({ template: template(), 'contracts/migrations/m.yaml': null }).must('update', '--base', 'main');
  expect(project.has('golden/.applied/m')).toBe(false);
  expectToMerge(project, 'pass');
});

test('a branch behind main', () => {
  const project = onBranch().write({ README: 'A tool.' });
  expectToMerge(
    advanceMain(project, {
      template: template({ more: 1 }),
      'contracts/tool.yaml': contract({ require: ['$..*', '$.id', '$.tasks'] }),
    }),
    'pass',
  );
});

test('a conflict in golden/ after a rebase', () => {
  const project = advanceMain(
    onBranch()
      .write({ template: template({ more: 1 }) })
      .must('update'),
    { 'workloads/w/tasks': tasks(11) },
  );
  expect(() => project.git('rebase', 'main')).toThrow();
  expect(project.report('check').verdict).toBe('invalid');
  project.must('update', '--base', 'main').git('add', '--all');
  project.git('-c', 'core.editor=true', 'rebase', '--continue');
  expectToMerge(project, 'pass');
});

test('a conflict in golden/ in the middle of a merge', () => {
  const declared = {
    template: template({ sig: 'b' }),
    'contracts/migrations/m.yaml': migration({ rule: 'digest-changed', path: '$.sig' }),
  };
  const project = advanceMain(
    onBranch()
      .write({ 'workloads/w/tasks': tasks(11) })
      .must('update'),
    declared,
  );
  expect(() => project.git('merge', 'main')).toThrow();
  expect(project.report('update', '--base', 'main')).toMatchObject({ exit: 0, migrations: [] });
  expectToMerge(project, 'review');
});

test('a new workload', () => {
  expectToMerge(
    onBranch()
      .write({ 'workloads/big/tasks': tasks(99), 'contracts/tool.yaml': contract({ workloads: ['w', 'big'] }) })
      .must('update'),
    'pass',
  );
});

test('a larger workload, with the value that follows it', () => {
  const last = (count) => ({
    'workloads/w/tasks': tasks(count),
    'contracts/tool.yaml': contract({ require: [{ path: '$.tasks[-1]', equals: `task number ${count - 1}` }] }),
  });
  expectToMerge(onBranch(last(10)).write(last(50)).must('update'), 'review');
});

test('a renamed contract', () => {
  const project = onBranch()
    .write({ 'contracts/tool.yaml': null, 'contracts/new.yaml': contract({ renamedFrom: 'tool' }) })
    .must('update');
  expect(project.has('golden/tool')).toBe(false);
  expectToMerge(project, 'pass');
});

test('a retired contract', () => {
  const project = onBranch({ 'contracts/other.yaml': contract() }).write({ 'contracts/tool.yaml': null });
  project.must('migrate', 'retire', '--reason', 'The command is gone.').must('update');
  expect(project.has('golden/tool')).toBe(false);
  expectToMerge(project, 'review');
});

test.each([
  ['code that lost a key', { template: template({ id: undefined }) }, { template: template() }, 'pass'],
  [
    'a promise that the code does not keep',
    { 'contracts/tool.yaml': contract({ require: ['$.more'] }) },
    { template: template({ more: 'word '.repeat(40) }) },
    'review',
  ],
  [
    'a mistyped selector',
    { 'contracts/tool.yaml': contract({ digests: ['$.sig', '$.typo'] }) },
    { 'contracts/tool.yaml': contract() },
    'pass',
  ],
  ['a fixture edited without an update', { 'workloads/w/tasks': tasks(3) }, {}, 'review'],
  ['a record that was never committed', { golden: null }, {}, 'pass'],
])('the repair of a main that is red for %s', (_, damage, repair, verdict) => {
  const project = advanceMain(onBranch(), damage, false);
  project.git('reset', '--hard', 'main');
  expect(project.report('check').exit).not.toBe(0);
  expectToMerge(project.write(repair).must('update', '--base', 'main'), verdict);
});
