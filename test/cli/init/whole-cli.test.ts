import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { failures, findingsOf, Project } from '../../support/project.js';

const contractIn = (project, name) => parse(project.read(`contracts/${name}.yaml`));

test('an error path guards its stderr, on the workloads where it fails', () => {
  const script = (advice) => `cat task.json 2>/dev/null || { echo "error: no task T-9.${advice}" >&2; exit 1; }`;
  const project = new Project().write({
    'tool.sh': script(' Run list --all.'),
    'full/task.json': { id: 9 },
    'none/x': '',
  });
  project.must('init', 'show', '--exit', '1', '--workload', 'full', '--workload', 'none', '--', 'sh', 'tool.sh');
  expect(contractIn(project, 'show')).toMatchObject({
    format: 'json',
    exit: { full: 0, none: 1 },
    stderr: { format: 'text' },
  });
  project.write({ 'tool.sh': script('') });
  expect(findingsOf(project.report('check'))).toContainEqual(
    expect.objectContaining({ rule: 'fact-lost', severity: 'fail', output: 'stderr', span: '--all' }),
  );
});

test('a signature that covers the folder is guarded at a fixed path, and written files are offered', () => {
  const script = (salt) =>
    `echo "# Guide" > AGENTS.md; printf '\\0' > db; echo "{\\"pid\\": $$, \\"signature\\": \\"$(echo "$PWD${salt}" | git hash-object --stdin)\\"}"`;
  const project = new Project().write({ 'tool.sh': script('') }).must('init', 'sign', '--', 'sh', 'tool.sh');
  expect(contractIn(project, 'sign')).toMatchObject({ fixedPath: true, digests: ['$.signature'], volatile: ['$.pid'] });
  const accepted = project.read('contracts/sign.yaml').replace(/^# (?=files:| {2})/gm, '');
  expect(Object.keys(parse(accepted).files)).toEqual(['AGENTS.md']);
  project.write({ 'contracts/sign.yaml': accepted }).must('update');
  expect(failures(project.write({ 'tool.sh': script('2') }).report('check'))).toEqual(['digest-changed $.signature']);
});

const TOOL = `echo "$*" >> "$(dirname "$0")/calls"
case "$*" in
  --help|"wipe --help") printf 'Usage: tool [command]\\n\\nCommands:\\n  task  Tasks\\n  wipe  Delete all\\n';;
  "task --help") printf 'Usage: tool task [command]\\n\\nCommands:\\n  list  List\\n';;
  "task list --help") printf 'Usage: tool task list\\n\\nOptions:\\n  --json  As JSON\\n';;
  *--json) echo '{"id": "T-1"}';;
  *list) echo 'T-1 Write docs';;
  *) exit 2;;
esac`;

test('--discover asks for help only, and its file takes further commands', () => {
  const project = new Project().write({ 'tool.sh': TOOL }).must('init', 'tool', '--discover', '--', 'sh', 'tool.sh');
  expect(project.read('calls').match(/^.*(?<!--help)\n/gm)).toBeNull();
  const { commands } = contractIn(project, 'tool');
  expect(Object.entries(commands).map(([name, { inventory }]) => [name, Object.keys(inventory?.except ?? {})])).toEqual(
    [
      ['help', ['task', 'wipe']],
      ['help-task', ['list']],
      ['help-task-list', []],
    ],
  );
  project.must('init', 'tool.list', '--', 'sh', 'tool.sh', 'task', 'list');
  project.write({ 'tool.sh': TOOL.replace('  wipe  Delete all', '  sync  Sync') });
  expect(failures(project.report('check')).sort()).toEqual([
    'command-uncovered $.commands.sync',
    'command-uncovered $.commands.wipe',
    'required-missing $.commands.wipe',
  ]);
});

test.each([
  ['a block', 'commands:\r\n    list: { args: [list] } # kept\r\n\r\n# Both formats.\r\n'],
  ['a flow map', 'commands: { list: { args: [list] } }\r\n'],
])('a command is added to %s in each variant that works, or not at all', (_, commands) => {
  const text = `cli: [sh, "{root}/tool.sh"]\r\nargs: [db]\r\n${commands}variants: { json: { args: [--json], format: json }, text: { format: text } }`;
  const project = new Project().write({ 'tool.sh': TOOL, 'contracts/tasks.yaml': text });
  expect(project.run('init', 'tasks.list', '--', 'true').stderr).toMatch('overwrites nothing');
  expect(project.run('init', 'tasks.show', '--', 'sh', 'tool.sh', 'show').exit).toBe(2);
  expect(project.read('contracts/tasks.yaml')).toBe(text);

  project.must('init', 'tasks.show', '--', 'sh', 'tool.sh', 'db', 'show', '--json');
  expect(contractIn(project, 'tasks').commands).toEqual({
    list: { args: ['list'] },
    show: { args: ['show'], variants: { json: expect.objectContaining({ require: ['$..*'] }), text: false } },
  });
  expect(['show.json', 'list.json'].map((name) => project.has(`golden/tasks.${name}`))).toEqual([true, false]);
});

test('adding a help page to a file does not run the command in its other variants', () => {
  const variants = { help: { args: ['--help'], format: 'help' }, text: { format: 'text' } };
  const tasks = { cli: ['sh', '{repo}/tool.sh'], variants, commands: { list: { args: ['list'] } } };
  const project = new Project().write({ 'tool.sh': TOOL, 'contracts/tasks.yaml': tasks });
  project.must('init', 'tasks.wipe', '--', 'sh', 'tool.sh', 'wipe', '--help');
  expect(new Set(project.read('calls').trim().split('\n'))).toEqual(new Set(['wipe --help']));
});
