import { expect, test } from 'vitest';
import { loadContractFiles, readDefaults } from '../../src/project/contracts.js';
import { diskTree } from '../../src/project/tree.js';
import { Project } from '../support/project.js';

async function load(text, files = {}) {
  const tree = diskTree(
    new Project().write({ 'contracts/t.yaml': `cli: [tool]\nformat: text\n${text}`, ...files }).root,
  );
  const loaded = await loadContractFiles(tree, () => readDefaults(tree));
  const { error } = loaded.find((file) => file.error) ?? {};
  return error ? `${error.place.line}: ${error.message}` : loaded.flatMap(({ contracts }) => contracts);
}

test.each([
  ['commands:\n  a:\n  b: { args: [b, 1.10] }', { 't.a': [], 't.b': ['b', '1.10'] }],
  ['args: [x]\nvariants: { long: { args: [-l] }, short: }', { 't.long': ['x', '-l'], 't.short': ['x'] }],
  [
    'commands:\n  a: { variants: { v: { args: [own] }, w: {} } }\n  b: { variants: false }\nvariants: { v: { args: [shared] } }',
    { 't.a.v': ['shared', 'own'], 't.a.w': [], 't.b': [] },
  ],
  [
    'args: [x]\ncommands: { a: {} }\nvariants: { v: {} }\nsteps: { z: { args: [z] }, y: { variants: { w: { args: [w] } } } }',
    { 't.a.v': ['x'], 't.z': ['x', 'z'], 't.y.w': ['x', 'w'] },
  ],
])('%s', async (text, calls) => {
  expect((await load(text)).map(({ name, contract }) => [name, contract.args])).toEqual(Object.entries(calls));
});

test('a renamed file keeps the baseline of each of its contracts', async () => {
  const contracts = await load('renamedFrom: old\ncommands: { a: {}, b: { renamedFrom: was } }\nvariants: { v: {} }');
  expect(contracts.map(({ contract }) => contract.renamedFrom)).toEqual(['old.a.v', 'was.v']);
});

test('so does a renamed variant', async () => {
  const contracts = await load('commands: { a: {}, b: { renamedFrom: t.was } }\nvariants: { v: { renamedFrom: w } }');
  expect(contracts.map(({ contract }) => contract.renamedFrom)).toEqual(['t.a.w', 't.was.w']);
});

test("an output's keys merge through the layers", async () => {
  const defaults = { 'contracts/_defaults.yaml': 'stderr: { redact: [key] }' };
  const [{ written }] = await load(
    'commands: { a: { stderr: { redact: [pin] }, files: { "{workload}/./a.md": {} } } }',
    defaults,
  );
  expect(written).toMatchObject({
    stderr: { format: 'text', redact: ['key', 'pin'] },
    files: { 'a.md': { format: 'markdown' } },
  });
});

test.each([
  ['commands:\n  a: { requier: [] }', '4: Unknown key `requier`. Did you mean `require`?'],
  ['commands:\n  "a b": {}', '4: "a b" must be a name of letters'],
  ['commands:\n  a: {}\n  A: {}', '5: The name t.A is taken by t.a'],
  ['commands:\n  a: { save: { id: "$" } }', '4: `save` cannot stand here.'],
  ['commands:\n  a: { steps: { b: {} } }', '4: `steps` cannot stand here.'],
  ['commands: { a: {}, b: {} }\nrequire: [{ text: x, workloads: [smal] }]', '4: This contract has no workload smal.'],
  ['steps:\n  a: { workloads: [x] }', '4: All steps run in one copy of a workload.'],
  ['steps:\n  2: {}\n  1: {}', '5: A step cannot be named by a number.'],
  ['steps:\n  a: { save: { home: "$" } }', '4: {home} is built in.'],
  ['workloads: [a, b]\nexit: { a: 1 }', '4: A map of exit codes must name every workload. Add b.'],
  ['files:\n  ../x: {}', '4: ../x is not a file in the workload copy or under {home}.'],
  ['files:\n  /etc/hosts: {}', '4: /etc/hosts is not a file in the workload copy'],
  ['files:\n  "{home}/../x": {}', '4: {home}/../x is not a file in the workload copy'],
  ['stderr:\n  require: ["$.a"]', '4: The JSONPath $.a cannot select in text.'],
  ['stderr:\n  args: [x]', '4: Unknown key `args`.'],
])('%s is refused', async (text, message) => {
  expect(await load(text)).toMatch(message);
});
