import { expect, test } from 'vitest';
import { briefly, catContract, failures, Project, recorded } from '../support/project.js';

const JUSTIFIED = [
  '--consumer',
  'The planner reads it.',
  '--evidence',
  'https://example.com/trial',
  '--alternatives',
  'A second call costs more.',
];
const words = (count) => JSON.stringify({ text: 'word '.repeat(count) });

test('nothing is recorded while any case fails', () => {
  const project = recorded({ require: ['$.a'] }, '{"a":1}', { 'contracts/other.yaml': catContract() }).write({
    out: '{"b":1}',
  });
  expect(project.report('update')).toMatchObject({ exit: 1, recorded: { written: [] } });
  expect(project.read('golden/other/default.json')).toBe('{"a":1}');
});

test('a file is left alone when only volatile values differ', () => {
  const project = recorded({ volatile: ['$.at'] }, '{"at":1}').write({ out: '{"at":22}' });
  expect(project.report('update').recorded.written).toEqual([]);
  expect(project.read('golden/tool/default.json')).toBe('{"at":1}');
});

test('a declared loss: migrate, drop the promise, update, and the migration is spent', () => {
  const project = recorded({ require: ['$.a', '$.b'], digests: ['$.s'] }, '{"a":1,"b":1,"s":"x"}').write({
    out: '{"b":1,"s":"y"}',
  });
  project.must('migrate', 'drop-a', '--reason', 'Nobody reads: a.');
  expect(briefly(project.report('check'))).toEqual(['review required-missing $.a', 'review digest-changed $.s']);

  const refused = project.report('update');
  expect(refused).toMatchObject({
    exit: 1,
    findings: [{ rule: 'required-missing', file: 'contracts/tool.yaml', line: 6 }],
  });
  project.write({ 'contracts/tool.yaml': catContract({ require: ['$.b'], digests: ['$.s'] }) }).must('update');
  expect(project.has('golden/.applied/drop-a')).toBe(true);
  expect(project.report('check').verdict).toBe('pass');
  expect(project.run('migrate', 'drop-a', '--reason', 'Again.').exit).toBe(2);
});

test('migrate declares a renamed key as moved', () => {
  const items = (key) =>
    JSON.stringify([
      { id: 1, [key]: 'a' },
      { id: 2, [key]: 'b' },
    ]);
  const project = recorded({ require: ['$..*'] }, items('name'))
    .write({ out: items('title') })
    .must('migrate', 'm', '--reason', 'Clearer.');
  expect(project.read('contracts/migrations/m.yaml')).toContain('path: "$[*].name", movedTo: "$[*].title"');
  expect(project.report('check').verdict).toBe('review');
});

test('the migration that bounds a list does not waive wrong counts', () => {
  const keys = { cli: ['cat'], args: ['{repo}/out'], require: ['$.l'] };
  const projections = [{ items: '$.l', total: '$.total', omitted: '$.omitted', detail: { args: ['{repo}/all'] } }];
  const project = recorded(keys, '{"l":[1,2,3]}').write({
    all: '{"l":[1,2,3]}',
    'contracts/tool.yaml': catContract({ ...keys, projections }),
    'contracts/migrations/m.yaml': {
      reason: 'Bounded.',
      cases: ['tool'],
      allow: [{ rule: 'omission-undisclosed', path: '$.l' }],
    },
  });
  expect(project.write({ out: '{"l":[1],"total":3,"omitted":0}' }).run('check')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('do not add up'),
  });
  project.write({ out: '{"l":[1],"total":3,"omitted":2}' }).must('update');
});

test('the suggested accept command repeats --cli, and works', () => {
  const project = recorded({ require: ['$.a'] }, '{"a":1}', {
    'contracts/other.yaml': catContract({ digests: ['$'] }),
  });
  const [command] = /(?<=intended: ).*/.exec(project.run('check', 'tool', '--cli', 'echo {}').stdout);
  expect(command).toBe('contract accept tool --cli "echo {}"');
  project.must('accept', 'tool', '--reason', 'Unused.', '--cli', 'echo {}');
  expect(project.report('check', 'tool', '--cli', 'echo {}').verdict).toBe('review');
});

test('a spent migration waives nothing', () => {
  const migration = { reason: 'A new scheme.', cases: ['t*'], allow: [{ rule: 'digest-changed', path: '$.s' }] };
  const project = recorded({ digests: ['$.s'] }, '{"s":1}')
    .write({ out: '{"s":2}', 'contracts/migrations/m.yaml': migration })
    .must('update');
  expect(failures(project.write({ out: '{"s":3}' }).report('check'))).toEqual(['digest-changed $.s']);
});

