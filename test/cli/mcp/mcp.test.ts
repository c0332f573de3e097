import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { briefly, findingsOf, Project, REPO } from '../../support/project.js';

const SERVER = fileURLToPath(new URL('sdk-server.js', import.meta.url));
const CALLS = ['--call', 'add_note={"body":"Buy tea."}', '--call', 'read_note={"id":1}'];

const summary = (report) =>
  findingsOf(report).map(({ severity, rule, item, path }) => `${severity} ${rule} ${item ?? path}`);

test('the unedited contract of init --mcp judges a server on the official SDK', () => {
  const project = new Project().write({ changes: '' });
  project.must('init', 'notes', '--mcp', ...CALLS, '--', 'node', SERVER, project.path('changes'));
  const steps = ['add_note', 'prompts', 'read_note', 'resources', 'server', 'templates', 'tools'];
  const { cases, exit } = project.report('check');
  expect([exit, cases.map(({ id }) => id).sort()]).toEqual([0, steps.map((step) => `notes.${step}/default`)]);

  const harmless = project.write({ changes: 'older-era bumped optional' }).report('check');
  expect([harmless.exit, summary(harmless).sort()]).toEqual([
    0,
    ['note content-added add_note', 'review value-changed $.protocolVersion'],
  ]);

  const harmful = project.write({ changes: 'no-red no-kind writes' }).report('check');
  expect(summary(harmful).sort()).toEqual([
    'fail input-narrowed add_note',
    'fail required-missing $.content[0].text.kind',
    'review value-changed read_note',
  ]);
  expect(project.run('explain', 'notes.tools').stdout).toMatch(/description +input schema\n.*add_note.*\n.*read_note/);
});

test('a saved number is sent as a number, and a slow start changes no output', () => {
  const contract = {
    cli: ['sh', '-c', 'sleep "$(cat "$2/delay")"; exec node "$1" "$2/changes"', 'sh', SERVER, '{repo}'],
    protocol: 'mcp',
    steps: {
      server: { request: 'initialize' },
      add: { call: 'add_note', arguments: { body: 'Buy tea.' }, save: { id: '$.structuredContent.id' } },
      read: { call: 'read_note', arguments: { id: '{id}' } },
      index: { request: 'resources/read', params: { uri: 'notes://index' } },
      unknown: { call: 'no_such_tool' },
    },
  };
  const project = new Project().write({ 'contracts/notes.yaml': contract, changes: '', delay: '0' }).must('update');
  const output = (step) => JSON.parse(project.read(`golden/notes.${step}/default.json`));
  expect(output('server')).toMatchObject({ protocolVersion: '2026-07-28', serverInfo: { name: 'notes' } });
  expect(JSON.parse(output('read').content[0].text)).toEqual({ id: 1, body: 'Buy tea.', kind: 'note' });
  expect(output('index')).toEqual({ contents: [{ uri: 'notes://index', text: 'Empty.' }] });
  expect(Object.keys(output('unknown'))).toEqual(['error']);
  expect(briefly(project.write({ delay: '2.2' }).report('check'))).toEqual([]);
});

test('a contract that pipes requests to a server still works', () => {
  const server = readFileSync(join(REPO, 'examples/recipes/mcp/server.js'), 'utf8');
  const project = new Project().write({
    'server.mjs': server,
    'workloads/tools/requests.jsonl': '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n',
    'contracts/tools.yaml': {
      cli: ['node', '{repo}/server.mjs'],
      format: 'jsonl',
      workloads: ['tools'],
      stdin: 'requests.jsonl',
      instructions: ['$[*].result.tools[*].description'],
    },
  });
  project.must('update').write({ 'server.mjs': server.replace(' Ask the user before you call this.', '') });
  expect(briefly(project.report('check'))).toEqual(['fail obligation-lost $[0].result.tools[1].description']);
});

test('keys that do not fit the protocol are refused, each with its line and the next step', () => {
  const mcp = { cli: ['true'], protocol: 'mcp' };
  const faults = {
    neither: [{ ...mcp, steps: { a: {} } }, /needs `request` or `call`/],
    both: [{ ...mcp, request: 'ping', call: 'a' }, /needs `request` or `call`/],
    params: [{ ...mcp, call: 'a', params: {} }, /`params` goes with `request`/],
    plain: [{ cli: ['true'], format: 'json', request: 'ping' }, /Add `protocol: mcp`/],
    format: [{ ...mcp, request: 'ping', format: 'text' }, /A result is JSON/],
    stdin: [{ ...mcp, request: 'ping', stdin: 'a' }, /`stdin` does not apply/],
    env: [{ ...mcp, steps: { a: { request: 'ping', env: { A: '1' } } } }, /one server.*Move `env`/],
  };
  const files = Object.entries(faults).map(([name, [contract]]) => [`contracts/${name}.yaml`, contract]);
  const { exit, errors } = new Project().write(Object.fromEntries(files)).report('check');
  expect(exit).toBe(2);
  for (const [name, [, message]] of Object.entries(faults)) {
    const error = errors.find(({ file }) => file === `contracts/${name}.yaml`);
    expect(error, name).toMatchObject({ line: expect.any(Number), message: expect.stringMatching(message) });
  }
});
