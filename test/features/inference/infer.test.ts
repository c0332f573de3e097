import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { digestOf } from '../../../src/compare/digest.js';
import { inferContract } from '../../../src/features/inference/infer.js';
import { hashesOnlyItsBuild } from '../../../src/features/init/build-hash.js';
import { nameFor, splitCommand } from '../../../src/features/init/call.js';
import { contractText } from '../../../src/features/init/contract-text.js';
import { detectReading } from '../../../src/formats/detect.js';
import { judged } from '../../support/judge.js';

const NOW = Date.parse('2030-03-14T09:26:53Z');
const DAY = 86_400_000;

const hex = (run, length = 16) => digestOf(String(run)).slice(-length);
/** Runs from 4 on happen on later days. */
const time = (run) => new Date(NOW + (run < 4 ? run * 400 : run * 41.3 * DAY));
const captureOf = (output) => ({ stdout: typeof output === 'string' ? output : JSON.stringify(output), exit: 0 });

/** The contract file that four runs of `print` give. */
function textFor(print) {
  const outputs = [0, 1, 2, 3].map((run) => captureOf(print(run)));
  const inference = inferContract(
    [{ workload: 'default', outputs }],
    { ...detectReading(outputs.map(({ stdout }) => stdout)), tokenizer: 'o200k_base', volatile: [] },
    { now: NOW, longestRunMs: 80, version: '3.4.5' },
  );
  return contractText({ cli: ['tool'] }, inference);
}

const inferred = (print) => parse(textFor(print));
const alarms = async (...args) => (await judged(...args)).filter((line) => !line.startsWith('note'));

describe('masks', () => {
  // Each output holds the word "kept" and the number 77, next to what is volatile.
  test.each([
    ['ids and times', (run) => ({ id: hex(run), at: time(run), epoch: +time(run), a: 'kept', n: 77 })],
    ["today's date", (run) => ({ day: time(run).toISOString().slice(0, 10), a: 'kept', n: 77 })],
    ['a duration that was always 0', (run) => ({ tookMs: run < 4 ? 0 : 9, timeoutMs: 77, a: 'kept' })],
    ['the version', (run) => ({ version: run < 4 ? '3.4.5' : '3.5.0-rc.1', a: 'kept', n: 77 })],
    ['a token in an address', (run) => ({ url: `https://example.com/kept?t=${hex(run)}&page=77` })],
    ['values in a sentence', (run) => ({ note: `Job ${hex(run)} kept 77 files at ${time(run).toISOString()}.` })],
    [
      'one item of several',
      (run) => [
        { name: 'pid', value: 100 + run },
        { name: 'kept', value: 77 },
      ],
    ],
    ['a list whose length varies', (run) => ({ log: Array(1 + (run % 3)).fill({ a: 1 }), a: 'kept', n: 77 })],
    ['a map with made-up names', (run) => ({ jobs: { [hex(run)]: { a: 1 } }, a: 'kept', n: 77 })],
    ['JSON Lines', (run) => `{"at":${+time(run)},"a":"kept"}\n{"at":${+time(run)},"n":77}\n`],
    ['dates in words', (run) => `kept ${time(run).toUTCString()}\n77 on ${time(run).toDateString()}\n`],
    [
      'a date without its year',
      (run) =>
        `77 ${time(run)
          .toUTCString()
          .replace(/.{5}(..) (...) .{5}(.{5}).*/, '$2 $1 $3')} kept\n`,
    ],
    ['a pid beside a count', (run) => `Pid: ${900 + run * 50}\nFiles: 77\nkept\n`],
    ['a duration that changes unit', (run) => `kept 77 in ${run < 4 ? '12ms' : '1.2s'}\n`],
    ['a version in a banner', (run) => `tool v${run < 4 ? '3.4.5' : '4.0.0'}, kept 1.77.0\n`],
    ['a column', (run) => [...'abcdefghij'].map((name, row) => `kept-${name}  77  ${run * 13 + row}\n`).join('')],
    ['lines in any order', (run) => (run % 2 ? `kept ${run}\nsent 77\n` : `sent 77\nkept ${run}\n`)],
    ['a phrase', (run) => `Tip: ${['read the manual', 'ask', 'try it, then look'][run % 3]}\nkept 77\n`],
    ['lines that come and go', (run) => `kept\n${'waiting\n'.repeat(run % 3)}Total 77\n`],
    ['leading lines that come and go', (run) => `${'waiting\n'.repeat(run % 3)}I kept\nTotal 77\n`],
  ])('cover %s and no more', async (_, print) => {
    const contract = inferred(print);
    for (const run of [4, 5, 6]) expect(await alarms(contract, print(0), print(run))).toEqual([]);
    const { stdout } = captureOf(print(0));
    for (const changed of [stdout.replace('kept', 'lost'), stdout.replace(/\b77\b/, '78')])
      expect(await alarms(contract, stdout, changed)).not.toEqual([]);
  });

  test('leave alone what only looks volatile, and suggest a fixed date in a comment', () => {
    const print = () => ({ due: '2020-01-05', duration: 45, schemaVersion: '3.4.5', deps: [{ version: '3.4.5' }] });
    expect(inferred(print).volatile).toBeUndefined();
    expect(textFor(print)).toContain('#   - "$.due"');
  });

  test('keep a stable digest apart from one that differs', () => {
    const contract = inferred((run) => ({ source: `sha256:${hex('fixed')}`, nonce: `sha256:${hex(run)}` }));
    expect(contract).toMatchObject({ digests: ['$.source'], volatile: ['$.nonce'] });
  });
});

