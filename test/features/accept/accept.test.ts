import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { accept } from '../../../src/features/accept/accept.js';
import { flagReviewer } from '../../../src/features/accept/reviewer.js';
import { check } from '../../../src/features/check.js';
import { update } from '../../../src/features/update.js';
import { failures, Project } from '../../support/project.js';

// No target here reads the clock.
vi.mock('../../../src/features/init/sample.js', () => ({ TICK_MS: 0 }));

const FLAGS = {
  reason: 'The view is leaner.',
  consumer: 'The dispatcher routes by it.',
  evidence: 'https://example.com/routing',
  alternatives: 'A second call costs more.',
};
const TOOL = 'contracts/tool.yaml';
const MIGRATION = 'contracts/migrations/the-view-is-leaner.yaml';
const CAT = 'cli: [cat, "{repo}/out"]\nformat: json\n';
/** Prints the file that its argument and the workload name. */
const BY_WORKLOAD = `cli: [sh, -c, 'cat "{repo}/$0$(cat id)"']\nformat: json\nworkloads: [a, b]\n`;
const WORKLOADS = { 'workloads/a/id': 'a', 'workloads/b/id': 'b' };
const ALONE = 'cli: [sh, -c, \'cat "{repo}/$0"\']\nformat: json\n';
const text = (bytes) => `"${'x'.repeat(bytes - 2)}"`;

async function changed(files, change) {
  const project = new Project().write({ ...files, 'contracts/.schemas/migration.schema.json': {} });
  expect((await update({ root: project.root })).recorded.written).not.toEqual([]);
  return project.commit().branch().write(change);
}

const acceptIn = ({ root }, options = {}, flags = FLAGS) =>
  accept({ root, base: 'main', ...options }, flagReviewer(flags));
const checkOf = ({ root }) => check({ root, base: 'main' });

