import { expect, test } from 'vitest';
import { diskTree } from '../../src/project/tree.js';
import { everyFile } from '../../src/project/workload-files.js';
import { readWorkload } from '../../src/project/workloads.js';
import { Project } from '../support/project.js';

function read(files, name) {
  const named = Object.entries(files).map(([path, content]) => [`workloads/${path}`, content]);
  const tree = diskTree(new Project().write(Object.fromEntries(named)).root);
  return readWorkload(tree, everyFile(tree), name);
}

const SMALL = {
  'small.yaml': { units: { todos: 1, agents: 1 }, vars: { a: '1', b: '1' }, setup: [['one']], templates: ['*.txt'] },
  'small/kept.txt': 'small',
  'small/replaced.txt': 'small',
  'small/db/old': 'small',
};

test('a workload that extends another is the one that spells it all out', () => {
  const own = { 'big/replaced.txt': 'big', 'big/db': 'a file now' };
  const big = { extends: 'small', units: { todos: 9 }, vars: { b: '2' }, setup: [['two']] };
  const extending = read({ ...SMALL, ...own, 'big.yaml': big }, 'big');
  const whole = { units: { todos: 9, agents: 1 }, vars: { a: '1', b: '2' }, setup: [['one'], ['two']] };
  const spelled = read({ ...own, 'big/kept.txt': 'small', 'big.yaml': { ...whole, templates: ['*.txt'] } }, 'big');
  expect(extending.digest).toBe(spelled.digest);
  expect(extending.files.filter(({ isTemplate }) => isTemplate)).toHaveLength(2);
});

test.each([
  [{ 'a.yaml': 'extends: smal', ...SMALL }, /no workloads\/smal\/.*small/],
  [{ 'a.yaml': 'extends: unheard', 'a/file': '' }, /valid are a\.$/],
  [{ 'a.yaml': 'extends: b', 'b.yaml': 'extends: a' }, /circle: a, b, a/],
])('a wrong `extends` is named', (files, message) => {
  expect(() => read(files, 'a')).toThrow(message);
});
