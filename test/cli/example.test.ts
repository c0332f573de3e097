import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failures, Project, REPO } from '../support/project.js';

function copyOf(from, folders) {
  const project = new Project().write({ 'package.json': { type: 'module' } });
  for (const folder of folders) cpSync(join(REPO, from, folder), project.path(folder), { recursive: true });
  return project;
}

test("of a 20,001-line log, a summary with a working address passes, and the log's head and tail do not", () => {
  const project = copyOf('.', ['contracts', 'workloads', 'golden', 'examples']);
  expect(project.report('check', 'logs').verdict).toBe('pass');
  const program = project.read('examples/logs/logs.js');
  for (const damaged of [
    program.replace('views[command]', "views['head-tail']"),
    program.replace('logs rare', 'logs head-tail'),
  ]) {
    const report = project.write({ 'examples/logs/logs.js': damaged }).report('check', 'logs');
    expect(failures(report)).toContainEqual(expect.stringMatching(/^omission-unrecoverable/));
  }
});

test('files of format 1 open whole, and need no update', () => {
  const project = copyOf('test/fixtures/format-1', ['.']);
  expect(project.report('update')).toMatchObject({ verdict: 'pass', recorded: { written: [], removed: [] } });
  expect(project.report('check').cases.map(({ change }) => change)).toEqual(['identical', 'identical', 'identical']);
  const report = project.write({ 'view.json': project.read('view.json').replace('9f2c', '07aa') }).report('check');
  expect(failures(report)).toContain('digest-changed $.signature');
});
