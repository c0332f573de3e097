import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { failures, Project, recorded } from '../../support/project.js';

const contractIn = (project, name) => parse(project.read(`contracts/${name}.yaml`));
const filesIn = (project) => readdirSync(project.root, { recursive: true }).sort();

describe('init', () => {
  test('masks what changes with the clock and the process, fixes the folder, and gates the rest', () => {
    const script = (rest) => `printf '{"second":"t%s","pid":%s,"folder":"%s",${rest}}' \\
      "$(date +%S)" $$ "$(pwd | cksum | cut -d' ' -f1)"`;
    const project = new Project().write({ 'bin/tasks.sh': script('"owner":"ada"'), 'docs/.keep': '' }).commit();
    const { exit, stdout } = project.run('init', '--action', '--', 'sh', '../bin/tasks.sh', 'list', '-h', {
      cwd: 'docs',
    });

    expect(exit).toBe(0);
    expect(stdout).toContain('Wrote ../contracts/tasks-list.yaml');
    expect(contractIn(project, 'tasks-list')).toMatchObject({
      cli: ['sh', '{repo}/bin/tasks.sh'],
      args: ['list', '-h'],
      format: 'json',
      fixedPath: true,
      volatile: ['$.second', '$.pid'],
    });
    expect(parse(project.read('.github/workflows/contract.yml')).jobs.contract.steps).toHaveLength(2);
    expect(project.branch().commit().report('check', '--base', 'main', '--repeat', '3').verdict).toBe('pass');
    project.write({ 'bin/tasks.sh': script('"who":"ada"') });
    expect(failures(project.report('check'))).toEqual(['required-missing $.owner']);
  });

  test('adopts fixtures without their ignored files, and keeps paths into them relative', () => {
    const project = new Project()
      .write({
        '.gitignore': '/test/full/secret\n',
        'test/full/in.json': [{ id: 1 }],
        'test/full/secret': 'hidden',
        'test/none/in.json': [],
        'show.sh': 'cat "$1"',
      })
      .commit();
    const flags = ['--workload', 'test/full', '--workload', 'test/none'];
    const { stdout } = project.run('init', 'a', ...flags, '--', 'sh', 'show.sh', 'test/full/in.json');

    expect(stdout).toContain('Git ignores secret');
    expect(project.has('workloads/full/secret')).toBe(false);
    expect(contractIn(project, 'a')).toMatchObject({ args: ['in.json'], workloads: ['full', 'none'] });
    project.must('init', 'b', '--workload', 'test/full', '--', 'cat', 'in.json');
    expect(project.report('check').cases.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'pass']);
    project.write({ 'test/full/in.json': [] });
    expect(project.run('init', 'c', ...flags, '--', 'cat', 'in.json').stderr).toContain('with other files');
  });

  test('runs the live program, not its copy, when the project is the fixture', () => {
    const project = new Project().write({ 'cli.sh': 'cat data.json', 'data.json': { a: 1 } });
    project.must('init', 'a', '--workload', '.', '--', 'sh', 'cli.sh').write({ 'cli.sh': 'echo {}' });
    expect(failures(project.report('check'))).toEqual(['required-missing $.a']);
  });

  test('starts a program that only the fixture has', () => {
    const project = new Project().write({ 'fixture/run': '#!/bin/sh\necho [1]' });
    chmodSync(project.path('fixture/run'), 0o755);
    expect(contractIn(project.must('init', '--workload', 'fixture', '--', './run'), 'run').cli).toEqual(['./run']);
  });

  test('keeps awkward words as typed, and takes a folder for a path only if the command needs it', () => {
    const words = ['1.10', 'null', '', 'a: b', '#c', "it's", '\\d"', '--', '-', 'two\nlines', 'x'.repeat(300)];
    const project = new Project().write({ 'src/a': '', tool: '#!/bin/sh\nls "$1" && printf "%s|" "$@" "$A" "$B"' });
    chmodSync(project.path('tool'), 0o755);
    const flags = ['--env', 'A=1.10', '--pass-env', 'B'];
    const { stdout } = project.run('init', 'a', ...flags, '--', './tool', 'src', ...words, {
      env: { B: 'very-secret' },
    });

    expect(contractIn(project, 'a')).toMatchObject({ cli: ['{repo}/tool'], args: ['{repo}/src', ...words] });
    expect(project.read('golden/a/default.txt')).toBe(`a\n{repo}/src|${words.join('|')}|1.10|very-secret|`);
    expect(stdout).toContain('The value of B is in the recorded output');
  });

  test('records only its own contract, and spends no migration', () => {
    const project = recorded({}, { a: 1 }).write({
      out: { b: 1 },
      'contracts/broken.yaml': 'nonsense: 1',
      'contracts/migrations/wait.yaml': { reason: 'Soon.', cases: ['gone'], allow: [{ rule: 'exit-changed' }] },
      '.github/workflows/contract.yml': 'mine',
    });
    const before = project.read('golden/tool/default.json');
    project.must('init', 'new', '--action', '--', 'cat', 'out');

    expect(readdirSync(project.path('golden')).sort()).toEqual(['.gitattributes', 'new', 'tool']);
    expect(project.read('golden/tool/default.json')).toBe(before);
    expect(project.read('.github/workflows/contract.yml')).toBe('mine');
    expect(project.run('init', 'TOOL', '--', 'cat', 'out')).toMatchObject({
      exit: 2,
      stderr: expect.stringContaining('overwrites nothing'),
    });
  });

  test('runs under the shared defaults, and overrides those that do not fit', () => {
    const project = new Project().write({
      'contracts/_defaults.yaml': { args: ['--json'], exit: 1, workloads: ['w'], env: { FILE: 'in' } },
      'workloads/w/in': '{"a":1}',
    });
    project.must('init', 'a', '--', 'sh', '-c', 'cat $FILE');
    expect(contractIn(project, 'a')).toMatchObject({ args: [], exit: 0, workloads: ['w'], format: 'json' });
  });

  test.each([
    ['a report', [], 'echo [1]; echo "1 problem" >&2; exit 1'],
    ['an error, when asked to', ['--exit', '1'], 'echo "error: no such task"; exit 1'],
  ])('accepts a failing exit code with %s', (_, flags, script) => {
    expect(contractIn(new Project().must('init', 'a', ...flags, '--', 'sh', '-c', script), 'a').exit).toBe(1);
  });

  test.each([
    [['--', 'sh', '-c', 'echo "::no TOKEN" >&2; exit 3'], /exit code 3.*\| ::no TOKEN.*--workload.*passEnv/s],
    [['--', 'sh', '-c', 'echo \'{"error":"no config"}\'; exit 1'], /no config.*--exit 1/s],
    [['--', 'no-such-program'], /not found on PATH/],
    [['--as', 'json', '--', 'echo', 'hello'], /Stdout is not json/],
    [['--exit', '1', '--', 'true'], /succeeded, and --exit says 1/],
    [['--workload', 'absent', '--', 'true'], /absent is not a folder/],
    [['--stdin', 'absent', '--', 'cat'], /absent is not a file/],
    [['bad name', '--', 'true'], /not a valid name/],
    [['true'], /after `--`/],
  ])('leaves nothing behind for %j', (args, message) => {
    const project = new Project().write({ 'fixture/in': '', 'other/out': '' });
    const before = filesIn(project);
    const { exit, stderr } = project.run('init', '--action', '--workload', 'fixture', ...args);
    expect([exit, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(filesIn(project)).toEqual(before);
  });

  test('takes the contract back if its output cannot be recorded', () => {
    const project = new Project().write({ 'contracts/_defaults.yaml': { require: ['$.id'] } });
    const { exit, stderr } = project.run('init', '--action', '--', 'echo', '{"a":1}');
    expect([exit, stderr]).toEqual([2, expect.stringContaining('required-missing at $.id')]);
    expect(filesIn(project)).toEqual(['contracts', 'contracts/_defaults.yaml']);
  });
});