describe('promises', () => {
  const GUIDE = '# Plan\n\n## Open\n\n- T-1\n- T-2\n\n## Notes\n\nNone.\n\n## Rules\n\nNever push to main.\n';
  const ADVICE = 'T-1 ready\nT-2 blocked\nT-3 done\nRun the tests before you commit.\n';

  test.each([
    ['a nested key', { a: { b: 1, c: 2 } }, { a: { b: 1 } }, 'required-missing'],
    ['the type of an empty output', [], {}, 'required-retyped'],
    ['a digest', { etag: 'a1b2c3' }, { etag: 'a1b2c4' }, 'digest-changed'],
    ['a digest in a text', `Signed sha256:${hex(1)}\n`, `Signed sha256:${hex(2)}\n`, 'digest-changed'],
    ['an instruction', { next: 'Run the tests before you commit.' }, { next: 'Run the tests.' }, 'obligation-lost'],
    ['a section', GUIDE, GUIDE.replace('## Notes\n\n', ''), 'required-missing'],
    ['a list item', GUIDE, GUIDE.replace('- T-2\n', ''), 'fact-lost'],
    ['a rule in a section', GUIDE, GUIDE.replace('Never push', 'Push'), 'obligation-lost'],
    ['a label', 'Task one\nOwner: Ada Byron\n', 'Task one\nAda Byron\n', 'required-missing'],
    ['a line with no fact', 'buy some milk\nwalk the dog\n', 'buy some milk\n', 'required-missing'],
    ['a line of a listing', ADVICE, ADVICE.replace('T-2 blocked\n', ''), 'fact-lost'],
    ['the advice under a listing', ADVICE, ADVICE.replace(' before you commit', ''), 'obligation-lost'],
    ['the size', { a: 'x' }, { a: 'many words '.repeat(120) }, 'budget-exceeded'],
  ])('protect %s', async (_, base, candidate, rule) => {
    const contract = inferred(() => base);
    expect(await judged(contract, base, base)).toEqual([]);
    expect(await judged(contract, base, candidate)).toContainEqual(expect.stringContaining(`fail ${rule}`));
  });

  test('let keys be added and items be reordered', async () => {
    const base = {
      todos: [
        { id: 1, title: 'Fix the login page.' },
        { id: 2, title: 'Ship it' },
      ],
    };
    const contract = inferred(() => base);
    expect([contract.identity, contract.instructions]).toEqual([{ '$.todos': 'id' }, undefined]);
    expect(await alarms(contract, base, { todos: base.todos.toReversed(), owner: 'ada' })).toEqual([]);
  });

  test('hold around a value that is sometimes null or absent', async () => {
    const print = (run) => ({
      job: { id: 'a', lock: run % 2 ? null : 'x', at: { line: 1 } },
      hot: run % 2 || undefined,
    });
    const contract = inferred(print);
    expect((await judged(contract, print(0), print(1))).filter((line) => line.startsWith('fail'))).toEqual([]);
    expect(await judged(contract, print(0), { job: { id: 'a', lock: 'x', at: { row: 1 } } })).toContain(
      'fail required-missing $.job.at.line',
    );
  });

  test('hold for the keys of a masked list', async () => {
    const print = (run) => ({ log: Array(1 + run).fill({ level: 1, text: 'a' }) });
    expect(await alarms(inferred(print), print(0), { log: [{ level: 1 }] })).toEqual([
      'fail required-missing $.log[0].text',
    ]);
  });

  test('stay short for a map with hundreds of names', () => {
    const mapOf = (value) =>
      Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`f${index}.js`, value(index)]));
    const contract = inferred((run) => ({
      sums: mapOf((index) => hex(index, 64)),
      jobs: mapOf(() => ({ pid: run, n: 1 })),
    }));
    expect(contract).toMatchObject({ digests: ['$.sums[*]'], volatile: ['$.jobs[*].pid'] });
  });

  test('suggest a projection that is valid once uncommented', () => {
    const text = textFor(() => ({ todos: [{ id: 1 }], total: 5, omitted: 4, detail: 'tool list --all' }));
    expect(parse(text).projections).toBeUndefined();
    expect(parse(text.replace(/^# (?=projections:| {2})/gm, '')).projections).toEqual([
      { items: '$.todos', total: '$.total', omitted: '$.omitted', detail: { from: '$.detail' } },
    ]);
  });

  test('never fail a run that they were inferred from', async () => {
    const value = fc.jsonValue({ maxDepth: 3 });
    const json = fc.tuple(value, value, value).map(([same, a, b]) => [
      { same, other: a },
      { same, other: b },
    ]);
    const line = fc.string({ unit: fc.constantFrom(...'ab1 \n:.-#(\\$é'), maxLength: 24 });
    const text = fc.tuple(line, line, line).map(([same, a, b]) => [`x${same}${a}\n`, `x${same}${b}\n`]);
    const property = fc.asyncProperty(fc.oneof(json, text), async (outputs) => {
      const contract = inferred((run) => outputs[run % 2]);
      contract.budget.growth = 'off';
      expect((await judged(contract, ...outputs)).filter((found) => found.startsWith('fail'))).toEqual([]);
    });
    await fc.assert(property, { seed: 6, numRuns: 200 });
  });
});

