import { spawnSync } from 'node:child_process';
import * as library from 'output-contract';
import { check, diff, measure } from 'output-contract';
import 'output-contract/vitest';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLEAN_ENV, failures, REPO, recorded } from '../support/project.js';

vi.stubEnv('CONTRACT_BASE', '');

/** A project whose candidate is `out`. */
const changedTo = (out) => recorded({ require: ['$.id'] }, { id: 1, note: 'x' }).write({ out });

test('the entry exports three functions and nothing else', () => {
  expect(Object.keys(library).sort()).toEqual(['check', 'diff', 'measure']);
});

describe('check', () => {
  test('gives the report of the command', async () => {
    const project = changedTo({ note: 'x' });
    const report = await check({ root: project.root, cases: ['tool'] });
    expect(failures(report)).toEqual(['required-missing $.id']);
    expect(report.cases[0].findings).toEqual(project.report('check').cases[0].findings);
  });

  test('takes its base from CONTRACT_BASE, as the command does', async () => {
    const project = changedTo({ id: 1, note: 'x' })
      .commit()
      .branch()
      .write({ out: { id: 'one' } });
    project.must('update', '--reset');
    expect((await check({ cwd: project.root })).verdict).toBe('pass');
    vi.stubEnv('CONTRACT_BASE', 'main');
    onTestFinished(() => vi.stubEnv('CONTRACT_BASE', ''));
    expect(failures(await check({ cwd: project.root }))).toEqual(['required-retyped $.id']);
  });

  test('prints nothing, sets no exit code, and loads no oclif', () => {
    const script = `import { register } from 'node:module';
      const hook = "export async function load(url, context, next) { const loaded = await next(url, context);" +
        "if (String(loaded.source).includes('OCLIF_')) throw new Error(url); return loaded; }";
      register('data:text/javascript,' + encodeURIComponent(hook));
      const { check } = await import('output-contract');
      console.log((await check({ root: process.argv[1] })).verdict);
      console.log(await import('./dist/commands.js').then(() => 'unseen', () => 'seen'));`;
    const args = ['--input-type=module', '--eval', script, changedTo({}).root];
    const result = spawnSync(process.execPath, args, { cwd: REPO, env: CLEAN_ENV, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 0, stdout: 'fail\nseen\n' });
    expect(result.stderr).not.toMatch(/contract|FAIL/);
  });
});

describe('diff', () => {
  test('takes a string as the output itself, even one that names a file', async () => {
    expect(failures(await diff('{"a":1,"b":2}', '{"a":1}', { require: ['$.b'] }))).toEqual(['required-missing $.b']);
    const { cases } = await diff('package.json', 'package.json');
    expect(cases[0].base.bytes).toBe('package.json'.length);
  });

  test('reads files and a contract', async () => {
    const options = { cwd: changedTo({}).root, contract: 'contracts/tool.yaml' };
    const report = await diff({ file: 'golden/tool/default.json' }, '{"note":"x"}', options);
    expect(failures(report)).toEqual(['required-missing $.id']);
  });
});

test('measure gives the five sizes', () => {
  const text = '{ "é": "😀" }\n';
  expect(measure(text)).toEqual({ bytes: 17, chars: 13, lines: 1, tokens: 8, compactChars: 13 });
  expect(measure(text, { format: 'json' }).compactChars).toBe(9);
  const tokens = (tokenizer) => measure('こんにちは世界', { tokenizer }).tokens;
  expect([tokens('o200k_base'), tokens('cl100k_base')]).toEqual([2, 4]);
});

test.each([
  [() => check({ basecli: 'old' }), 'no option `basecli`. Did you mean `baseCli`?'],
  [() => check({ cases: 'tool' }), '`cases` of check() must be an array'],
  [() => check({ repeat: 0 }), '`repeat` of check() must be a whole number'],
  [() => check('tool'), 'must be an object'],
  [() => check(null), 'must be an object'],
  [() => diff({ id: 1 }, '{}'), 'The baseline must be the output as a string'],
  [() => diff('{}', undefined), 'The candidate must be'],
  [() => diff('{}', '{}', { digest: ['$.a'] }), 'Did you mean `digests`?'],
  [() => diff('{}', '{}', { require: '$.a' }), 'must be an array of selectors'],
  [() => diff('{}', '{}', { require: ['a'] }), 'not a valid JSONPath'],
  [() => diff('{}', '{}', { format: 'ini' }), 'must be one of json, jsonl, '],
])('bad call %# gives an invalid report', async (call, message) => {
  expect(await call()).toMatchObject({ verdict: 'invalid', errors: [{ message: expect.stringContaining(message) }] });
});

test.each([
  [() => measure(Buffer.from('x')), 'must be a string'],
  [() => measure('x', { tokenizer: 'gpt2' }), 'must be one of o200k_base, cl100k_base'],
  [() => measure('x', { encoding: 'utf8' }), 'no option `encoding`'],
  [() => measure('x', { format: 'json' }), 'The text is not json'],
])('bad call %# of measure throws', (call, message) => {
  expect(call).toThrow(message);
});

describe('toKeepContract', () => {
  test('fails with the text report, and .not holds then', async () => {
    const project = changedTo({ note: 'x' });
    const { root } = project;
    await expect(expect('tool').toKeepContract({ root })).rejects.toThrow(project.run('check').stdout);
    await expect(['tool/*']).not.toKeepContract({ root });
  });

  test('holds for a review, unless failOn says otherwise', async () => {
    const { root } = changedTo({ id: 1 });
    await expect('tool').toKeepContract({ root });
    await expect(expect('tool').not.toKeepContract({ root })).rejects.toThrow('Expected the contract to be broken');
    await expect(expect('tool').toKeepContract({ root, failOn: 'review' })).rejects.toThrow('key-removed');
  });

  test('takes a report', async () => {
    const report = await diff('{"a":1}', '{}', { require: ['$.a'] });
    expect(() => expect(report).toKeepContract()).toThrow('required-missing');
    expect(() => expect(report).not.toKeepContract({ base: 'main' })).toThrow('no option `base`');
  });

  test.each([
    ['absent', {}, 'No case matches'],
    ['report', { failOn: 'note' }, 'must be one of fail, review'],
    ['report', { cases: ['list'] }, 'without `cases`'],
    [[], {}, 'must be a contract name'],
    [undefined, {}, 'must be a contract name'],
  ])('neither form holds for %j with %j', async (received, options, message) => {
    await expect(async () => expect(received).toKeepContract(options)).rejects.toThrow(message);
    await expect(async () => expect(received).not.toKeepContract(options)).rejects.toThrow(message);
  });
});
