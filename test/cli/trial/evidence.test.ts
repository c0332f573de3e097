import { expect, test } from 'vitest';
import { withChecksum } from '../../../src/pipeline/evidence/checksum.js';
import { catContract, failures, setUpOnce } from '../../support/project.js';
import { FULL, THIN, trialProject } from './support.js';

const MIGRATION = 'contracts/migrations/grow.yaml';
const RESULT = 'evidence/t.json';
const REJECTED = ['justification-missing $'];

const migration = (keys = {}, evidence = `See ${RESULT}.`) => ({
  reason: 'Tasks say whether they are blocked.',
  cases: ['tool'],
  allow: [{ rule: 'budget-growth', upTo: { tokens: 300 } }],
  justification: { consumer: 'An agent skips blocked tasks.', evidence, alternatives: 'A second call costs more.' },
  ...keys,
});

const grown = (at) => ({ ...FULL, at });

/** `tool` grew on a branch, with a trial as evidence. `twin` did not change. */
function growAndTry() {
  const base = { todos: [], at: 'then' };
  const files = { 'contracts/twin.yaml': catContract({ cli: ['cat', '{repo}/twin'] }), twin: THIN };
  return trialProject({ contract: { volatile: ['$.at'] }, base, candidate: base, files, trial: { repeats: 1 } })
    .commit()
    .branch()
    .write({ out: grown('now'), [MIGRATION]: migration() })
    .must('trial', 't', '--report', `json=${RESULT}`);
}

const tried = () => setUpOnce('tried', growAndTry);

test('a result about these outputs holds before and after update, and shows its claims', () => {
  const project = tried().write({ out: grown('later') });
  const { claims, conclusion } = JSON.parse(project.read(RESULT));
  const trial = { file: RESULT, name: 't', claims, conclusion, cases: ['tool/default'], unverified: [] };
  expect(claims.quality).toMatchObject({ status: 'supported', gained: 1 });
  expect(project.report('check')).toMatchObject({ exit: 0, migrations: [{ trial }], unchecked: [] });

  project
    .must('update')
    .write({ '.contract': null, out: grown('in CI') })
    .commit();
  const reports = ['text', 'markdown', 'html'].flatMap((format) => ['--report', `${format}=.contract/${format}`]);
  expect(project.report('check', '--base', 'main', ...reports)).toMatchObject({ exit: 0, migrations: [{ trial }] });
  for (const format of ['text', 'markdown', 'html']) {
    expect(project.read(`.contract/${format}`)).toContain(claims.quality.reason);
    expect(project.read(`.contract/${format}`)).toContain('with a scripted consumer');
  }
  expect(project.report('check', '--base', 'main', '--live')).toMatchObject({ exit: 0, migrations: [{ trial }] });
});

test('a result about other outputs is justification-missing', () => {
  const project = tried();
  const expectRejected = (report, cause) => {
    expect([report.exit, failures(report), report.migrations[0].trial]).toEqual([1, REJECTED, undefined]);
    expect(report.findings[0].message).toContain(cause);
  };
  project.write({ out: { ...grown('now'), more: 1 } });
  expectRejected(project.report('update'), 'the candidate prints something else for tool/default now');
  project.write({ out: grown('now'), old: { todos: [], at: 'then', history: '' } });
  expectRejected(project.report('check', 'tool', '--base-cli', 'cat ./old'), 'the baseline of tool/default is another');

  project.must('update').write({ 'contracts/migrations/again.yaml': migration({ cases: ['twin'] }) });
  expectRejected(project.report('check'), 'tool/default, which this migration does not cover');
  project.write({ 'contracts/migrations/again.yaml': migration() }).must('trial', 't', '--report', `json=${RESULT}`);
  expectRejected(project.report('check'), 'an output against itself');
});

