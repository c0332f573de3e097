import { expect, onTestFinished, test } from 'vitest';
import { limitTimeWith } from '../../../src/model/time-limit.js';
import { watchdog } from '../../../src/targets/watchdog.js';
import { judged } from '../../support/judge.js';
import { catContract, Project } from '../../support/project.js';

// A backtracking engine needs 2^5000 steps to find that (a+)+ does not match this.
const NEAR_MISS = { text: `${'a'.repeat(5000)}!` };
const nestedLists = (depth, leaf) => `${'['.repeat(depth)}${leaf}${']'.repeat(depth)}`;

test.each([
  ['a selector', { require: [{ pattern: '^(a+)+$' }] }, ['fail required-missing']],
  ['a mask', { volatile: [{ pattern: '^(a+)+$' }] }, []],
  ['match()', { require: ["$[?match(@, '(a+)+')]"] }, ['fail required-missing']],
  ['search()', { require: ["$[?search(@, '(a+)+b')]"] }, ['fail required-missing']],
  ['a schema', { schema: { properties: { text: { pattern: '^(a+)+$' } } } }, ['fail schema-violated']],
])('a pattern that would backtrack gets its answer in %s', async (_, keys, expected) => {
  const found = await judged(keys, undefined, NEAR_MISS);
  expect(found.map((line) => line.split(' ', 2).join(' '))).toEqual(expected);
});

test.each([
  ["match(@, 'a.c')", ['abc', 'a😀c'], ['a\rc', 'a\nc', 'xabc', 'abc\n']],
  ["match(@, '[.]\\\\.|1')", ['..', '1'], ['x.', '.x', '..1', 1]],
  ["search(@, '\\\\p{Lu}b')", ['xÄby'], ['xäby', null]],
])('the filter %s follows RFC 9535', async (filter, matched, unmatched) => {
  for (const value of [...matched, ...unmatched]) {
    const found = await judged({ require: [`$[?${filter}]`] }, undefined, [value]);
    expect([value, found.length === 0]).toEqual([value, matched.includes(value)]);
  }
});

test("a schema's pattern may look ahead", async () => {
  const schema = { items: { pattern: '^(?!tmp)\\w+$' } };
  expect(await judged({ schema }, undefined, ['kept', 'tmp1'])).toEqual(['fail schema-violated $[1]']);
});

test('uniqueItems and a failing $ref are judged on a long list', async () => {
  const items = Array.from({ length: 30_000 }, (_, id) => ({ id, name: 'x' }));
  const unique = { schema: { uniqueItems: true } };
  const $defs = { item: { required: ['children'], properties: { children: { $ref: '#' } } } };

  expect(await judged(unique, undefined, items)).toEqual([]);
  expect(await judged(unique, undefined, [...items, { name: 'x', id: 7 }])).toEqual(['fail schema-violated $']);
  expect(await judged({ schema: { items: { $ref: '#/$defs/item' }, $defs } }, undefined, items)).toEqual([
    'fail schema-violated $[*].children',
  ]);
});

const BOTH_WAYS = { allOf: [{ items: { $ref: '#' } }, { items: { $ref: '#' } }] };

test.each([
  ['a schema that takes two ways down', { schema: BOTH_WAYS }, nestedLists(100, 1), /^The schema took/],
  [
    'a schema that backtracks',
    { schema: { items: { pattern: '^(?=a)(a+)+$' } } },
    [NEAR_MISS.text],
    /^The schema took/,
  ],
  ['nested filters', { require: ['$..[?@..[?@..[?@..[?@..x]]]]'] }, nestedLists(500, 1), /^The selector .* took/],
  ['a pattern that rereads', { volatile: [{ pattern: 'a*b|a' }] }, ['a'.repeat(200_000)], /^The pattern a\*b\|a took/],
])('%s is stopped', async (_, keys, output, message) => {
  limitTimeWith((_seconds, work) => watchdog(0.2, work));
  onTestFinished(() => limitTimeWith(watchdog));
  await expect(judged(keys, undefined, output)).rejects.toThrow(message);
});

test('time in which the process gets no CPU does not count', () => {
  const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  expect(watchdog(0.1, sleep)).toEqual({ result: 'timed-out' });
});

test.each([
  ['a selector', { require: ['$..id'] }],
  ['a pattern', { require: [{ pattern: 'id-\\d+' }] }],
  ['a schema', { schema: { items: { required: ['id'] } } }],
])('%s that has to start again finds the same', async (_, keys) => {
  const items = Array.from({ length: 40 }, (_, n) => ({ id: `id-${n}` }));
  const judge = () => judged(keys, items, [...items.slice(1), { name: 'new' }, {}].with(0, { was: 1 }));
  const expected = await judge();
  limitTimeWith((_seconds, work) => [work(), { result: work() }][1]);
  onTestFinished(() => limitTimeWith(watchdog));
  expect(expected).toContainEqual(expect.stringMatching(/^fail /));
  expect(await judge()).toEqual(expected);
});

test('the CLI stops an endless schema, and judges the other cases', () => {
  const contract = { cli: ['echo', nestedLists(100, 1)], format: 'json' };
  const project = new Project().write({
    'contracts/endless.yaml': { ...contract, schema: BOTH_WAYS },
    'contracts/plain.yaml': { ...contract, schema: { items: { $ref: '#' } } },
  });
  expect(project.report('update')).toMatchObject({
    exit: 2,
    errors: [{ case: 'endless/default', message: expect.stringContaining('The schema took more than 5 s') }],
    cases: [{ verdict: 'invalid' }, { verdict: 'pass' }],
  });
});

test('a check of an unchanged output loads no tokenizer and no optional library', () => {
  const project = new Project().write({
    'contracts/tool.yaml': catContract({ require: ['$.a'] }),
    out: { a: 1 },
    'list.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));",
  });
  const { stderr } = project.must('update').run('check', { env: { NODE_OPTIONS: '--require ./list.cjs' } });
  expect(stderr.match(/(?<=prebuilt\/).*/g)).toEqual(['contract-test.cjs', 'lock-test.cjs']);
});
