import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catContract, failures, Project, recorded, temporaryFolder } from '../support/project.js';

const script = (code, keys = {}) => ({ cli: ['sh', '-c', code], format: 'text', ...keys });

test('a case runs in a fresh copy, with a clean environment and its paths turned into placeholders', () => {
  const project = new Project().write({
    'contracts/tool.yaml': [
      `cli: [sh, -c, 'env | grep -vE "^(PATH|PWD|SHLVL|_)=" | sort; pwd; cat note made; ls "$HOME"; touch "$HOME/left" note2; ls; echo "$@"', sh]`,
      'args: [1.10, true, 010, "{who}", "{other}", "{repo}/x", "{repo}-old"]',
      'format: text',
      'workloads: [w]',
      'env: { VERSION: 1.10, WHERE: "{tmp}" }',
      'passEnv: [PASSED, ABSENT]',
    ].join('\n'),
    'workloads/w/note': '{who} in {workload}\n',
    'workloads/w.yaml': {
      vars: { who: 'ada' },
      env: { OWN: '{who}' },
      templates: ['note'],
      setup: [['sh', '-c', 'echo made > made']],
    },
  });
  project.must('update', '--repeat', '2', { env: { PASSED: 'yes', SECRET: 'no' } });
  expect(project.read('golden/tool/w.txt').split('\n')).toEqual([
    ...[
      'HOME={home}',
      'LANG=C.UTF-8',
      'NO_COLOR=1',
      'OWN=ada',
      'PASSED=yes',
      'TMPDIR={tmp}',
      'TZ=UTC',
      'VERSION=1.10',
      'WHERE={tmp}',
    ],
    ...['{workload}', 'ada in {workload}', 'made', 'made', 'note', 'note2'],
    `1.10 true 010 ada {other} {repo}/x ${project.root}-old`,
    '',
  ]);
  expect(project.has('workloads/w/made')).toBe(false);
});

test('a golden file is the same through a link, from a subfolder, and with another temporary folder', () => {
  const project = new Project()
    .write({ 'contracts/tool.yaml': script('echo "$0"; pwd; pwd | wc -c', { args: ['{root}/x'] }), 'src/a': '' })
    .must('update');
  const link = `${temporaryFolder()}/link`;
  symlinkSync(project.root, link);
  expect(project.report('check', '--root', link, { env: { TMPDIR: temporaryFolder() } }).cases).toMatchObject([
    { change: 'identical' },
  ]);
  expect(project.report('check', { cwd: 'src' }).verdict).toBe('pass');
});

test('the report has the sizes, a receipt without values, and the changeset', () => {
  const project = recorded({ env: { KEY: 'hidden' } }, '{\n  "a": "é😀",\n  "b": [1, 2]\n}\n').write({
    out: '{"a":"é😀"}',
  });
  const [only] = project.report('check').cases;
  expect(only.base).toEqual({ bytes: 35, chars: 31, lines: 4, tokens: 20, compactChars: 20 });
  expect(only.tokenChange.whitespace + only.tokenChange.content).toBe(only.candidate.tokens - only.base.tokens);
  expect(only.changeset).toEqual([{ type: 'REMOVE', path: '$.b', oldValue: '[1,2]' }]);
  expect(only.receipt).toMatchObject({
    argv: ['cat', '{repo}/out'],
    exit: 0,
    executableDigest: expect.stringMatching(/^sha256:\w{64}$/),
  });
  expect(only.receipt.env).toContain('KEY');
  expect(JSON.stringify(only)).not.toContain('hidden');
});

test('a redacted secret is neither stored nor shown', () => {
  const keys = script('cat "$0"; cat "$0" >&2; grep -q ok "$0"', { args: ['{repo}/out'], redact: ['ghp_\\w+'] });
  const project = recorded(keys, 'ok ghp_first\n');
  expect(project.read('golden/tool/default.txt')).toBe('ok <redacted>\n');
  const report = project.write({ out: 'bad ghp_second\n' }).report('check');
  expect(failures(report)).toEqual(['exit-changed $']);
  expect(JSON.stringify(report)).not.toContain('ghp_');
});

test('a hard limit is measured on stdout as it was printed', () => {
  const project = new Project().write({
    'contracts/tool.yaml': script('pwd', { budget: { max: { bytes: 20 }, hard: { bytes: 20, source: 'The host.' } } }),
  });
  expect(failures(project.report('update'))).toEqual(['hard-limit $']);
});

test('bytes that are not UTF-8 are a broken format', () => {
  expect(
    failures(
      recorded({ format: 'text' }, 'caf\ufffd')
        .write({ out: Buffer.from('café', 'latin1') })
        .report('check'),
    ),
  ).toEqual(['format-broken $']);
});

test('output that differs between runs is invalid, and its place is named', () => {
  const project = new Project().write({ 'contracts/tool.yaml': script('echo "{\\"pid\\": $$}"', { format: 'json' }) });
  expect(project.report('update', '--repeat', '2')).toMatchObject({
    exit: 2,
    errors: [{ message: expect.stringContaining('at $.pid') }],
  });
});