test.each([
  ['{"a":1}\n', [], 'json'],
  ['{"a":1}\n', ['--format=ndjson'], 'jsonl'],
  ['{"a":1}\n{"a":2}\n', [], 'jsonl'],
  ['42\n', [], 'text'],
  ['Warning\n{"a":1}\n', [], 'text'],
  ['Intro\n\n## Part\n', [], 'markdown'],
])('the format of %j with %j is %s', (stdout, args, format) => {
  expect(detectReading([stdout], args).format).toBe(format);
});

test.each([
  ['git status --short', 'git', 'git-status'],
  ['node --import tsx src/cli.ts todo list --json', 'node --import tsx src/cli.ts', 'todo-list'],
  ['python3 -m shelf report', 'python3 -m shelf', 'shelf-report'],
  ['uv run python tool.py a.csv', 'uv run python tool.py', 'tool'],
])('`%s` starts with `%s` and is called %s', (command, cli, name) => {
  const call = splitCommand(command.split(' '), '/nowhere');
  expect([call.cli.join(' '), nameFor(call, '/nowhere')]).toEqual([cli, name]);
});

test('a table without rows keeps its columns', async () => {
  const header = 'NAME\tVERSION\tDESCRIPTION\n';
  const contract = inferred(() => header);
  expect(await alarms(contract, header, 'NAME\tVERSION\tDESCRIPTION\tTYPE\n')).toEqual([]);
  expect(await alarms(contract, header, 'NAME\tVERSION\tTYPE\n')).toEqual(['fail column-moved $[*].DESCRIPTION']);
});

test.each([
  [['version'], `v3.9 GitCommit:"${hex(1, 40)}"`, true],
  [['--version'], `{"version":"3.9","revision": "${hex(1, 40)}"}`, true],
  [['version'], `v3.9 commit ${hex(1, 40)}, schema ${hex(2, 40)}`, false],
  [['log'], `commit ${hex(1, 40)}`, false],
])('the commit of a build is no digest: %j prints %s', (args, text, expected) => {
  expect(hashesOnlyItsBuild(args, [text])).toBe(expected);
});
