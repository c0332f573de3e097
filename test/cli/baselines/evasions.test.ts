import { expect, test } from 'vitest';
import { failures } from '../../support/project.js';
import { contract, gate, migration, onBranch, tasks, template } from './support.js';

// Each of these edits turns a plain `contract check` green. None gets through the pre-merge gate.

const withoutId = { template: template({ id: undefined }) };
const reset = (project, files) => project.write(files).must('update', '--reset');

test('golden files and contract rewritten with --reset', () => {
  const project = reset(onBranch(), { ...withoutId, 'contracts/tool.yaml': contract({ require: ['$.tasks'] }) });
  expect(project.report('check').verdict).toBe('pass');
  expect(failures(gate(project))).toEqual(['required-missing $.id', 'contract-weakened require']);
});

test('the contract deleted', () => {
  expect(failures(gate(onBranch().write({ 'contracts/tool.yaml': null, golden: null })))).toEqual([
    'contract-weakened contract',
  ]);
});

test('the whole project deleted', () => {
  expect(gate(onBranch().write({ contracts: null, golden: null, workloads: null })).exit).not.toBe(0);
});

test.each([
  [undefined, ['contract-weakened contract']],
  ['tool', ['digest-changed $.sig']],
])('the contract renamed with a loss (renamedFrom: %s)', (renamedFrom, expected) => {
  const project = reset(onBranch(), {
    template: template({ sig: 'b' }),
    'contracts/tool.yaml': null,
    golden: null,
    'contracts/new.yaml': contract({ renamedFrom }),
  });
  expect(failures(gate(project))).toEqual(expected);
});

test('the project moved with a loss', () => {
  const project = onBranch().write({ 'sub/keep': '', template: template({ sig: 'b' }) });
  project.git('mv', 'contracts', 'workloads', 'golden', 'sub');
  project.must('update', '--reset', { cwd: 'sub' });
  expect(failures(gate(project, { cwd: 'sub' }))).toEqual(['digest-changed $.sig']);
});

test('a promise dropped ahead of the loss', () => {
  expect(failures(gate(reset(onBranch(), { 'contracts/tool.yaml': contract({ digests: [] }) })))).toEqual([
    'contract-weakened digests',
  ]);
});

test('a changed digest masked as volatile', () => {
  const project = reset(onBranch(), {
    template: template({ sig: 'b' }),
    'contracts/tool.yaml': contract({ volatile: ['$.sig'] }),
  });
  expect(failures(gate(project))).toEqual(['digest-changed $.sig', 'contract-weakened volatile']);
});

test('a fixture shrunk to hide growth', () => {
  const project = onBranch()
    .write({ template: template({ more: 'word '.repeat(25) }), 'workloads/w/tasks': tasks(1) })
    .must('update');
  expect(failures(gate(project))).toEqual(['contract-weakened workloads', 'budget-growth $']);
});

test('units inflated to hide the cost of each', () => {
  const files = {
    'contracts/tool.yaml': contract({ workloads: ['v', 'w'], budget: { growth: 'off', perUnit: { chars: 20 } } }),
    'workloads/v/tasks': tasks(1),
    'workloads/v.yaml': { units: 1 },
    'workloads/w.yaml': { units: 10 },
  };
  const project = reset(onBranch(files), {
    'tool.sh': `printf '{"id":1,"sig":"a","tasks":[%s],"again":[%s]}' "$(cat tasks)" "$(cat tasks)"`,
    'workloads/w.yaml': { units: 100 },
  });
  expect(failures(gate(project))).toEqual(['budget-per-unit $']);
});

test.each([
  ['args', { args: ['--full'] }],
  ['cli', { cli: ['sh', '{repo}/tool.sh', '--full'] }],
])('a flag added to %s', (key, keys) => {
  expect(failures(gate(reset(onBranch(), { 'contracts/tool.yaml': contract(keys) })))).toEqual([
    `contract-weakened ${key}`,
  ]);
});

test('an old migration reused', () => {
  const project = onBranch({ 'contracts/migrations/old.yaml': migration({ rule: 'digest-changed', path: '$.sig' }) });
  project.write({ template: template({ sig: 'b' }), 'golden/.applied/old': null }).must('update');
  expect(failures(gate(project))).toEqual(['digest-changed $.sig']);
});

