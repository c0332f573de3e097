import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/features/check.js';
import { catContract, failures, Project, recorded } from '../support/project.js';

const HEAD = 'cli: [cat, "{repo}/out"]\nformat: json\n';

/** In this process, since the table is long and no target has to run. */
async function firstError(files) {
  const report = await check({ cwd: new Project().write({ out: '{}', 'contracts/tool.yaml': HEAD, ...files }).root });
  expect(report.verdict).toBe('invalid');
  const [{ file, line, message }] = report.errors;
  return `${file}:${line} ${message}`;
}

test.each([
  ['requires: ["$.a"]', /:3 Unknown key `requires`\. Did you mean `require`\?/],
  ['budget:\n  max:\n    token: 5', /:5 Unknown key `token`\. Did you mean `tokens`\?/],
  ['require:\n  - "$.a"\n  - { path: "$.b", equal: 1 }', /:5 Unknown key `equal`\. Did you mean `equals`\?/],
  ['require: [$.todos[*].id]', /:3 .*Put the selector in quotes/],
  ['require: "$.a"', /:3 `require` must be a list/],
  ['require: [todos.id]', /:3 todos\.id is not a valid JSONPath.*"\$\.todos\.id"/],
  ['require: [{ section: Next }]', /:3 A section cannot be selected in json/],
  ['require: [{ text: a, workloads: [big] }]', /:3 This contract has no workload big/],
  ['require: [{ text: Stop, then ask }]', /:3 Unknown key `then ask`.*quotes/],
  ['args: [{workload}/in.json]', /:3 .*placeholder in quotes/],
  ['args: list --json', /:3 `args` must be a list of words/],
  ['redact: ["ghp_\\w+"]', /:3 .*single quotes/],
  ["volatile: [{ pattern: '(?<=a)b' }]", /:3 .*no lookaround/],
  ['budget: { max: { tokens: 1k } }', /:3 `budget.max.tokens` must be a whole number/],
  ['budget: { hard: { bytes: 9 } }', /:3 `budget.hard` lacks `source`/],
  ['workloads: [a, b]\nbudget: { max: { tokens: { a: 9 } } }', /:4 .*must name every workload\. Add b/],
  ['workloads: [nowhere]', /:3 There is no workloads\/nowhere\//],
  ['workloads: [contract.lock]', /:3 .*Rename the workload/],
  ['timeout: 30s', /:3 `timeout` must be a number of seconds/],
  ['rules: { hard-limit: off }', /:3 `rules` cannot change hard-limit/],
  ['rules: { key-removed: warn }', /:3 .*cannot be "warn"/],
  ['version: 2', /:3 .*later release/],
  ['schema: absent.json', /:3 There is no schema file contracts\/absent\.json/],
  ['schema: { $ref: other.json }', /:3 .*no \$ref is fetched/],
  ['projections: [{ items: "$.l", detail: {} }]', /:3 .*exactly one of/],
  ['budget:\n\tmax: {}', /:4 .*spaces, not tabs/],
  ['exit:\u00a01\nowner: x', /:3 .*no-break space/],
  ['args: “list”', /:3 .*curly quotes/],
  ['format: text', /:3 .*Join the two entries/],
  ['<<<<<<< HEAD\nexit: 1\n=======\nexit: 2\n>>>>>>> other', /merge conflict markers/],
])('a contract with %j', async (lines, expected) => {
  const error = await firstError({ 'contracts/tool.yaml': `${HEAD}${lines}\n` });
  expect(error).toMatch(/^contracts\/tool\.yaml:/);
  expect(error).toMatch(expected);
});

const inWorkload = { 'contracts/tool.yaml': `${HEAD}workloads: [w]\n` };
const migration = (entry) => ({ 'contracts/migrations/m.yaml': `reason: Why.\ncases: [tool]\nallow:\n  - ${entry}\n` });

test.each([
  [{ 'contracts/tool.yaml': '' }, /^contracts\/tool\.yaml:1 The contract lacks `cli`/],
  [{ 'contracts/tool.yaml': 'cli: [./tool.sh]\nformat: json\n' }, /^contracts\/tool\.yaml:1 .*not found.*\{repo\}/],
  [{ 'contracts/tool.yaml': Buffer.from(`\ufeff${HEAD}`, 'utf16le') }, /^contracts\/tool\.yaml:.*Save it as UTF-8/],
  [{ 'contracts/_defaults.yaml': '\nformt: json\n' }, /^contracts\/_defaults\.yaml:2 Unknown key/],
  [{ 'contracts/Tool.yml': HEAD }, /ignoring case/],
  [{ 'contracts/my tool.yaml': HEAD }, /"my tool" is not a valid name/],
  [{ ...inWorkload, 'workloads/w.yaml': 'unit: 3\n' }, /^workloads\/w\.yaml:1 .*`units`/],
  [{ ...inWorkload, 'workloads/w.yaml': 'templates: [absent.txt]\n' }, /^workloads\/w\.yaml:1 No file/],
  [
    { ...inWorkload, 'workloads/w.yaml': 'setup: [[sh, -c, "echo no disk >&2; exit 3"]]\n' },
    /^workloads\/w\.yaml:.*exit code 3.*no disk/s,
  ],
  [migration('{ rule: required-missing }'), /^contracts\/migrations\/m\.yaml:4 .*add `path`/],
  [migration('{ rule: budget-growth }'), /m\.yaml:4 .*add `upTo`/],
  [migration('{ rule: required-mising, path: $.a }'), /m\.yaml:4 .*`required-missing`/],
  [{ 'golden/tool/contract.lock.json': '{"version":2}' }, /contract\.lock\.json:.*Upgrade/],
  [{ 'golden/tool/contract.lock.json': '<<<<<<< HEAD\n' }, /contract\.lock\.json:.*conflict markers.*--base/],
  [{}, /^golden\/tool\/default\.json:.*`contract update`/],
])('the files %j', async (files, expected) => {
  expect(await firstError(files)).toMatch(expected);
});

describe('files as people save them', () => {
  const clean = `# Café\n${HEAD}require:\n  - "$.é"\n  - { path: $.n, equals: 12345678901234567891 }\n`;
  test.each([
    ['a byte order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['CR alone, and a number in quotes', `${clean}timeout: "30"\n`.replaceAll('\n', '\r')],
    ['a leading --- and trailing spaces', `---\n${clean.replaceAll('\n', '  \n')}\n\n`],
    ['tabs between words and an empty key', `${clean.replace('format: ', 'format:\t')}digests:\n  # - "$.later"\n`],
  ])('%s', async (_, text) => {
    const project = new Project()
      .write({ 'contracts/tool.yaml': clean, out: '{"é":1,"n":12345678901234567891}' })
      .must('update');
    project.write({ 'contracts/tool.yaml': text, out: '{"n":12345678901234567890}' });
    expect(failures(await check({ cwd: project.root }))).toEqual(["required-missing $['é']", 'required-missing $.n']);
  });

  test('a golden file whose line ends were converted is the same record', () => {
    const project = recorded({}, '{\n"a": 1\n}\n');
    const converted = (file) => project.write({ [file]: project.read(file).replaceAll('\n', '\r\n') });
    converted('golden/tool/default.json');
    converted('golden/tool/contract.lock.json');
    expect(project.report('check').cases).toMatchObject([{ change: 'identical' }]);
    expect(project.report('update').recorded).toEqual({ written: [], removed: [] });
  });
});

test('defaults merge maps, add up promises and replace the rest', () => {
  const project = new Project().write({
    'contracts/_defaults.yaml': catContract({
      args: ['absent'],
      require: ['$.a'],
      env: { A: '1' },
      budget: { max: { lines: 9 } },
    }),
    'contracts/tool.yml': {
      args: [],
      require: ['$.b'],
      env: { B: '2' },
      budget: { max: { bytes: 99 } },
      schema: 'shapes/tool.json',
    },
    'contracts/shapes/tool.json': { type: 'object' },
    'contracts/notes.md': 'Not a contract.',
    out: '{"a":1,"b":2}',
  });
  expect(JSON.parse(project.must('update').read('golden/tool/contract.lock.json')).contract).toEqual(
    catContract({
      args: [],
      require: ['$.a', '$.b'],
      env: { A: '1', B: '2' },
      budget: { max: { lines: 9, bytes: 99 } },
      schema: { type: 'object' },
    }),
  );
});

test('a link that leaves its workload is an error', async () => {
  const project = new Project().write({ ...inWorkload, 'workloads/w/a': '' });
  symlinkSync('../../out', project.path('workloads/w/link'));
  expect((await check({ cwd: project.root })).errors).toMatchObject([
    { file: 'workloads/w/link', message: expect.stringContaining('leaves') },
  ]);
});
