import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { catContract, Project, REPO, recorded } from '../support/project.js';

const PLAN = {
  todos: [
    { id: 1, title: 'Write it', owner: 'ada' },
    { id: 2, title: 'Ship it' },
  ],
  instruction: 'Run the tests before you push. Never force a push.',
  signature: 'sha256:9f2c41d0',
};
const BRIEF = '# Plan\n\n- Write it\n- Ship it\n\n## Rules\n\nRun the tests before you push.\n\nsha256:9f2c41d0\n';
const LOG = 'sent chunk 1\nsent chunk 2\nsum 0123456789abcdef\nNever resend a chunk (see [docs]).\ndone\n';

const places = ({ survivors }) => survivors.map(({ kind, path }) => `${kind} ${path}`);

/** The contract with every line that the audit suggests. */
function withFixes(contract, { survivors }) {
  const fixed = structuredClone(contract);
  for (const line of new Set(survivors.map(({ fix }) => fix))) {
    const [[key, entry]] = Object.entries(parse(line));
    fixed[key] = key === 'rules' ? { ...fixed.rules, ...entry } : [...(fixed[key] ?? []), ...entry];
  }
  return fixed;
}

test.each([
  ['json', PLAN],
  ['jsonl', PLAN.todos.map((todo) => `${JSON.stringify(todo)}\n`).join('')],
  ['markdown', BRIEF],
  ['text', LOG],
])('in %s, no promises score under 50, and the suggested lines pass the gate and stop everything', (format, out) => {
  const project = recorded({ format }, out);
  const loose = project.report('audit', '--min-score', '50');
  expect(loose).toMatchObject({ exit: 1, verdict: 'fail', sampled: false });
  expect(loose.score).toBeLessThan(50);
  expect(loose.survivors).toHaveLength(loose.tried - loose.caught);
  const tokens = loose.survivors.map((survivor) => survivor.tokens);
  expect(tokens).toEqual(tokens.toSorted((a, b) => b - a));

  project.write({ 'contracts/tool.yaml': withFixes(catContract({ format }), loose) }).must('check');
  expect(project.report('audit', '--min-score', '100')).toMatchObject({ exit: 0, score: 100, survivors: [] });
});

test('it lists exactly what the promises leave open, each with its line', () => {
  const project = recorded({ require: ['$..*'], obligations: [{ id: 'x', anyOf: [PLAN.instruction] }] }, PLAN);
  expect(project.report('audit').survivors).toEqual([
    {
      contract: 'tool',
      cases: ['tool/default'],
      output: 'view',
      kind: 'change-digest',
      path: '$.signature',
      tokens: 10,
      verdict: 'review',
      fix: 'digests: ["$.signature"]',
    },
  ]);
  expect(project.report('audit', '--fail-on', 'review').score).toBe(100);
});

test('a promise about one item does not answer for the others', () => {
  const report = recorded({ require: ['$.todos[0].title'] }, PLAN).report('audit');
  expect(places(report)).toContain('drop-key $.todos[*].title');
});

test('a budget catches no damage, and a rule that was turned down is named', () => {
  const tight = { budget: { max: { bytes: 8 }, growth: { bytes: 0 } }, require: ['$.a'] };
  const report = recorded({ ...tight, rules: { 'required-retyped': 'off' } }, '{"a":1}\n').report('audit');
  expect(report.survivors).toContainEqual(
    expect.objectContaining({ kind: 'change-type', path: '$.a', fix: 'rules: {required-retyped: fail}' }),
  );
});

test('a suggested line holds in every workload, audited or not', () => {
  const project = new Project().write({
    'contracts/tool.yaml': { cli: ['cat', 'out'], format: 'json', workloads: ['full', 'bare'] },
    'workloads/full/out': { id: 1, hint: 'x' },
    'workloads/bare/out': { id: 1 },
  });
  const report = project.must('update').report('audit', 'tool/full');
  expect(report.contracts[0].cases).toEqual(['tool/full']);
  expect(report.survivors.find(({ path }) => path === '$.hint').fix).toBe(
    'require: [{path: "$.hint", workloads: [full]}]',
  );
});

