import { expect, test } from 'vitest';
import { catContract, Project, recorded } from '../support/project.js';

const FIRST = { id: 1, status: 'open', rule: 'Claim it. Spend once.' };
const GROWN = { ...FIRST, notes: 'Nothing happened here. '.repeat(20) };
const without = (data, key) => ({ ...data, [key]: undefined });
const bySubject = ({ commits }, pick) => Object.fromEntries(commits.map((entry) => [entry.subject, pick(entry)]));

test('golden/ in git tells what grew, what was lost, and why', () => {
  const project = recorded({}, FIRST).commit('Start');
  const record = (files, subject) => project.write(files).must('update', '--reset').commit(subject);
  record({ out: GROWN }, 'Grow <b>@team</b>').write({ README: 'Hello' }).commit('Write');
  const migration = {
    reason: 'Nobody reads it.',
    cases: ['tool'],
    allow: [{ rule: 'required-missing', path: '$.status' }],
  };
  project.branch();
  record({ out: without(GROWN, 'status'), 'contracts/migrations/no-status.yaml': migration }, 'On a branch');
  project.git('checkout', 'main');
  project.git('merge', '--no-ff', '--message', 'Merge', 'change');
  const lock = project.read('golden/tool/contract.lock.json');
  project.write({ 'golden/tool/contract.lock.json': '<<<<<<< ours\n' }).commit('Damage');
  project.write({ 'golden/tool/contract.lock.json': lock }).commit('Repair');
  const renamed = { 'contracts/tool.yaml': null, 'contracts/next.yaml': catContract({ renamedFrom: 'tool' }) };
  record({ ...renamed, out: { ...without(GROWN, 'status'), rule: 'Claim it.' } }, 'Rename');
  project.write({ out: 'not committed' });

  const flags = ['--path', '$.status', '--span', 'Spend  once', '--span', 'Spend twice', '--case', 'next'];
  const history = project.report('history', ...flags, '--report', 'html=.git/h.html', '--report', 'text=.git/h.txt');
  expect(bySubject(history, ({ cases }) => cases.map(({ id, sizes }) => `${id} ${sizes.bytes}`))).toEqual({
    Start: ['tool/default 69'],
    'Grow <b>@team</b>': ['tool/default 544'],
    Merge: ['tool/default 524'],
    Damage: [],
    Rename: ['next/default 512'],
  });
  const [, grow, merge, damage, rename] = history.commits;
  expect(history.commits.flatMap(({ lost }) => lost)).toEqual([...merge.lost, ...rename.lost]);
  expect(merge).toMatchObject({
    lost: [{ case: 'tool/default', path: '$.status' }],
    migrations: [{ id: 'no-status', reason: 'Nobody reads it.' }],
  });
  expect(rename).toMatchObject({ lost: [{ span: 'Spend  once' }], cases: [{ renamedFrom: 'tool/default' }] });
  expect(damage.notes).toEqual([expect.stringMatching(/contract.lock.json: .*merge conflict markers/)]);
  expect(history.warnings).toEqual([{ message: expect.stringContaining('`Spend twice`') }]);
  expect(project.read('.git/h.txt')).toMatch(
    new RegExp(`^next/default .* \\+\\d+ +${grow.commit.slice(0, 7)} Grow`, 'm'),
  );
  expect(project.read('.git/h.html').match(/<circle|<b>@team/g)).toEqual(Array(4).fill('<circle'));
  expect(project.git('status', '--porcelain', '--ignored', '--', ':!.contract')).toBe('M out');

  // What was there before the range can be lost in it.
  expect(project.report('history', `${grow.commit}..${merge.commit}`, '--path', '$.status').commits).toEqual([merge]);
  // The commit that repaired the lock changed no output, so it is not one of the two.
  expect(project.report('history', '--last', '2').commits.map(({ subject }) => subject)).toEqual(['Damage', 'Rename']);
  const shallow = new Project();
  shallow.git('clone', '--depth', '2', `file://${project.root}`, '.');
  const cutOff = shallow.report('history', 'HEAD~5..', '--span', 'Spend once');
  expect(bySubject(cutOff, ({ notes, lost }) => [notes, lost.length])).toEqual({
    Repair: [[expect.stringContaining('git fetch --unshallow')], 0],
    Rename: [[], 1],
  });
  expect(project.report('history', 'v9..')).toMatchObject({
    exit: 2,
    errors: [{ message: expect.stringContaining('v9 is not a commit') }],
  });
});

test('stderr has its own size, and the name of a file selects its commands', () => {
  const contract = { cli: ['sh', '-c', 'echo ok; cat "{root}/out" >&2'], format: 'text', stderr: { format: 'text' } };
  const project = new Project().write({ 'contracts/tool.yaml': { ...contract, commands: { list: { args: ['a'] } } } });
  for (const out of ['Sync.\n', 'Sync first.\n']) project.write({ out }).must('update', '--reset').commit('Edit');
  expect(project.report('history', '--case', 'tool', '--last', '1').commits[0].cases).toMatchObject([
    { id: 'tool.list/default', outputs: [{ output: 'stderr', before: { bytes: 6 }, sizes: { bytes: 12 } }] },
  ]);
});

test("--live gives each commit's verdict under today's contract, and goes past one that does not build", () => {
  const migration = { reason: 'Unused.', cases: ['tool'], allow: [{ rule: 'required-missing', path: '$.id' }] };
  const project = new Project();
  const steps = {
    Start: { source: FIRST },
    Indent: { source: JSON.stringify(FIRST) },
    Drop: { source: without(FIRST, 'status') },
    Break: { source: null },
    Declare: { source: { rule: FIRST.rule }, 'contracts/migrations/no-id.yaml': migration },
    Edit: { source: { rule: 'Claim it.' } },
  };
  for (const [subject, files] of Object.entries(steps)) project.write(files).commit(subject);
  project.write({ 'contracts/tool.yaml': catContract({ build: [['cp', 'source', 'out']], require: ['$..*'] }) });

  const { exit, stdout, stderr } = project.run('history', '--live', '--json', '--span', 'Spend once');
  const history = JSON.parse(stdout);
  expect(
    bySubject(history, ({ verdict, findings = [], notes, lost }) => [
      verdict,
      ...findings.map(({ rule }) => rule),
      ...notes,
      ...lost,
    ]),
  ).toEqual({
    Start: [undefined, 'It has no verdict, as no commit comes before it.'],
    Indent: ['pass'],
    Drop: ['fail', 'required-missing'],
    Break: ['invalid', expect.stringContaining('It does not build: `cp source out` failed with exit code 1')],
    Declare: [
      'review',
      'required-missing',
      `It is compared with ${history.commits[2].commit.slice(0, 7)}, the last commit that builds.`,
    ],
    Edit: ['review', 'value-changed', { case: 'tool/default', span: 'Spend once' }],
  });
  expect([exit, stderr.split('\n').at(-2)]).toEqual([0, '6/6 done']);
  expect(project.git('status', '--porcelain', '--ignored')).toBe('?? contracts/tool.yaml');

  project.write({ 'contracts/tool.yaml': catContract({ cli: ['date'] }) });
  expect(project.report('history', '--live').errors[0].message).toContain('both sides would start the same program');
});
