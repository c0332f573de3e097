import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openProject } from '../../../src/project/project.js';
import { catContract } from '../../support/project.js';
import { copyOf, shell, WatchedProject } from './support.js';

const KILLER = fileURLToPath(new URL('kill-before-write.cjs', import.meta.url));

/** Every file of the record, as a check reads it. */
function recordOf({ root }) {
  const { tree } = openProject(root);
  const below = (folder) =>
    tree.list(folder).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? below(path) : [[path, tree.read(path).toString()]];
    });
  return Object.fromEntries(below('golden'));
}

test('after SIGKILL at any write of update, the record is wholly the old one or wholly the new', async () => {
  const project = new WatchedProject().write({ 'contracts/tool.yaml': catContract(), out: { v: 1 } }).must('update');
  project.write({ out: { v: 2 } });
  const [before, after] = [recordOf(project), recordOf(copyOf(project).must('update'))];

  const outcomes = [];
  const withoutGolden = [];
  for (let moment = 1; ; moment++) {
    const copy = copyOf(project);
    const { signal } = await copy.start(['update'], { nodeFlags: ['-r', KILLER], env: { KILL_AT: moment } });
    if (!signal) break;
    expect([before, after]).toContainEqual(recordOf(copy));
    outcomes.push(JSON.parse(recordOf(copy)['golden/tool/default.json']).v);
    if (!copy.has('golden')) withoutGolden.push(copy);
  }
  expect(outcomes.join('')).toMatch(/^1{4,}2+$/);

  const [betweenRenames] = withoutGolden;
  expect(betweenRenames.report('check').cases).toMatchObject([{ findings: [{ rule: 'value-changed' }] }]);
  expect(recordOf(betweenRenames.must('update'))).toEqual(after);
  expect(readdirSync(betweenRenames.path('.contract'), { recursive: true }).sort()).toEqual(['.gitignore', 'updates']);
});

test('updates that start at once take turns', async () => {
  // A second run of the target while the first is under way finds the folder there, and fails.
  const target = shell('mkdir "{repo}/$0" && sleep 0.3 && rmdir "{repo}/$0" && echo "{\\"by\\": $WHO}"', {
    passEnv: ['WHO'],
  });
  const project = new WatchedProject().write({
    'contracts/one.yaml': { ...target, args: ['one'] },
    'contracts/two.yaml': { ...target, args: ['two'] },
  });

  const runs = await Promise.all([1, 2, 3].map((WHO) => project.start(['update'], { env: { WHO } })));

  expect(runs.map(({ exit }) => exit)).toEqual([0, 0, 0]);
  expect(project.read('golden/one/default.json')).toBe(project.read('golden/two/default.json'));
  expect(project.read('golden/one/contract.lock.json').match(/sha256:\w+/g)).toEqual(
    project.read('golden/two/contract.lock.json').match(/sha256:\w+/g),
  );
});

test('a claim that a killed update left under the same process id blocks nothing', async () => {
  const project = new WatchedProject().write({ 'contracts/tool.yaml': catContract(), out: {} });
  const wrapper = ['sh', '-c', 'mkdir -p .contract/updates; touch .contract/updates/$$.old; exec "$@"', 'sh'];
  expect(await project.reportOf(['update'], { wrapper })).toMatchObject({ exit: 0 });
});
