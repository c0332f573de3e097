import { expect, test } from 'vitest';
import { contractWeakened } from '../../src/rules/contract-weakened.js';
import { RULES } from '../../src/rules/shared/registry.js';
import { contractOf } from '../support/judge.js';

const weakened = (before, after, editedWorkloads = []) =>
  contractWeakened({
    before: contractOf(before),
    after: contractOf(after),
    rules: RULES,
    hidingMasks: new Set(),
    editedWorkloads: new Set(editedWorkloads),
  }).map(({ key }) => key);

const two = { workloads: ['a', 'b'] };
const once = (anyOf) => ({ obligations: [{ id: 'once', in: '$.i', anyOf }] });
const projection = (keys) => ({ projections: [{ items: '$.l', detail: { append: ['--all'] }, ...keys }] });
const hard = (bytes, source = 'The host.') => ({ budget: { hard: { bytes, source } } });

test.each([
  [
    {},
    {
      require: ['$.a'],
      digests: ['$.b'],
      instructions: ['$.c'],
      ...once(['x']),
      ...projection(),
      schema: { type: 'object' },
    },
  ],
  [{ require: ['$.a', '$.b'] }, { require: ['$["b"]', { path: '$.a', equals: 1 }] }],
  [{ require: ['$.a'] }, { require: ['$.a..*'] }],
  [
    { ...two, require: [{ text: 'x', workloads: ['a'] }] },
    { ...two, require: [{ text: 'x' }] },
  ],
  [{ digests: ['$.s.a'] }, { digests: ['$.s'] }],
  [once(['x', 'y']), once(['X'])],
  [projection(), projection({ total: '$.n' })],
  [{ workloads: ['a'] }, { workloads: ['b', 'a'] }],
  [
    {},
    {
      consumer: 'Agents.',
      owner: 'Team',
      build: [['make']],
      timeout: 600,
      renamedFrom: 'old',
      version: 1,
      maxOutput: 1000,
    },
  ],
  [{ rules: { 'key-removed': 'off' } }, { rules: { 'order-changed': 'fail' } }],
  [
    { ...two, budget: { max: { tokens: 100 } } },
    { ...two, budget: { max: { tokens: { a: 100, b: 50 }, lines: 9 } } },
  ],
  [{ budget: { growth: 'off' } }, { budget: {} }],
  [hard(100), hard(90)],
  [{ volatile: ['$.t'] }, {}],
  [
    { schema: { properties: { a: {} } } },
    { schema: { title: 'T', required: ['a'], properties: { a: { description: 'A' }, b: { type: 'string' } } } },
  ],
])('safe: %j to %j', (before, after) => {
  expect(weakened(before, after)).toEqual([]);
});

test.each([
  ['cli', {}, { cli: ['tool', '--full'] }],
  ['args', {}, { args: ['--full'] }],
  ['env', {}, { env: { FULL: '1' } }],
  ['passEnv', {}, { passEnv: ['CI'] }],
  ['stdin', {}, { stdin: 'in.txt' }],
  ['exit', {}, { exit: 1 }],
  ['format', {}, { format: 'text' }],
  ['tokenizer', {}, { tokenizer: 'cl100k_base' }],
  ['identity', {}, { identity: { '$.l': 'state' } }],
  ['maxOutput', { maxOutput: 10 }, {}],
  ['workloads', two, { workloads: ['a'] }],
  ['require', { require: ['$.a..*'] }, { require: ['$.a'] }],
  ['require', { require: [{ path: '$.a', equals: 1 }] }, { require: [{ path: '$.a', equals: 2 }] }],
  ['require', { require: [{ path: '$.a', sameAs: '$.b' }] }, { require: ['$.a'] }],
  ['require', { ...two, require: [{ text: 'x' }] }, { ...two, require: [{ text: 'x', workloads: ['a'] }] }],
  ['digests', { digests: ['$.s'] }, { digests: ['$.s.a'] }],
  ['instructions', { instructions: ['$.i'] }, {}],
  ['obligations', once(['x']), once(['x', 'y'])],
  ['projections', projection({ total: '$.n' }), projection()],
  ['projections', projection(), projection({ detail: { args: ['dump'] } })],
  ['redact', { redact: ['ghp_\\w+'] }, {}],
  ['rules', {}, { rules: { 'key-removed': 'note' } }],
  ['schema', { schema: { required: ['a', 'b'] } }, { schema: { required: ['a'] } }],
  ['schema', { schema: { properties: { title: { type: 'string' } } } }, { schema: { properties: {} } }],
  ['schema', { schema: { not: { required: ['a'] } } }, { schema: { not: { required: ['a', 'b'] } } }],
  ['schema', { schema: { enum: [1] } }, { schema: { enum: [1, 2] } }],
  ['budget.max', { budget: { max: { tokens: 100 } } }, { budget: { max: { tokens: 101 } } }],
  ['budget.max', { budget: { max: { tokens: 100 } } }, { budget: { max: { bytes: 1 } } }],
  ['budget.growth', { budget: {} }, { budget: { growth: 'off' } }],
  ['budget.growth', { budget: {} }, { budget: { growth: { percent: 5, tokens: 16 } } }],
  ['budget.perUnit', { budget: { perUnit: { tokens: 5 } } }, { budget: { perUnit: { tokens: 6 } } }],
  ['budget.hard', hard(100), hard(200, 'A new host.')],
  ['budget.hard', hard(100), { budget: {} }],
])('weakens %s: %j to %j', (key, before, after) => {
  expect(weakened(before, after)).toEqual([key]);
});

test('a value in equals may follow a workload edit', () => {
  const total = (equals) => ({ ...two, require: [{ path: '$.n', equals, workloads: ['a'] }] });
  expect(weakened(total(1), total(2), ['a'])).toEqual([]);
  expect(weakened(total(1), total(2), ['b'])).toEqual(['require']);
});
