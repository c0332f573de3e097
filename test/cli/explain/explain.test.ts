import { describe, expect, test } from 'vitest';
import { Project, recorded } from '../../support/project.js';
import { todos, withUnits } from './fixtures.js';

const list = todos(36);

describe('a saved output', () => {
  const output = { todos: list, agent_todos: { count: 36, first: list.slice(0, 3), items: list } };

  test('fits a screen, and names the subtree that repeats another', () => {
    const { exit, stdout } = new Project().write({ 'detail.json': output }).run('explain', 'detail.json');
    expect(exit).toBe(0);
    expect(stdout.split('\n').length).toBeLessThanOrEqual(60);
    expect(stdout).toMatch(/^ +\$ +[\d,]+ +100% +█{20}$/m);
    expect(stdout).toMatch(/\d +\$\.agent_todos\.items repeats \$\.todos\n/);
    expect(stdout).toContain('$.agent_todos.first[*] repeats $.todos[*] 3 times');
  });

  test('is read from stdin, and compared with --against', () => {
    const project = new Project().write({ 'old.json': '{"a": "one", "gone": [1, 2, 3]}' });
    const input = '{"a": "one two three four five"}';
    const [{ growth }] = project.report('explain', '-', '--against', 'old.json', { input }).cases;
    expect(growth.paths).toEqual([
      { path: '$.gone', change: -12, note: 'gone' },
      { path: '$.a', change: 4 },
    ]);
  });

  test.each([
    [['missing.json'], 'There is no such file'],
    [['broken.json'], 'The output is not json: it is cut off'],
    [['--as', 'json'], 'are for a saved output'],
    [['broken.json', '--base', 'main'], 'Compare a file with --against'],
  ])('%j is bad input', (args, message) => {
    const { exit, stdout } = new Project().write({ 'broken.json': '{"a": [1' }).run('explain', ...args);
    expect(exit).toBe(2);
    expect(stdout).toContain(message);
  });
});

describe('a case', () => {
  test('has its growth, its headroom, and the cost of a unit over all workloads', () => {
    const budget = { max: { lines: 100 }, perUnit: { lines: 4.5 }, hard: { bytes: 5000, source: 'The host.' } };
    const project = withUnits({ budget }, (count) => ({ todos: todos(count) }));
    project.write({ 'out-11': { todos: todos(11, () => ({ owner: 'ada' })) } });
    const { exit, cases, perUnit } = project.report('explain', 'tool/large');
    expect([exit, cases.map(({ id }) => id)]).toEqual([0, ['tool/large']]);
    const [{ growth, limits, sizes }] = cases;
    expect(growth.paths).toEqual([{ path: '$.todos[*].owner', change: growth.change, note: 'new' }]);
    expect(limits).toEqual([
      { key: 'max', metric: 'lines', limit: 100, measured: 59, headroom: 41 },
      { key: 'growth', metric: 'tokens', limit: 16, measured: growth.change, headroom: 16 - growth.change },
      { key: 'hard', metric: 'bytes', limit: 5000, measured: sizes.bytes, headroom: 5000 - sizes.bytes },
    ]);
    expect(perUnit.map(({ metric }) => metric)).toEqual(['tokens', 'chars', 'lines']);
    expect(perUnit[2]).toMatchObject({ cost: 5.1, limit: 4.5, from: { units: 1 }, to: { units: 11 } });

    const { stdout } = project.run('explain');
    expect(stdout).toMatch(/^tool\/small +\d+ +0 +\d+$/m);
    expect(stdout).toContain('tool: 5.1 lines between small (1) and large (11); perUnit allows 4.5, 0.6 over');
  });

  test('needs no record, writes none, and wins over a file of its name', () => {
    const contract = { cli: ['cat', '{repo}/tool'], format: 'json' };
    const project = new Project().write({ 'contracts/tool.yaml': contract, tool: 'Not JSON.\n' });
    const { exit, cases } = project.report('explain', 'tool');
    expect([exit, project.has('golden')]).toEqual([0, false]);
    expect(cases).toMatchObject([{ id: 'tool/default', format: 'text', broken: expect.stringContaining('not json') }]);
    expect(project.run('explain', 'tol').stdout).toContain('No case matches "tol"');
  });

  test("is compared with the merge base, whose contract's promises still protect", () => {
    const output = { todos: list, copy: list };
    const project = recorded({ digests: ['$.todos', '$.copy'] }, output)
      .commit()
      .branch();
    project.write({ 'contracts/tool.yaml': { cli: ['cat', '{repo}/out'], format: 'json' }, out: { ...output, n: 1 } });
    const [{ growth, redundancy }] = project.must('update', '--reset').report('explain', '--base', 'main').cases;
    expect(growth.paths[0]).toMatchObject({ path: '$.n', note: 'new' });
    expect(redundancy.entries.find(({ path }) => path === '$.copy').protectedBy).toBe('digests');
  });
});