test('cases run in parallel', () => {
  // Each waits for the other, so one at a time they would time out.
  const meet = 'touch "$0/$1"; until [ -e "$0/a" ] && [ -e "$0/b" ]; do sleep 0.05; done; echo met';
  const project = new Project().write({
    'contracts/a.yaml': script(meet, { args: ['{repo}', 'a'], timeout: 20 }),
    'contracts/b.yaml': script(meet, { args: ['{repo}', 'b'], timeout: 20 }),
  });
  expect(project.report('update', '--jobs', '2').verdict).toBe('pass');
});

test('no more than --jobs programs run at once', () => {
  const project = new Project();
  const noted = script('echo in >> "$0"; sleep 0.1; echo out >> "$0"; echo done', { args: ['{repo}/log'] });
  for (const name of 'abcde') project.write({ [`contracts/${name}.yaml`]: noted });
  project.must('update', '--jobs', '2');
  let running = 0;
  const counts = project
    .read('log')
    .match(/\w+/g)
    .map((word) => (running += word === 'in' ? 1 : -1));
  expect([counts.length, counts.filter((count) => count > 2)]).toEqual([10, []]);
});

test('--cli replaces the program, and --base-cli needs no record', () => {
  const project = new Project().write({
    'contracts/tool.yaml': catContract({ require: ['$.a'] }),
    out: '{"a":1}',
    'old/out.json': '{"a":1,"b":2}',
    'new.json': '{"b":2}',
  });
  expect(project.report('check', '--base-cli', 'cat old/out.json')).toMatchObject({ verdict: 'review', exit: 0 });
  expect(project.report('check', '--base-cli', 'cat old/out.json', '--fail-on', 'review').exit).toBe(1);
  expect(failures(project.report('check', '--base-cli', 'cat old/out.json', '--cli', 'cat new.json'))).toEqual([
    'required-missing $.a',
  ]);
  expect(failures(project.report('check', '--base-cli', 'cat typo.json'))).toEqual(['baseline-unusable $']);
});

test('a workload is the files that git would track', () => {
  const project = new Project()
    .write({
      'contracts/tool.yaml': script('ls', { workloads: ['w'] }),
      'workloads/w/kept': '',
      '.gitignore': '*.log\n',
    })
    .commit();
  project.write({ 'workloads/w/new': '', 'workloads/w/debug.log': '' });
  expect(project.report('update').warnings).toMatchObject([{ message: expect.stringContaining('w/debug.log') }]);
  expect(project.read('golden/tool/w.txt')).toBe('kept\nnew\n');
  expect(project.write({ 'workloads/w/new': 'edited' }).report('check')).toMatchObject({
    exit: 2,
    cases: [{ verdict: 'invalid' }],
  });
});

test('a filter names what it left unchecked, and one that matches nothing is invalid', () => {
  const project = recorded({ workloads: ['a', 'b'], digests: ['$.s'] }, '{"s":1}', {
    'workloads/a.yaml': '',
    'workloads/b.yaml': '',
  });
  expect(project.report('check', '*/a')).toMatchObject({
    cases: [{ id: 'tool/a' }],
    unchecked: [{ rule: 'selector-unmatched' }],
  });
  expect(project.report('check', 'tol')).toMatchObject({
    exit: 2,
    errors: [{ message: expect.stringContaining('`tool`') }],
  });
});

test('a selector that matches in no case fails', () => {
  const report = new Project()
    .write({ 'contracts/tool.yaml': catContract({ digests: ['$.sig'] }), out: '{}' })
    .report('update');
  expect(report.findings).toMatchObject([
    { rule: 'selector-unmatched', path: '$.sig', file: 'contracts/tool.yaml', line: 6 },
  ]);
});

test('the cost per unit is taken between the smallest and the largest workload', () => {
  const project = new Project().write({
    'contracts/tool.yaml': script('seq 10 "$0"', {
      args: ['{last}'],
      workloads: ['few', 'many'],
      budget: { perUnit: { chars: 2.5 } },
    }),
    'workloads/few.yaml': { units: 1, vars: { last: 10 } },
    'workloads/many.yaml': { units: 11, vars: { last: 20 } },
  });
  expect(project.report('update').findings).toMatchObject([{ rule: 'budget-per-unit', budget: { measured: 3 } }]);
  expect(project.write({ 'workloads/few.yaml': { vars: { last: 10 } } }).report('update').exit).toBe(2);
});

test.each([
  [['check', '--nope']],
  [['chek']],
  [['check', '--jobs', '0']],
  [['check', '--shard', '3/2']],
  [['check', '--live']],
  [['diff', 'one']],
  [['check']],
])('bad usage exits 2 without a stack trace: %j', (args) => {
  const { exit, stdout, stderr } = new Project().run(...args);
  expect(exit).toBe(2);
  expect(stdout + stderr).toMatch(/^ERROR /);
  expect(stdout + stderr).not.toMatch(/Internal error|\n\s+at /);
});

test('a bad flag beside --json gives a report', () => {
  expect(new Project().report('check', '--nope')).toMatchObject({ exit: 2, version: 1, verdict: 'invalid', cases: [] });
});
