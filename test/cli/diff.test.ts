import { expect, test } from 'vitest';
import { briefly, failures, Project } from '../support/project.js';

test('flags stand in for a contract, and the file names give the format', () => {
  const project = new Project().write({
    'a.json': { id: 1, s: 'x', i: 'Never retry.' },
    'b.json': { s: 'y', i: 'Retry.' },
  });
  const report = project.report(
    'diff',
    '--require',
    '$.id',
    'a.json',
    '--digest',
    '$.s',
    'b.json',
    '--instructions',
    '$.i',
  );
  expect(failures(report)).toEqual(['required-missing $.id', 'digest-changed $.s', 'obligation-lost $.i']);
  expect(failures(project.report('diff', 'a.json', 'a.json', '--digest', '$.typo'))).toEqual([
    'selector-unmatched $.typo',
  ]);
});

test('--infer judges by what init would write, and --rule sets a severity', () => {
  const project = new Project().write({ 'a.txt': 'Closed T-4 and T-40\n', 'b.txt': 'Closed T-4\n' });
  const diffed = (...flags) => briefly(project.report('diff', 'a.txt', 'b.txt', '--infer', ...flags));
  expect(diffed()).toEqual(['fail fact-lost $']);
  expect(diffed('--rule', 'fact-lost=review')).toEqual(['review fact-lost $']);
  expect(project.report('diff', 'a.txt', 'b.txt', '--rule', 'fact-lots=off')).toMatchObject({
    exit: 2,
    errors: [{ message: expect.stringContaining('fact-lots') }],
  });
});

test('a contract file needs no cli, and the candidate may come from stdin', () => {
  const project = new Project().write({
    'c.yaml': { format: 'markdown', require: [{ section: 'Next' }] },
    old: '# Next\nGo.\n',
  });
  expect(failures(project.report('diff', 'old', '-', '--contract', 'c.yaml', { input: '# Done\n' }))).toEqual([
    'required-missing {section: Next}',
  ]);
});

test('a projection is judged with --detail, and is for review without it', () => {
  const project = new Project().write({
    'c.yaml': { projections: [{ items: '$.l', total: '$.n', detail: { append: ['--all'] } }] },
    'view.json': { l: [1], n: 2 },
    'detail.json': { l: [1, 2] },
  });
  const args = ['view.json', 'view.json', '--contract', 'c.yaml'];
  expect(briefly(project.report('diff', ...args))).toEqual(['review omission-unrecoverable $.l']);
  expect(project.report('diff', ...args, '--detail', 'detail.json').verdict).toBe('pass');
  expect(project.report('diff', ...args, '--detail', 'view.json').verdict).toBe('fail');
});

test.each([
  ['absent.json', 'no such file'],
  ['broken.json', 'not json'],
])('a baseline %s is invalid', (file, cause) => {
  const report = new Project().write({ 'broken.json': '{', 'b.json': '{}' }).report('diff', file, 'b.json');
  expect(report).toMatchObject({ exit: 2, errors: [{ file, message: expect.stringContaining(cause) }] });
});

test('the text report is bounded, and says how to see the rest', () => {
  const keys = Object.fromEntries(
    Array.from({ length: 300 }, (_, index) => [`key${index}`, `${index}${'x'.repeat(5000)}`]),
  );
  const project = new Project().write({ 'a.json': keys, 'b.json': {} });
  const { stdout } = project.run('diff', 'a.json', 'b.json');
  expect(stdout.length).toBeLessThan(10_000);
  expect(stdout).toContain('285 more findings; see them with --all or --json');
  expect(project.run('diff', 'a.json', 'b.json', '--all').stdout).toContain('$.key299');
});

test.each(['text', 'json'])(
  "a target's control characters and runner commands stay text in the %s report",
  (format) => {
    const project = new Project().write({
      'a.txt': '\x1b[2Jwiped\x07\x9b\u202e\n::error::no\n##[error]no\n',
      'b.txt': 'fine\n',
    });
    const { stdout } = project.run('diff', 'a.txt', 'b.txt', '--format', format);
    expect(stdout).toContain('\\u001b[2Jwiped\\u0007\\u009b\\u202e');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|##\[|^\s*::/mu);
    if (format === 'json') expect(JSON.parse(stdout).cases[0].findings[0].before).toContain('##[error]');
  },
);
