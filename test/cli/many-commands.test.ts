import { execFile } from 'node:child_process';
import { chownSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/features/check.js';
import { BIN, briefly, CLEAN_ENV, failures, findingsOf, Project, temporaryFolder } from '../support/project.js';

/** Prints `out/<its arguments>`, and fails if there is no such file. */
const TOOL = `f="$(dirname "$0")/out/$(echo "$*" | tr ' ' _)"; [ -e "$f" ] && exec cat "$f"; echo "No such task. Run list --all." >&2; exit 1`;
const CLI = 'cli: [sh, "{repo}/tool.sh"]';

const TASKS = `${CLI}
args: [db]
volatile: ["$.at"]
commands:
  list: { args: [list] }
  show:
    args: [show]
    variants:
      json: { digests: ["$.id"] }
      text: false
variants:
  json: { args: [--json], format: json, require: ["$..*"] }
  text: { format: text }
`;

const tasks = (files = {}) =>
  new Project().write({
    'tool.sh': TOOL,
    'out/db_list': 'T-1 Write docs\n',
    'out/db_list_--json': '{"ids": ["T-1"]}',
    'out/db_show_--json': '{"id": "T-1", "title": "Write docs"}',
    'contracts/tasks.yaml': TASKS,
    ...files,
  });

const ids = (report) => report.cases.map(({ id }) => id);

test('commands times variants are contracts, whose findings point to the layer that promises', () => {
  const project = tasks().must('update');
  project.write({ 'out/db_show_--json': '{"id": "T-2"}' });
  const report = project.report('check', 'tasks');
  expect(ids(report)).toEqual(['tasks.list.json/default', 'tasks.list.text/default', 'tasks.show.json/default']);
  expect(findingsOf(report).map(({ rule, path, line }) => [rule, path, line])).toEqual([
    ['required-missing', '$.title', 12],
    ['digest-changed', '$.id', 9],
  ]);
  expect(ids(project.report('check', 'tasks.list'))).toHaveLength(2);

  const saved = ['golden/tasks.show.json/default.json', 'out/db_show_--json'];
  expect(project.report('diff', ...saved, '--contract', 'contracts/tasks.yaml#show.json').exit).toBe(1);
  expect(project.report('diff', ...saved, '--contract', 'contracts/tasks.yaml').errors[0].message).toMatch(
    'contracts/tasks.yaml#tasks.list.json',
  );
});

test('a moved contract keeps its baseline, and a removed command needs a migration', () => {
  const plain = `${CLI}\nargs: [db, show, --json]\nformat: json\nrequire: ["$..*"]\n`;
  const project = tasks({
    'contracts/show.yaml': plain,
    'contracts/tasks.yaml': TASKS.replace(/ {2}show:(\n {4}.*)+\n/, ''),
  });
  project.must('update').commit().branch();
  const moved = TASKS.replace('json: { digests', 'json: { renamedFrom: show, digests').replace(/ {2}list:.*\n/, '');
  project.write({ 'contracts/show.yaml': null, 'contracts/tasks.yaml': moved, 'out/db_show_--json': '{"id": "T-1"}' });
  expect(briefly(project.report('check', 'tasks', '--base', 'main'))).toEqual([
    'fail required-missing $.title',
    'fail contract-weakened contract',
    'fail contract-weakened contract',
  ]);

  project.write({
    'out/db_show_--json': '{"id": "T-1", "title": "Write docs"}',
    'contracts/migrations/no-list.yaml': {
      reason: 'Gone.',
      cases: ['tasks.list'],
      allow: [{ rule: 'contract-weakened', key: 'contract' }],
    },
  });
  expect(project.report('update', '--base', 'main').recorded.removed).toContain('golden/tasks.list.text/default.txt');
  expect(project.has('golden/show/default.json')).toBe(false);
});

test('a file name does not select a contract whose own file starts with it', () => {
  const plain = `${CLI}\nargs: [db, list]\nformat: text\n`;
  const project = tasks({ 'contracts/tasks.yaml': plain, 'contracts/tasks.v2.yaml': plain });
  expect(ids(project.report('check', 'tasks'))).toEqual(['tasks/default']);
});

test('an error path guards its stderr, with an exit code for each workload', () => {
  const project = tasks({
    'contracts/tasks.yaml': `${CLI}
args: [db, "{command}", --json]
format: json
workloads: [small, crowded]
exit: { small: 1, crowded: 0 }
require: ["$..*"]
stderr:
  require: [{ text: --all, workloads: [small] }]
`,
    'workloads/small.yaml': 'vars: { command: gone }',
    'workloads/crowded.yaml': 'vars: { command: show }',
  }).must('update');
  expect(project.read('golden/tasks/small+stderr.txt')).toBe('No such task. Run list --all.\n');

  project.write({ 'tool.sh': TOOL.replace(' --all', '') });
  const report = project.report('check');
  expect(report.cases.map(({ verdict, change }) => [verdict, change])).toEqual([
    ['fail', 'content'],
    ['pass', 'identical'],
  ]);
  expect(findingsOf(report)[0]).toMatchObject({ rule: 'required-missing', output: 'stderr', line: 8 });

  project.write({
    'tool.sh': TOOL,
    'contracts/tasks.yaml': project.read('contracts/tasks.yaml').replace(/stderr:[\s\S]*/, ''),
  });
  expect(briefly(project.report('check'))).toEqual(['fail contract-weakened stderr']);
});

const WRITER =
  'mkdir -p notes; printf "# Guide\\n\\nRun tests.\\n" > AGENTS.md; echo a > "notes/a b.txt"; echo b > notes/b.txt; echo "token=s3cret" > "$HOME/rc"';
const writer = (files) =>
  new Project().write({
    'tool.sh': WRITER,
    'contracts/setup.yaml': { cli: ['sh', '{repo}/tool.sh'], format: 'text', files },
  });

test('written files are outputs of their own', () => {
  const files = {
    'AGENTS.md': { require: [{ section: 'Guide' }] },
    'notes/*.txt': {},
    '{home}/rc': { redact: ['s3\\w+'] },
  };
  const project = writer(files).must('update').commit().branch();
  expect(project.read('golden/setup/default+file+AGENTS.md')).toBe('# Guide\n\nRun tests.\n');
  expect(project.git('grep', '-h', 'token=', 'golden')).toBe('token=<redacted>');

  project.write({ 'tool.sh': WRITER.replace('# Guide', '# Notes').replace('echo b > notes/b.txt;', '') });
  for (const live of [[], ['--live']]) {
    const failed = findingsOf(project.report('check', '--base', 'main', ...live)).filter(
      ({ severity }) => severity === 'fail',
    );
    expect(failed.map(({ rule, output }) => `${rule} ${output}`)).toEqual([
      'required-missing AGENTS.md',
      'required-missing notes/b.txt',
    ]);
  }

  const loosened = { ...files, 'AGENTS.md': { volatile: ['$'] }, 'none/*': {} };
  project.write({
    'tool.sh': WRITER,
    'contracts/setup.yaml': { cli: ['sh', '{repo}/tool.sh'], format: 'text', files: loosened },
  });
  expect(project.report('check').findings.map(({ rule, output, key }) => [rule, output, key])).toEqual([
    ['contract-weakened', 'AGENTS.md', 'require'],
    ['contract-weakened', 'AGENTS.md', 'volatile'],
    ['selector-unmatched', 'none/*', undefined],
  ]);
});

test('an output that has no record yet is not passed unseen', () => {
  const project = writer({}).must('update');
  project.write({ 'contracts/setup.yaml': `${project.read('contracts/setup.yaml')}stderr: {}\n` });
  expect(project.report('check').errors).toMatchObject([
    { message: expect.stringMatching(/^stderr has no golden output/) },
  ]);
});

test('a link that leads out of the copy is not read', () => {
  const project = writer({ 'AGENTS.md': {} }).write({ 'tool.sh': 'ln -s "$0" AGENTS.md' });
  expect(project.report('update').errors[0].message).toMatch(
    'leads to {repo}/tool.sh, outside the workload copy and {home}',
  );
});

const STORE = `echo "$1" >> "$(dirname "$0")/calls"
case $1 in
  add) id=$$; echo "Write docs" > $id.txt; echo "{\\"id\\": $id}";;
  show) echo "{\\"id\\": $2, \\"file\\": \\"$2.txt\\", \\"title\\": \\"$(cat $2.txt)\\"}";;
  close) echo "Task $2 is open." >&2; exit 1;;
esac`;

const SESSION = `cli: [sh, "{repo}/store.sh"]
format: json
steps:
  create: { args: [add], volatile: ["$.id"], save: { id: "$.id" }, files: { "{id}.txt": {} } }
  show: { args: [show, "{id}"], require: ["$..*"] }
  refuse: { args: [close, "{id}"], exit: 1, forms: ["$..*"], stderr: {} }
`;

const session = () =>
  new Project().write({ 'store.sh': STORE, 'contracts/session.yaml': SESSION, '.gitignore': 'calls' });

test('steps share one copy, and a volatile saved value stands as its placeholder', () => {
  const project = session().must('update', '--repeat', '2').commit().branch();
  expect(JSON.parse(project.read('golden/session.show/default.json'))).toEqual({
    id: '{id} (unquoted)',
    file: '{id}.txt',
    title: 'Write docs',
  });
  expect(project.read('golden/session.refuse/default+stderr.txt')).toBe('Task {id} is open.\n');

  project.write({ calls: '' });
  expect(project.report('check', 'session.show').cases).toMatchObject([
    { id: 'session.show/default', change: 'identical' },
  ]);
  expect(project.read('calls')).toBe('add\nshow\n');
  expect(project.report('check', '--base', 'main', '--live').verdict).toBe('pass');
  expect(ids(project.report('check', '--shard', '1/2'))).toHaveLength(3);

  project.write({ 'store.sh': STORE.replace('echo "{\\"id\\": $id}"', 'echo "{\\"key\\": $id}"') });
  const failed = findingsOf(project.report('check')).filter(({ severity }) => severity === 'fail');
  expect(failed.map(({ message }) => message)).toEqual([
    'The step cannot save {id}: $.id selects nothing.',
    ...Array(2).fill('This step was not run, since the step session.create could not save {id}.'),
  ]);
});

const inProcess = (project, options = {}) => check({ cwd: project.root, ...options });

test('`sameIn` runs its partner, selected or not, and shards keep the two together', async () => {
  const alias = (entry) => TASKS.replace('  show:', `  ls: { args: [ls], require: [${entry}] }\n  show:`);
  const project = tasks({
    'contracts/tasks.yaml': alias('{ path: $, sameIn: list }'),
    'out/db_ls': 'T-1 Write docs\n',
    'out/db_ls_--json': '{"ids": ["T-1"]}',
  }).must('update');
  project.write({ 'out/db_list_--json': '{"ids": ["T-2"]}' });
  expect(findingsOf(await inProcess(project, { cases: ['tasks.ls'] }))).toMatchObject([
    { rule: 'outputs-disagree', path: '$.ids[0]', line: 6, message: 'The value differs from that of list.' },
  ]);
  expect(ids(project.report('check', '--shard', '1/3'))).toEqual(['tasks.list.json/default', 'tasks.ls.json/default']);

  // Dropping the promise does not excuse the change that breaks it.
  project.write({ 'contracts/tasks.yaml': alias('$') });
  expect(briefly(await inProcess(project, { cases: ['tasks.ls.json'] }))).toEqual([
    'fail outputs-disagree $.ids[0]',
    'fail contract-weakened require',
  ]);
  project.write({ 'contracts/tasks.yaml': alias('{ path: $, sameIn: tasks.lost }') });
  expect((await inProcess(project, { cases: ['tasks.ls.text'] })).errors).toMatchObject([
    { line: 6, message: expect.stringMatching('names no contract: tasks.lost') },
  ]);
});

test('an inventory counts every contract, and a new exception is for review', async () => {
  const page = (more) => `Usage: tool\n\nCommands:\n  list  List\n  show  Show\n${more}`;
  const help = (except) => `${CLI}\nargs: [db, --help]\nformat: help\ninventory: { except: { ${except} } }\n`;
  const project = tasks({ 'contracts/help.yaml': help(''), 'out/db_--help': page('') }).must('update');
  const found = async () =>
    briefly(await inProcess(project, { cases: ['help'] })).filter((line) => !/^note/.test(line));
  project.write({ 'out/db_--help': page('  sync  Sync\n') });
  expect(await found()).toEqual(['fail command-uncovered $.commands.sync']);
  project.write({ 'contracts/help.yaml': help('sync: Needs a network.') });
  expect(await found()).toEqual(['review contract-weakened inventory']);
});

test('each named unit has its own limit, and its own entry in a migration', async () => {
  const workload = (todos, agents) => ({ units: { todos, agents }, vars: { todos, agents } });
  const script = (agent) => `yes t | head -n $1; yes ${agent} | head -n $2`;
  const project = new Project().write({
    'tool.sh': script('a'),
    'contracts/board.yaml': `${CLI}
args: ["{todos}", "{agents}"]
format: text
workloads: [small, todos, agents]
budget: { growth: off, perUnit: { todos: { bytes: 2 }, agents: { bytes: 3 } } }
`,
    'workloads/small.yaml': workload(1, 1),
    'workloads/todos.yaml': workload(5, 1),
    'workloads/agents.yaml': workload(1, 3),
  });
  project.must('update').write({ 'tool.sh': script('agent') });
  expect((await inProcess(project)).findings).toMatchObject([
    { rule: 'budget-per-unit', id: 'agents', budget: { measured: 6, limit: 3 } },
  ]);
  project.must('migrate', 'names', '--reason', 'Agents have names.');
  expect(project.read('contracts/migrations/names.yaml')).toMatch('id: agents');
  project.write({ 'contracts/migrations': null, 'workloads/agents.yaml': workload(2, 3) });
  expect((await inProcess(project)).errors.at(-1).message).toMatch('differ in agents alone');
});

test('a session does not pass with its placeholder in place of the value, nor with its steps edited', async () => {
  const project = session().must('update');
  project.write({ 'store.sh': STORE.replace('Task $2', 'Task {id}') });
  expect(briefly(await inProcess(project))).toEqual(['review text-removed $']);

  const edited = (text) => inProcess(project.write({ 'store.sh': STORE, 'contracts/session.yaml': text }));
  const [cli, format, steps, create, show, refuse] = SESSION.split('\n');
  expect(briefly(await edited([cli, format, steps, create, refuse, show].join('\n')))).toEqual([
    'review contract-weakened steps',
  ]);
  expect(failures(await edited([cli, format, steps, create, refuse].join('\n')))).toEqual([
    'contract-weakened contract',
  ]);
  expect(failures(await edited(SESSION.replace(', save: { id: "$.id" }', '')))).toContain('contract-weakened save');
});

test('a wider glob keeps the files under it, and a narrower one gives some up', async () => {
  const project = writer({ 'notes/*.txt': { facts: ['$'] } }).must('update');
  const edited = (files, script = WRITER) => {
    const contract = { cli: ['sh', '{repo}/tool.sh'], format: 'text', files };
    return inProcess(project.write({ 'tool.sh': script, 'contracts/setup.yaml': contract }));
  };
  expect(briefly(await edited({ 'notes/**': { facts: ['$'] } }, `${WRITER}; echo c > notes/c.txt`))).toEqual([
    'note content-added $',
  ]);
  expect(failures(await edited({ 'notes/**': {} }))).toEqual(['contract-weakened facts']);
  expect(failures(await edited({ 'notes/?.txt': { facts: ['$'] } }))).toEqual(['contract-weakened files']);
});

describe('fixedPath', () => {
  // Prints where it runs, and fails if another run is in the same folder.
  const script = 'mkdir mine && sleep 0.2 && pwd | git hash-object --stdin && dirname "$PWD" > "$1"';
  const contract = {
    cli: ['sh', '-c', script, 'sh', '{repo}/folder'],
    format: 'text',
    fixedPath: true,
    digests: ['$'],
  };
  const env = () => ({ ...CLEAN_ENV, TMPDIR: temporaryFolder() });

  test('two runs at once take turns in the one folder', async () => {
    const options = { env: env() };
    const project = new Project().write({ 'contracts/a.yaml': { ...contract, commands: { x: {}, y: {} } } });
    project.must('update', options);
    const start = () =>
      promisify(execFile)(process.execPath, [BIN, 'check', '--json'], { cwd: project.root, ...options });
    const verdicts = (await Promise.all([start(), start()])).map(({ stdout }) => JSON.parse(stdout).verdict);
    expect([verdicts, readdirSync(options.env.TMPDIR)]).toEqual([['pass', 'pass'], []]);
  });

  test("what is in the folder's place is left alone", () => {
    const options = { env: env() };
    const project = new Project().write({ 'contracts/a.yaml': contract }).must('update', options);
    const folder = project.read('folder').trim();
    mkdirSync(join(folder, 'theirs'), { recursive: true });
    const isRoot = process.getuid() === 0;
    if (isRoot) chownSync(folder, 1, 1);
    expect(project.report('check', options).errors[0].message).toMatch(
      isRoot ? 'belongs to another user' : 'no run put there',
    );
    expect(readdirSync(folder)).toEqual(['theirs']);
  });
});