describe('projections', () => {
  const cli = ['sh', '-c', 'cat "$0/$1"', '{repo}'];

  test('the detail is damaged in what the view omits, and a view that loses its way back is caught', () => {
    const projections = [{ items: '$.todos', total: '$.total', detail: { from: '$.more', items: '$.all' } }];
    const keys = { cli, args: ['out'], projections, require: ['$.todos[*].id'] };
    const view = { todos: [PLAN.todos[0]], total: 2, more: 'tool all' };
    const project = recorded(keys, view, { all: { all: PLAN.todos, history: 3, total: 2 } });
    const report = project.report('audit');
    const inDetail = report.survivors.filter(({ output }) => output === 'detail');
    expect(inDetail.map(({ kind, path, fix }) => `${kind} ${path} ${fix}`).sort()).toEqual([
      'change-type $.all[*].title require: ["$.todos[*].title"]',
      'drop-key $.all[*].title require: ["$.todos[*].title"]',
      'drop-key $.history projections: [{reaches: ["$.history"], detail: {from: "$.more"}}]',
      'empty-value $.all[*].title require: ["$.todos[*].title"]',
    ]);
    expect(places(report)).not.toContain('drop-key $.more');
    project.write({ 'contracts/tool.yaml': withFixes(catContract(keys), report) }).must('check');
    expect(project.report('audit').score).toBe(100);
  });

  test('like lines of a text detail are named by one pattern', () => {
    const projections = [{ reaches: [{ text: 'done' }], detail: { args: ['all'] } }];
    const project = recorded({ cli, args: ['out'], format: 'text', projections }, 'start\ndone\n', {
      all: 'start\nretry 1\nretry 2\ndone\n',
    });
    const lines = project
      .report('audit')
      .survivors.filter(({ output, kind }) => output === 'detail' && kind !== 'truncate');
    expect(lines.map(({ fix }) => fix)).toEqual([
      String.raw`projections: [{reaches: [{pattern: '^\s*retry\s+\d+'}], detail: {args: [all]}}]`,
    ]);
  });
});

test('a large output is sampled, the same way for the same seed, and the report says so', () => {
  const out = { ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`k${n}`, n])), pad: 'x '.repeat(1e6) };
  const project = recorded({}, out);
  const [first, other] = ['7', '8'].map((seed) => project.report('audit', '--seed', seed));
  expect(first).toMatchObject({ sampled: true, seed: 7, contracts: [{ sampled: { distinct: 66 } }] });
  expect(places(other)).not.toEqual(places(first));
  const { stdout } = project.run('audit', '--seed', '7', '--report', 'json=again.json');
  expect(stdout).toContain(`Sampled tool with seed 7: tried ${first.tried} of 66`);
  expect(JSON.parse(project.read('again.json')).survivors).toEqual(first.survivors);
});

describe('no score is given for', () => {
  test('a contract that fails its own golden output', () => {
    const project = recorded({}, PLAN).write({ 'contracts/tool.yaml': catContract({ require: ['$.absent'] }) });
    const report = project.report('audit');
    expect(report).toMatchObject({ exit: 1, score: null });
    expect(report.controls[0]).toMatchObject({ name: 'untouched', ok: false });
    expect(project.run('audit').stdout).toContain('required-missing at $.absent');
  });

  test.each([
    ['a case without a record', ['fresh'], 'no golden output yet'],
    ['an empty output', ['tool'], 'nothing to damage'],
    ['a filter that matches nothing', ['tol'], 'Did you mean `tool`?'],
    ['a bad minimum', ['--min-score', '101'], 'not a percentage'],
  ])('%s', (_, args, message) => {
    const project = recorded({ format: 'text' }, '').write({ 'contracts/fresh.yaml': catContract() });
    const report = project.report('audit', ...args);
    expect(report).toMatchObject({ exit: 2, verdict: 'invalid' });
    expect(report.errors[0].message).toContain(message);
  });
});

test('escape codes and runner commands in an output stay text, and the suggested line still works', () => {
  const project = recorded({ format: 'text' }, 'ok\n\x1b[31mred ##[error]alarm\n');
  const { stdout } = project.run('audit');
  expect([stdout.includes('\x1b'), stdout.includes('##[')]).toEqual([false, false]);
  const fixes = [...stdout.matchAll(/Add to \S+: (.+)/g)].map(([, fix]) => ({ fix }));
  project.write({ 'contracts/tool.yaml': withFixes(catContract({ format: 'text' }), { survivors: fixes }) });
  expect(project.report('audit').score).toBe(100);
});

test("the example's contracts score at least 90", () => {
  const report = new Project(REPO).report(
    'audit',
    'brief',
    'list',
    'logs',
    'next',
    'report',
    'tasks',
    '--min-score',
    '90',
  );
  expect(report).toMatchObject({ exit: 0, sampled: false });
  expect(report.controls.filter(({ ok }) => !ok)).toEqual([]);
});

test('the session in docs/audit.md is what the command prints', () => {
  const page = readFileSync(join(REPO, 'docs/audit.md'), 'utf8');
  const block = (language) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];
  const project = new Project().write({ 'contracts/plan.yaml': block('yaml'), 'plan.json': block('json') });
  expect(`$ contract audit\n${project.must('update').run('audit').stdout}`).toBe(block('console'));
});