test('a result that is damaged, incomplete or refuted is not trusted', () => {
  const project = tried();
  const text = project.read(RESULT);
  const { checksum, ...result } = JSON.parse(text);
  const cases = [
    [text.slice(0, 500), 'is not valid JSON'],
    [text.replace('"refuted"', '"supported"'), 'damaged or edited'],
    [withChecksum({ ...result, claims: {} }), 'damaged or edited'],
    [withChecksum({ ...result, pairs: [{ ...result.pairs[0], valid: false }] }), 'incomplete'],
    [
      withChecksum({
        ...result,
        claims: { ...result.claims, quality: { ...result.claims.quality, status: 'refuted' } },
      }),
      'refutes the change',
    ],
    [project.run('trial', 't', '--dry-run', '--json').stdout, 'made no call'],
    [project.run('trial', 'misnamed', '--json').stdout, 'made no call'],
  ];
  for (const [content, cause] of cases) {
    const report = project.write({ [RESULT]: content }).report('check', 'tool');
    expect([failures(report), report.findings[0].message]).toEqual([REJECTED, expect.stringContaining(cause)]);
  }
  const reformatted = project.write({ [RESULT]: JSON.stringify({ checksum, ...result }) }).report('check', 'tool');
  expect(reformatted).toMatchObject({ exit: 0, migrations: [{ trial: { name: 't' } }] });
  const ordinary = project.write({ [RESULT]: { survey: 'Agents need it.' } }).report('check', 'tool');
  expect([ordinary.exit, ordinary.migrations[0].trial]).toEqual([0, undefined]);
});

test('a filter leaves a result unchecked, and shards check it together', () => {
  const project = tried().write({ out: { ...grown('now'), more: 1 } });
  expect(project.report('check', 'twin')).toMatchObject({
    exit: 0,
    migrations: [{ trial: { unverified: ['tool/default'] } }],
    unchecked: [{ rule: 'justification-missing' }],
  });
  const merged = () => {
    for (const index of [1, 2]) project.run('check', '--shard', `${index}/2`, '--report', `json=${index}.json`);
    return project.report('report', '1.json', '2.json');
  };
  const rejected = merged();
  expect([failures(rejected), rejected.migrations[0].trial]).toEqual([REJECTED, undefined]);
  project.write({ out: grown('now') });
  expect(merged()).toMatchObject({ exit: 0, migrations: [{ trial: { unverified: [] } }], unchecked: [] });
});

test('a migration that is recorded one contract at a time keeps its evidence', () => {
  const project = tried().write({ [MIGRATION]: migration({ cases: ['tool', 'twin'] }), twin: FULL });
  expect(project.must('update', 'tool').report('update')).toMatchObject({
    exit: 0,
    migrations: [{ trial: { name: 't' } }],
  });
});

test('a result under .contract/ holds, with a warning that git ignores it', () => {
  const project = tried();
  const { savedAs } = JSON.parse(project.read(RESULT));
  expect(project.write({ [MIGRATION]: migration({}, savedAs) }).report('check')).toMatchObject({
    exit: 0,
    migrations: [{ trial: { file: savedAs } }],
    warnings: [{ file: MIGRATION, message: expect.stringContaining('Git ignores') }],
  });
});

test("the result of a recorded change does not justify another case's increase", () => {
  const contract = { cli: ['cat'], args: ['{root}/{name}'], workloads: ['a', 'b'] };
  const files = { 'workloads/a.yaml': { vars: { name: 'out' } }, 'workloads/b.yaml': { vars: { name: 'b' } }, b: THIN };
  const project = trialProject({ contract, base: THIN, candidate: FULL, files, trial: { task: { case: 'tool/a' } } })
    .must('trial', 't', '--report', `json=${RESULT}`)
    .must('update', '--reset')
    .write({ b: FULL, [MIGRATION]: migration() });
  const report = project.report('check');
  expect([failures(report), report.findings[0].message]).toEqual([
    REJECTED,
    expect.stringContaining('baseline of tool/a'),
  ]);
});

test.each(['markdown', 'html'])('a trial in %s cannot be verified, so it is no evidence by itself', (format) => {
  const project = tried().must('trial', 't', '--report', `${format}=evidence/t.txt`);
  expect(failures(project.write({ [MIGRATION]: migration({}, 'evidence/t.txt') }).report('check'))).toEqual(REJECTED);
});
