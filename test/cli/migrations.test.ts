import { expect, test } from 'vitest';
import { catContract, failures, Project, recorded } from '../support/project.js';

const MIGRATION = 'contracts/migrations/m.yaml';
const migration = (cases, ...allow) => ({ [MIGRATION]: { reason: 'Intended.', cases, allow } });
const printing = (file, keys) => catContract({ cli: ['cat', `{repo}/${file}`], ...keys });
const migrated = (project) => project.must('migrate', 'm', '--reason', 'Intended.');

test("one contract's entry does not waive the same loss in another", () => {
  const all = { require: ['$..*'] };
  const project = recorded(all, '{"x":1,"y":2,"z":3}', {
    'contracts/b.yaml': printing('b', all),
    b: '{"x":1,"y":2,"z":3}',
  });
  migrated(project.write({ out: '{"y":2,"z":3}', b: '{"x":1,"z":3}' }));
  expect(failures(project.write({ out: '{"z":3}' }).report('check'))).toEqual(['required-missing $.y']);
});

test('the entry for one dropped promise does not cover the next', () => {
  const project = recorded({ require: ['$.a', '$.b'] }, '{"a":1,"b":2}');
  migrated(project.write({ 'contracts/tool.yaml': catContract({ require: ['$.b'] }) }));
  expect(failures(project.write({ 'contracts/tool.yaml': catContract() }).report('check'))).toEqual([
    'contract-weakened require',
  ]);
});

test('one finding does not give up the whole schema', () => {
  const project = recorded({ schema: { required: ['a', 'b'] } }, '{"a":1,"b":2}');
  project.write({ 'contracts/tool.yaml': catContract(), out: '{"b":2}' }).run('migrate', 'm', '--reason', 'Intended.');
  expect(failures(project.report('check'))).toEqual(['contract-weakened schema']);
});

test("one case's entry neither drops a promise for the others nor retires the contract", () => {
  const own = (keys) => ({ cli: ['sh', '-c', 'cat "$0/$(cat name)"', '{repo}'], workloads: ['a', 'b'], ...keys });
  const files = { a: '{"id":1,"x":1}', b: '{"id":1,"x":1}', 'workloads/a/name': 'a', 'workloads/b/name': 'b' };
  const project = recorded(own({ require: ['$.x'] }), '', files).write({
    a: '{"id":1}',
    'contracts/tool.yaml': catContract(own()),
    ...migration(['tool/a'], { rule: 'required-missing', path: '$.x' }),
  });
  expect(failures(project.report('check'))).toEqual(['contract-weakened require']);
  project.write({
    'contracts/tool.yaml': null,
    ...migration(['tool/a'], { rule: 'contract-weakened', key: 'contract' }),
  });
  expect(failures(project.report('check'))).toEqual(['contract-weakened contract']);
});

test('a waived disagreement does not cover the next one', () => {
  const project = recorded({ require: [{ path: '$.s', sameIn: 'b' }] }, '{"s":{"x":1,"y":1}}', {
    'contracts/b.yaml': printing('b'),
    b: '{"s":{"x":1,"y":1}}',
  });
  migrated(project.write({ b: '{"s":{"x":2,"y":1}}' }));
  expect(failures(project.write({ b: '{"s":{"x":2,"y":2}}' }).report('check'))).toEqual(['outputs-disagree $.s.y']);
});

test.each([
  ['another contract', { contract: 'guide', path: '$' }, 'guide'],
  ['stderr', { output: 'stderr' }, 'err'],
])('text that moves to %s must arrive with its obligations', (_, movedTo, file) => {
  const RULES = 'Never push to main. Always run the tests first.';
  const project = new Project()
    .write({
      'contracts/tool.yaml': catContract({
        cli: ['sh', '-c', 'cat "$0/out"; cat "$0/err" >&2', '{repo}'],
        require: ['$..*'],
        instructions: ['$.rules'],
        stderr: { budget: { growth: 'off' } },
      }),
      'contracts/guide.yaml': printing('guide', { format: 'text', budget: { growth: 'off' } }),
      ...{ out: JSON.stringify({ id: 1, rules: RULES }), err: 'Hello.\n', guide: 'Hello.\n' },
    })
    .must('update')
    .write({ out: '{"id":1}', ...migration(['tool'], { rule: 'required-missing', path: '$.rules', movedTo }) });
  expect(failures(project.write({ [file]: `Hello.\n\n${RULES}\n` }).report('check'))).toEqual([]);
  const thinned = project.write({ [file]: 'Hello.\n\nAlways run the tests first.\n' }).report('check');
  expect(failures(thinned)).toEqual(['obligation-lost $.rules']);
});

test('shards of two working trees do not merge', () => {
  const project = recorded({}, '1', { 'contracts/b.yaml': printing('b'), b: '1' }).commit();
  const shard = (index) => project.run('check', '--shard', `${index}/2`, '--report', `json=${index}.json`);
  shard(1);
  shard(2);
  expect(project.report('report', '1.json', '2.json').exit).toBe(0);
  project.write({ b: '2' });
  shard(2);
  expect(project.report('report', '1.json', '2.json').errors[0].message).toContain('not of the same run');
});
