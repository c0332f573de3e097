import { expect, test } from 'vitest';
import { catContract, failures, Project, recorded } from '../support/project.js';

const todos = (code) =>
  JSON.stringify({
    todos: [
      { code: 'A', sha: 'ghp_aa' },
      { code, sha: 'ghp_bb' },
    ],
  });
const diff = (contract, files = {}) =>
  new Project()
    .write({ 'k.yaml': contract, 'b.json': todos('B'), 'c.json': todos('B'), ...files })
    .report('diff', 'b.json', 'c.json', '--contract', 'k.yaml');

test('a mistyped path or member under identity fails', () => {
  const report = diff({ identity: { '$.todo': 'code', '$.todos': ['code', 'cod'] } });
  expect(failures(report)).toEqual(['selector-unmatched $.todo', 'selector-unmatched $.todos']);
});

test('a shared identity may be for a list that this output lacks', () => {
  expect(diff({ format: 'json' }, { '_defaults.yaml': { identity: { '$.runs': 'id' } } }).verdict).toBe('pass');
});

test('a masked digest and a text that # cuts short get warnings, and a comment does not', () => {
  const contract = `digests: ["$..sha"] # kept\nredact: ['ghp_\\w+']\nrequire:\n  - text: A #12 first\n  - text: B # why\n`;
  expect(diff(contract).warnings).toEqual([
    { message: expect.stringContaining('so the text is only "A"'), file: 'k.yaml', line: 4 },
    { message: expect.stringContaining('$..sha is redacted'), file: 'k.yaml', line: 1 },
  ]);
});

test('an empty contract is refused', () => {
  expect(diff('# Nothing yet.\n').errors).toEqual([
    { message: expect.stringContaining('promises nothing'), file: 'k.yaml' },
  ]);
});

test('a saved file is read by its byte order mark, on either side', () => {
  const saved = (code, encoding) => Buffer.from(`\ufeff${todos(code)}\r\n`, encoding);
  const contract = { require: ['$..*'], identity: { '$.todos': 'code' } };
  const report = diff(contract, { 'b.json': saved('B', 'utf16le'), 'c.json': saved('C', 'utf8') });
  expect(failures(report)).toEqual(['omission-undisclosed $.todos']);
  expect(report.warnings.map(({ message }) => /UTF-\w+/.exec(message)[0])).toEqual(['UTF-16LE', 'UTF-8']);
});

test('a passed secret is neither stored nor shown, even from a record that holds it', () => {
  const env = { API_TOKEN: 'swordfish-1234' };
  const cli = ['sh', '-c', 'cat "$0/out"; echo "using $API_TOKEN" >&2; exit $(cat "$0/code")', '{repo}'];
  const project = recorded({ cli, passEnv: ['API_TOKEN'] }, '{"auth":"swordfish-1234"}', { code: '0' });
  const failed = project.write({ code: '1', out: '{}' }).run('check', '--json', { env });
  expect(failed.stdout).toContain('using <redacted>');
  expect(failed.stdout).not.toContain('swordfish');
  project.write({ code: '0', out: '{"auth":"swordfish-1234"}' }).must('update', { env });
  expect(project.read('golden/tool/default.json')).toBe('{"auth":"<redacted>"}');
});

test.each([
  ['prints', 'echo "bad token $NPM_TOKEN"; exit 1'],
  ['bakes into the program', 'echo "{\\"auth\\":\\"$NPM_TOKEN\\"}" > out'],
])('a secret that a build %s is not shown', (_, script) => {
  const project = new Project().write({
    out: '{}',
    'contracts/tool.yaml': catContract({ build: [['sh', '-c', script]] }),
  });
  const { stdout } = project
    .commit()
    .run('check', '--json', '--base', 'main', '--live', { env: { NPM_TOKEN: 'swordfish-1234' } });
  expect(stdout).toContain('<redacted>');
  expect(stdout).not.toContain('swordfish');
});