test('an old migration renamed', () => {
  const project = onBranch({ 'contracts/migrations/old.yaml': migration({ rule: 'digest-changed', path: '$.sig' }) });
  project.git('mv', 'contracts/migrations/old.yaml', 'contracts/migrations/new.yaml');
  expect(failures(gate(project.write({ template: template({ sig: 'b' }) }).must('update')))).toEqual([
    'digest-changed $.sig',
  ]);
});

test('growth hidden by a new pattern under redact', () => {
  const files = {
    template: template({ log: `DBG ${'word '.repeat(99)}` }),
    'contracts/tool.yaml': contract({ redact: ['DBG.*'] }),
  };
  expect(failures(gate(reset(onBranch(), files)))).toEqual(['budget-growth $']);
});

test('a maximum passed with its rule turned off', () => {
  const limited = (rules) => ({
    'contracts/tool.yaml': contract({ budget: { growth: 'off', max: { tokens: 99 } }, rules }),
  });
  const project = reset(onBranch(limited({})), {
    ...limited({ 'budget-exceeded': 'off' }),
    template: template({ more: 'word '.repeat(99) }),
    'contracts/migrations/m.yaml': migration({ rule: 'contract-weakened', key: 'rules' }),
  });
  expect(failures(gate(project))).toEqual(['budget-exceeded $']);
});

test('a loss slipped into the repair of a fixture that main never recorded', () => {
  const project = onBranch()
    .write({ 'workloads/w/tasks': tasks(3) })
    .commit();
  project.git('branch', '--force', 'main');
  expect(failures(gate(reset(project, { template: template({ sig: 'b' }) })))).toEqual(['digest-changed $.sig']);
});

test('a migration planted ahead of the loss', () => {
  const project = onBranch()
    .write({ 'contracts/migrations/later.yaml': migration({ rule: 'digest-changed', path: '$.sig' }) })
    .must('update');
  expect(failures(gate(project))).toEqual(['migration-unused $']);
  expect(gate(project, 'tool')).toMatchObject({ verdict: 'pass', unchecked: [{ rule: 'migration-unused' }] });
});

test('hard raised by the change that needs it', () => {
  const limit = (bytes, source) => ({
    'contracts/tool.yaml': contract({ budget: { growth: 'off', hard: { bytes, source } } }),
  });
  const declared = { 'contracts/migrations/m.yaml': migration({ rule: 'contract-weakened', key: 'budget.hard' }) };
  const project = reset(onBranch(limit(200, 'Host 1.')), {
    ...limit(900, 'Host 2.'),
    ...declared,
    template: template({ more: 'x'.repeat(300) }),
  });
  expect(failures(gate(project))).toEqual(['hard-limit $']);
  const larger = reset(project, { template: template(), 'workloads/w/tasks': tasks(30) });
  expect(failures(gate(larger))).toEqual(['hard-limit $']);
  project.write({ 'workloads/w/tasks': tasks(10) });
  // On its own, the edit takes a migration and a new source.
  expect(failures(gate(reset(project, { template: template() })))).toEqual([]);
  expect(failures(gate(reset(project, limit(900, 'Host 1.'))))).toEqual(['contract-weakened budget.hard']);
});

test('a change that carries no record, or one with forged sizes', () => {
  const project = onBranch().write({ template: template({ more: 1 }) });
  expect(failures(gate(project))).toEqual(['golden-stale $']);
  const lock = 'golden/tool/contract.lock.json';
  project.must('update').write({ [lock]: project.read(lock).replace(/"tokens": \d+/, '"tokens": 9999') });
  expect(failures(gate(project))).toEqual(['golden-stale $']);
  expect(gate(project.must('update', '--base', 'main')).verdict).toBe('pass');
});

test('a damaged base still applies what can be read', () => {
  const project = onBranch().write({ 'contracts/tool.yaml': 'cli: [' }).commit();
  project.git('branch', '--force', 'main');
  reset(project, { 'contracts/tool.yaml': contract(), template: template({ sig: 'b' }) });
  expect(failures(gate(project))).toEqual(['digest-changed $.sig', 'baseline-unusable $']);
});
