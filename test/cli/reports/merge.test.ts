import { expect, test } from 'vitest';
import { check } from '../../../src/features/check.js';
import { mergeSavedReports } from '../../../src/features/saved-reports.js';
import { mergeReports } from '../../../src/judge/merge-shards.js';
import { briefly, catContract, Project } from '../../support/project.js';

const contract = (name, keys = { require: ['$.owner'] }) => ({
  ...catContract(keys),
  cli: ['cat', `{repo}/${name}.json`],
});
const migration = (cases, ...allow) => ({ reason: 'Trimmed.', cases, allow });
const OWNER = { rule: 'required-missing', path: '$.owner' };
const RETIRE = { rule: 'contract-weakened', key: 'contract' };

/** Three contracts on main, and a branch with these edits. */
function changed(edits = {}) {
  const project = new Project();
  for (const name of ['a', 'a-b', 'c'])
    project.write({ [`contracts/${name}.yaml`]: contract(name), [`${name}.json`]: { owner: 'ada' } });
  return project.must('update').commit().branch().write(edits);
}

function runShards(project) {
  for (const index of [1, 2])
    project.run('check', '--base', 'main', '--shard', `${index}/2`, '--report', `json=.contract/${index}.json`);
  return ['.contract/2.json', '.contract/1.json'];
}

const withoutTimes = (report) => JSON.parse(JSON.stringify(report, (key, value) => (key === 'durationMs' ? 0 : value)));

const DECLARED = {
  'a-b.json': {},
  'contracts/a-b.yaml': contract('a-b', {}),
  'contracts/migrations/trim.yaml': migration(['*'], OWNER),
};

test.each([
  [
    'a loss in each shard',
    { 'a-b.json': {}, 'c.json': {} },
    ['fail required-missing $.owner', 'fail required-missing $.owner'],
  ],
  [
    'a migration that one shard uses, not yet recorded',
    DECLARED,
    ['review required-missing $.owner', 'review contract-weakened require', 'fail golden-stale $'],
  ],
  [
    'a migration that no shard uses, and that lacks a justification',
    { 'contracts/migrations/grow.yaml': migration(['*'], { rule: 'budget-growth', upTo: { tokens: 9 } }) },
    ['fail justification-missing $', 'fail migration-unused $'],
  ],
  [
    'a retired contract whose record stays',
    { 'contracts/c.yaml': null, 'contracts/migrations/retire.yaml': migration(['c'], RETIRE) },
    ['review contract-weakened contract', 'fail golden-stale $'],
  ],
  [
    'a broken output, which leaves migrations unjudged',
    { 'a-b.json': '{', 'contracts/migrations/trim.yaml': migration(['*'], OWNER) },
    ['fail format-broken $'],
  ],
  ['a contract that cannot be read', { 'contracts/c.yaml': 'cli: [' }, []],
  ['defaults that stop every shard', { 'contracts/_defaults.yaml': 'cli: [' }, []],
])('merged shards equal one run: %s', async (_, edits, findings) => {
  const project = changed(edits);
  const run = (shard) => check({ cwd: project.root, base: 'main', shard });
  const [whole, ...shards] = await Promise.all([run(), run({ index: 2, count: 2 }), run({ index: 1, count: 2 })]);
  expect(briefly(whole)).toEqual(findings);
  expect(withoutTimes(mergeReports(shards.map((report) => ({ file: 'shard.json', report }))))).toEqual(
    withoutTimes(whole),
  );
});

test('merged shards pass a recorded migration, and take the flags of check', () => {
  const project = changed(DECLARED).must('update', '--base', 'main');
  runShards(project);
  expect(project.report('report', '.contract')).toMatchObject({ exit: 0, verdict: 'review', unchecked: [] });
  expect(project.run('report', '.contract/*.json', '--fail-on', 'review', '--report', 'markdown=page.md').exit).toBe(1);
  expect(project.read('page.md')).toContain('3 cases: 1 review, 2 pass');
});

test('files that are not all the parts of one run are invalid', () => {
  const project = changed();
  const [second, first] = runShards(project);
  const shard = JSON.parse(project.read(second));
  const { shard: _, ...unsharded } = shard;
  project.write({
    'foreign.json': { ...shard, shard: { ...shard.shard, suite: 'other' } },
    'live.json': { ...shard, baseline: { ...shard.baseline, kind: 'live' } },
    'beyond.json': { ...shard, shard: { ...shard.shard, index: 3 } },
    'plain.json': unsharded,
    'later.json': { ...shard, version: 2 },
    'cut.json': '{"version":',
  });
  const cases = [
    [[first], 'Shard 2/2 is missing'],
    [[first, second, second], 'Pass each shard once'],
    [[first, 'foreign.json'], 'not of the same run'],
    [[first, 'live.json'], 'not of the same run'],
    [[first, 'plain.json'], 'not of the same run'],
    [['plain.json', 'plain.json'], 'The case a-b/default is in'],
    [[first, second, 'beyond.json'], 'no shard 3 of 2'],
    [['later.json'], 'needs a later release'],
    [['a.json'], 'This is not a report'],
    [['cut.json'], 'cut off'],
    [['none.json'], 'There is no report here'],
    [['contracts'], 'There is no report here'],
  ];
  for (const [files, message] of cases) {
    const { verdict, errors } = mergeSavedReports(files.map((file) => project.path(file)));
    expect([verdict, errors[0].message]).toEqual(['invalid', expect.stringContaining(message)]);
  }
  expect(project.report('report', first)).toMatchObject({ exit: 2, verdict: 'invalid' });
  expect(project.run('report', '-', { input: project.read('plain.json') })).toMatchObject({ exit: 0 });
});