/** Each row: the project, the change, and what the edited files gain or become. */
test.each([
  [
    'a lost key leaves `require`, and the comments stay',
    { [TOOL]: `${CAT}# Read by the dispatcher.\nrequire:\n  - $.id # the key\n  - $.old\n`, out: { id: 1, old: 2 } },
    { out: { id: 1 } },
    { [TOOL]: `${CAT}# Read by the dispatcher.\nrequire:\n  - $.id # the key\n` },
  ],
  [
    'a promise follows its key to a new name',
    { [TOOL]: `${CAT}digests: [$.hash]\n`, out: { hash: 'c0ffee11c0ffee11' } },
    { out: { digest: 'c0ffee11c0ffee11' } },
    { [TOOL]: `${CAT}digests: ["$.digest"]\n` },
  ],
  [
    'a promise stays for the workloads that keep it, and a pinned value is pinned anew',
    {
      [TOOL]: `${BY_WORKLOAD}args: [o]\nrequire: [$.x, { path: $.v, equals: 1 }]\n`,
      ...WORKLOADS,
      oa: { x: 7, v: 1 },
      ob: { x: 7, v: 1 },
    },
    { oa: { v: 2 }, ob: { x: 7, v: 2 } },
    { [TOOL]: `${BY_WORKLOAD}args: [o]\nrequire: [{ path: "$.x", workloads: [b] }, { path: $.v, equals: 2 }]\n` },
  ],
  [
    'a limit keeps the headroom that it had over the largest workload',
    {
      [TOOL]: `${BY_WORKLOAD}args: [o]\nbudget: { max: { bytes: 100 } } # tight\n`,
      ...WORKLOADS,
      oa: text(10),
      ob: text(90),
    },
    { oa: text(200) },
    { [TOOL]: `${BY_WORKLOAD}args: [o]\nbudget: { max: { bytes: 210 } } # tight\n` },
  ],
  [
    'a new item past the limit for each gets headroom too',
    { [TOOL]: `${CAT}budget:\n  each:\n    $[*]: { bytes: 20 }\n`, out: `[${text(15)}]` },
    { out: `[${text(30)}]` },
    { [TOOL]: `${CAT}budget:\n  each:\n    $[*]: { bytes: 38 }\n` },
  ],
  [
    'what the defaults promise stays with the contracts that keep it',
    {
      'contracts/_defaults.yaml': `${ALONE}require: [$.x] # all\nbudget: { max: { bytes: 30 } }\n`,
      [TOOL]: 'args: [one]\n',
      'contracts/other.yaml': 'args: [two]\n',
      one: '{"x":1,"y":""}',
      two: '{"x":1}',
    },
    { one: `{"y":${text(34)}}` },
    {
      'contracts/_defaults.yaml': `${ALONE}require: [] # all\nbudget: { max: { bytes: 30 } }\n`,
      [TOOL]: 'args: [one]\nbudget: { max: { bytes: 56 } }\n',
      'contracts/other.yaml': 'args: [two]\nrequire: ["$.x"]\n',
    },
  ],
  [
    'one command in one variant gets an exit code of its own',
    {
      [TOOL]: `cli: [sh, -c, 'echo 1; exit $(cat "{repo}/$0$1" || echo 0)']\nformat: json\ncommands:\n  a: { args: [a] }\n  b: { args: [b] }\nvariants:\n  x: { args: [x] }\n  y: { args: [y] }\n`,
    },
    { bx: '3' },
    { [TOOL]: expect.stringContaining('  b: { args: [b], variants: { x: { exit: 3 } } }\n') },
  ],
  [
    'a command that is gone loses its contract',
    { [TOOL]: `${ALONE}commands:\n  one: { args: [one] } # kept\n  two:\n    args: [two]\n`, one: '1', two: '2' },
    { two: null },
    { [TOOL]: `${ALONE}commands:\n  one: { args: [one] } # kept\n` },
  ],
  [
    "a step's stderr and files",
    {
      [TOOL]: `cli: [sh, "{repo}/run"]\nformat: text\nsteps:\n  go:\n    stderr: { facts: [$], require: [{ text: careful }] }\n    files: { ./log: {} }\n`,
      run: 'echo ok; echo careful with --force >&2; echo x >log',
    },
    { run: 'echo ok; echo mind it >&2' },
    { [TOOL]: expect.stringContaining('    stderr: { facts: [$], require: [] }\n    files: {}\n') },
  ],
  [
    'a schema file loses only what is broken',
    {
      [TOOL]: `${CAT}schema: s.json\n`,
      'contracts/s.json': '{\n  "required": ["a", "b"],\n  "properties": { "a": { "enum": ["on"] } }\n}\n',
      out: { a: 'on', b: 1 },
    },
    { out: { a: 'off' } },
    { 'contracts/s.json': '{\n  "required": ["a"],\n  "properties": { "a": { "enum": ["on", "off"] } }\n}\n' },
  ],
  [
    'a new format, and the loss that it hid',
    {
      [TOOL]: `${CAT}require: ["$[*].id", "$[*].old"]\n`,
      out: ['a', 'b', 'c'].map((id) => ({ id, old: 1, size: 20 })),
    },
    { out: 'id,size\na,20\nb,20\nc,20\n' },
    { [TOOL]: `${CAT.replace('json', 'csv')}require: ["$[*].id"]\n` },
  ],
  [
    'an inventory excepts a new command, and forgets one that is gone',
    {
      [TOOL]: `${CAT.replace('json', 'help')}inventory:\n  except:\n    old: Internal.\n    run: Slow.\n`,
      out: 'Usage: tool <command>\n\nCommands:\n  old  Was here\n  run  Runs it\n',
    },
    { out: 'Usage: tool <command>\n\nCommands:\n  run  Runs it\n  zap  Removes all\n' },
    { [TOOL]: expect.stringMatching(/except:\n {4}run: Slow.\n {4}zap: The view is leaner.\n$/) },
  ],
  [
    'a value that differs from run to run is masked',
    { [TOOL]: 'cli: [sh, "{repo}/run"]\nformat: json\n', run: `echo '{"id":7}'` },
    { run: `echo '{"id":7,"pid":'$$'}'` },
    { [TOOL]: expect.stringMatching(/\nvolatile: \["\$.pid"\]\n$/) },
  ],
])('%s', async (_, files, change, expected) => {
  const project = await changed(files, change);
  const { report } = await acceptIn(project);
  expect([report.errors, failures(report)]).toEqual([[], []]);
  expect(Object.fromEntries(Object.keys(expected).map((file) => [file, project.read(file)]))).toEqual(expected);
  const after = await checkOf(project);
  expect([after.errors, failures(after)]).toEqual([[], []]);
});

