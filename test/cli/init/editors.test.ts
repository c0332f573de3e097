import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { COMMANDS } from '../../../src/commands/index.js';
import { CLEAN_ENV, Project, REPO, recorded } from '../../support/project.js';

const schemaOf = (kind) => JSON.parse(readFileSync(join(REPO, `schemas/${kind}.schema.json`), 'utf8'));

/** Ajv's strict mode also rejects a schema that is not valid, or that has a keyword which editors do not know. */
function faults(schema, data) {
  const validate = new Ajv().compile(schema);
  return validate(data) ? [] : validate.errors;
}

/** Does what an editor does with a file's first line. */
function linkedSchema(project, file) {
  const [, path] = /^# yaml-language-server: \$schema=([^/].*)/.exec(project.read(file));
  const schema = JSON.parse(project.read(join(dirname(file), path)));
  expect(faults(schema, parse(project.read(file)))).toEqual([]);
  return `${schema.title} ${path}`;
}

test.each([
  ['contract', 'contracts'],
  ['contract', 'examples/backlog/contracts'],
  ['workload', 'workloads'],
])('the %s schema accepts the files in %s, and rejects an unknown key', (kind, folder) => {
  const files = readdirSync(join(REPO, folder)).filter((name) => name.endsWith('.yaml'));
  const contents = files.map((name) => parse(readFileSync(join(REPO, folder, name), 'utf8')));
  expect(contents).not.toEqual([]);
  expect([...contents, { env: { CI: true, N: 5 } }].flatMap((content) => faults(schemaOf(kind), content))).toEqual([]);
  expect(faults(schemaOf(kind), { unknown: 1 })).not.toEqual([]);
});

test.each(['contract', 'workload', 'migration', 'report'])('the %s schema describes its keys', (kind) => {
  const { properties } = schemaOf(kind);
  expect(Object.keys(properties).filter((key) => !properties[key].description)).toEqual([]);
});

test('without a local install, generated files point to copies of their schemas', () => {
  const project = new Project().write({ out: { a: 1, b: 2 }, 'fixture/in': '' });
  project.must('init', 'a', '--workload', 'fixture', '--', 'cat', 'out').write({ out: { a: 1 } });
  const { exit, ...report } = project.report('migrate', 'drop', '--reason', 'Unused.');

  expect([exit, faults(schemaOf('report'), report)]).toEqual([0, []]);
  expect(
    ['contracts/a.yaml', 'workloads/fixture.yaml', 'contracts/migrations/drop.yaml'].map((file) =>
      linkedSchema(project, file),
    ),
  ).toEqual([
    'Contract .schemas/contract.schema.json',
    'Workload ../contracts/.schemas/workload.schema.json',
    'Migration ../.schemas/migration.schema.json',
  ]);
});

test("with a local install, they point to the package's own", () => {
  const project = recorded({ require: ['$.a'] }, { a: 1 }).write({ out: {} });
  mkdirSync(project.path('node_modules'));
  symlinkSync(REPO, project.path('node_modules/output-contract'));
  project.must('migrate', 'drop', '--reason', 'Unused.');
  expect(linkedSchema(project, 'contracts/migrations/drop.yaml')).toBe(
    'Migration ../../node_modules/output-contract/schemas/migration.schema.json',
  );
  expect(project.has('contracts/.schemas')).toBe(false);
});

test('bash completes commands and flags', () => {
  // The plugin does not quote the path of its script, so this folder has no space in its name.
  const env = { HOME: mkdtempSync(join(tmpdir(), 'contract-home-')) };
  onTestFinished(() => rmSync(env.HOME, { recursive: true }));
  const project = new Project().must('autocomplete', 'bash', { env });
  const setup = project.run('autocomplete', 'script', 'bash', { env }).stdout;
  const script = `${setup}
    completer=$(complete -p contract | cut -d' ' -f3)
    offer() { COMP_WORDS=(contract "$@"); COMP_CWORD=$#; $completer; echo "\${COMPREPLY[@]}"; }
    offer ini; offer init --wo; offer check --base-`;
  expect(execFileSync('bash', ['-c', script], { env: CLEAN_ENV, encoding: 'utf8' })).toBe(
    'init\n--workload\n--base-cli\n',
  );
});

test('every command has examples', () => {
  expect(Object.keys(COMMANDS).filter((name) => !COMMANDS[name].examples?.length)).toEqual([]);
});