test('an entry covers dropping the promise whose loss it waives, and no other', () => {
  const project = recorded({ require: ['$.a', '$.b', '$..*'] }, '{"a":1,"b":1}').write({
    out: '{"b":1}',
    'contracts/tool.yaml': catContract(),
    'contracts/migrations/m.yaml': {
      reason: 'Unused.',
      cases: ['tool'],
      allow: [{ rule: 'required-missing', path: '$.a' }],
    },
  });
  expect(project.report('check').findings.map(({ before, severity }) => `${severity} ${before}`)).toEqual([
    'fail "$.b"',
    'fail "$..*"',
    'review "$.a"',
  ]);
});

test('a mask is safe only if it hides nothing in the baseline', () => {
  const project = recorded({}, '{"at":1,"key":"ghp_x"}');
  const withMasks = (keys) => project.write({ 'contracts/tool.yaml': catContract(keys) }).report('check');
  expect(withMasks({ volatile: ['$.later'], redact: ['sk-\\w+'] }).verdict).toBe('pass');
  const report = withMasks({ volatile: ['$.at'], redact: ['ghp_\\w+'] });
  expect(briefly(report)).toEqual(['fail contract-weakened volatile', 'fail contract-weakened redact']);
  expect(JSON.stringify(report)).not.toContain('ghp_x');
});

test('a secret in a volatile value leaves the record once it is redacted', () => {
  const project = recorded({ volatile: ['$.key'] }, '{"key":"ghp_x"}');
  project
    .write({ 'contracts/tool.yaml': catContract({ volatile: ['$.key'], redact: ['ghp_\\w+'] }) })
    .must('update', '--reset');
  expect(project.read('golden/tool/default.json')).toBe('{"key":"<redacted>"}');
});

test('a budget increase needs a justification, and covers raising the maximum by as much', () => {
  const limit = (tokens) => ({ budget: { max: { tokens } }, rules: { 'value-changed': 'off' } });
  const project = recorded(limit(20), words(10)).write({ out: words(50) });
  expect(failures(project.report('check'))).toEqual(['budget-growth $', 'budget-exceeded $']);
  project.must('migrate', 'bare', '--reason', 'More words.');
  expect(failures(project.report('check'))).toEqual(['justification-missing $']);

  project
    .write({ 'contracts/migrations/bare.yaml': null })
    .must('migrate', 'more', '--reason', 'More words.', ...JUSTIFIED);
  expect(failures(project.report('update'))).toEqual(['budget-exceeded $']);
  expect(failures(project.write({ 'contracts/tool.yaml': catContract(limit(61)) }).report('update'))).toEqual([
    'contract-weakened budget.max',
  ]);
  project.write({ 'contracts/tool.yaml': catContract(limit(60)) }).must('update');
});

test('evidence that names a file must name one that exists', () => {
  const project = recorded({}, words(1)).write({ out: words(50) });
  project.must('migrate', 'more', '--reason', 'More words.', ...JUSTIFIED.with(3, 'See docs/study.md, table 2.'));
  expect(failures(project.report('check'))).toEqual(['justification-missing $']);
  expect(project.write({ 'docs/study.md': 'Results.' }).report('check').verdict).toBe('review');
});

test('--reset ignores the old record, but not the contract', () => {
  const project = recorded({ digests: ['$.s'], require: ['$.s'] }, '{"s":1}').write({
    'golden/tool/contract.lock.json': 'damaged',
  });
  expect(project.write({ out: '{}' }).run('update', '--reset').exit).toBe(1);
  expect(project.write({ out: '{"s":2}' }).must('update', '--reset').read('golden/tool/default.json')).toBe('{"s":2}');
});

test("a change of format is declared, and replaces the golden file but not someone's notes", () => {
  const project = recorded({}, '{"a":1}').write({
    'golden/tool/notes.md': 'Mine.',
    'contracts/tool.yaml': catContract({ format: 'markdown' }),
    out: '# A\n',
  });
  project.must('migrate', 'markdown', '--reason', 'Models read it.').must('update');
  expect(['default.json', 'default.md', 'notes.md'].map((file) => project.has(`golden/tool/${file}`))).toEqual([
    false,
    true,
    true,
  ]);
});

test("a projection's detail is run in the view's copy, from the address that the view prints", () => {
  const tool =
    'if [ "$1" = show ]; then cat "$2"; else echo "quiet line" > "full log"; echo "More: tool show \'$PWD/full log\'"; fi';
  const projections = [{ reaches: [{ text: 'quiet line' }], detail: { from: { pattern: 'More: (.*)' } } }];
  const project = new Project()
    .write({ 'tool.sh': tool, 'contracts/tool.yaml': { cli: ['sh', '{repo}/tool.sh'], format: 'text', projections } })
    .must('update');
  expect(project.read('golden/tool/default+detail.txt')).toBe('quiet line\n');
  expect(failures(project.write({ 'tool.sh': tool.replace('cat "$2"', 'exit 1') }).report('check'))).toEqual([
    'omission-unrecoverable $',
  ]);
});