const LOSS_AND_GROWTH = [
  { [TOOL]: `${CAT}require: [$.x]\nbudget: { max: { bytes: 30 }, growth: off }\n`, out: '{"x":1}' },
  { out: `{"y":${text(44)}}` },
];
const touched = (project) => project.git('status', '--porcelain', '-uall', '--', ':!out');

test.each([
  ['--only', { only: ['required-missing'] }, FLAGS],
  ['a missing justification', {}, { reason: FLAGS.reason }],
])('what %s leaves out still fails, and a second run finishes', async (_, options, flags) => {
  const project = await changed(...LOSS_AND_GROWTH);
  expect(failures((await acceptIn(project, options, flags)).report)).toEqual(['budget-exceeded $']);
  expect(touched(project)).toBe(`?? ${MIGRATION}`);
  expect(parse(project.read(MIGRATION)).allow).toEqual([{ rule: 'required-missing', path: '$.x' }]);

  await acceptIn(project);
  expect(failures(await checkOf(project))).toEqual([]);
  expect(readdirSync(project.path('contracts/migrations'))).toHaveLength(2);
});

test('a later run takes back what is no longer lost, and the limit has its first headroom', async () => {
  const project = await changed(...LOSS_AND_GROWTH);
  await acceptIn(project);
  project.write({ out: `{"x":1,"y":${text(88)}}`, [TOOL]: project.read(TOOL).replace('[]', '[$.x]') });
  await acceptIn(project);
  expect(failures(await checkOf(project))).toEqual([]);
  expect(project.read(TOOL)).toContain('bytes: 123');
  expect(project.read(MIGRATION)).not.toContain('required-missing');
});

test.each([
  ['no reason', {}, {}, /no terminal.*--reason/],
  ['an unknown rule', { only: ['required-mising'] }, FLAGS, /names no rule.*required-missing/],
  ['evidence that does not exist', {}, { ...FLAGS, evidence: 'docs/gone.md' }, /docs\/gone.md, which does not exist/],
])('with %s nothing is written', async (_, options, flags, message) => {
  const project = await changed(...LOSS_AND_GROWTH);
  expect((await acceptIn(project, options, flags)).report.errors).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
  expect(touched(project)).toBe('');
});

test.each([
  ['a hard limit', `${CAT}budget: { hard: { bytes: 9, source: The host. }, growth: off }\n`, { out: text(20) }],
  ['a notice beside the JSON', CAT, { out: '{"a":1}\nVersion 2 is out.\n' }],
  ['a program that prints nothing', CAT.replace('json', 'text'), { out: null }],
])('%s is never recorded', async (_, contract, change) => {
  const project = await changed({ [TOOL]: contract, out: '1' }, change);
  expect((await acceptIn(project)).report.verdict).toBe('fail');
  expect(touched(project)).not.toMatch(/golden|tool.yaml/);
  expect((await check({ root: project.root })).verdict).toBe('fail');
});

test('a case filter accepts only that case', async () => {
  const files = { [TOOL]: `${BY_WORKLOAD}args: [o]\nrequire: [$.x]\n`, ...WORKLOADS, oa: { x: 1 }, ob: { x: 1 } };
  const project = await changed(files, { oa: {}, ob: {} });
  const { report } = await acceptIn(project, { cases: ['tool/a'] });
  expect(report.cases.map(({ verdict }) => verdict)).toEqual(['review', 'fail']);
  expect(parse(project.read(MIGRATION)).cases).toEqual(['tool/a']);
});
