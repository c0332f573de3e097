import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { catContract } from '../../support/project.js';
import { BOUND_BY_PERMISSIONS, shell, WatchedProject } from './support.js';

const inShell = (script) => ({ wrapper: ['bash', '-c', script, 'bash'] });

/** A recorded project whose output has since changed, with nothing lost. */
function changedProject(out = { a: 1, b: 2 }) {
  const project = new WatchedProject().write({ 'contracts/tool.yaml': catContract({ budget: { growth: 'off' } }) });
  return project.write({ out: '{"a": 1}' }).must('update').write({ out });
}

test('a closed stdout changes no verdict and shows no error', async () => {
  const keys = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`key${index}`, index]));
  const project = new WatchedProject().write({ 'a.json': keys, 'b.json': {} });
  const intoHead = inShell('set -o pipefail; "$@" | head -c 1');
  const args = ['diff', 'a.json', 'b.json', '--json'];

  expect(await project.start(args, intoHead)).toMatchObject({ exit: 0, stdout: '{', stderr: '' });
  expect(await project.start([...args, '--require', '$.*'], intoHead)).toMatchObject({ exit: 1, stderr: '' });
});

test.runIf(existsSync('/dev/full'))('a report that a full disk lost is no pass', async () => {
  const project = changedProject();
  const toStdout = await project.start(['check'], inShell('"$@" > /dev/full'));
  const toFile = await project.start(['check', '--report', 'json=/dev/full']);

  expect(toStdout).toMatchObject({ exit: 2, stderr: expect.stringContaining('Free some disk space') });
  expect(toFile).toMatchObject({ exit: 2, stdout: expect.stringContaining('Free some disk space') });
  await project.expectNothingLeft();
});

test('a record that cannot be written to its end leaves the old one', async () => {
  const project = changedProject({ a: 1, b: 'word '.repeat(20_000) });
  const { exit, errors } = await project.reportOf(['update'], inShell('ulimit -f 16; exec "$@"'));

  expect([exit, errors]).toMatchObject([2, [{ message: expect.stringContaining('file too large') }]]);
  expect([project.read('golden/tool/default.json'), project.has('.contract/golden.next')]).toEqual(['{"a": 1}', false]);
  await project.expectNothingLeft();
});

const mayMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;
/** Runs the CLI after `script`, whose mounts only the two of them see. */
const withMounts = (script) => ({ wrapper: ['unshare', '-rm', 'sh', '-c', `${script} && "$@"`, 'sh'] });

test.runIf(mayMount).each([
  ['the project', '.contract'],
  ['the temporary folder', '"$TMPDIR"'],
])('a full disk under %s is invalid, and the old record stays', async (_, folder) => {
  const large = 'word '.repeat(40_000);
  const project = changedProject({ a: 1, large }).write({
    'contracts/tool.yaml': catContract({ budget: { growth: 'off' }, workloads: ['default'] }),
    'workloads/default/large': large,
  });
  const smallDisk = withMounts(`mount -t tmpfs -o size=64k none ${folder}`);
  const { exit, errors } = await project.reportOf(['update'], smallDisk);

  expect([exit, errors]).toMatchObject([2, [{ message: expect.stringContaining('Free some disk space') }]]);
  expect(project.read('golden/tool/default.json')).toBe('{"a": 1}');
});

test.runIf(mayMount)('a scratch folder on another file system is refused, and golden/ keeps its files', async () => {
  const project = changedProject();
  const { exit, errors } = await project.reportOf(['update'], withMounts('mount -t tmpfs none .contract'));

  expect([exit, errors]).toMatchObject([2, [{ file: 'golden', message: expect.stringContaining('file system') }]]);
  expect(project.read('golden/tool/default.json')).toBe('{"a": 1}');
});

test('a read-only golden/ can be checked against, and is not updated', async () => {
  const project = changedProject();
  const options = { wrapper: BOUND_BY_PERMISSIONS };
  for (const file of ['golden', 'golden/tool', 'golden/tool/default.json']) {
    chmodSync(project.path(file), 0o555);
    const { exit, errors } = await project.reportOf(['update'], options);
    chmodSync(project.path(file), 0o755);
    expect([exit, errors]).toMatchObject([2, [{ file, message: expect.stringContaining('read-only') }]]);
  }
  expect(project.read('golden/tool/default.json')).toBe('{"a": 1}');

  spawnSync('chmod', ['-R', 'a-w', project.root]);
  onTestFinished(() => void spawnSync('chmod', ['-R', 'u+w', project.root]));
  expect(await project.reportOf(['check'], options)).toMatchObject({ exit: 0, verdict: 'pass' });
  await project.expectNothingLeft();
});

test('it runs for a user without an entry in /etc/passwd, as in a container', async () => {
  const nameless = "import os from 'node:os'; os.userInfo = () => { throw new Error('uv_os_get_passwd'); };";
  const nodeFlags = ['--import', `data:text/javascript,${nameless}`];
  expect(await new WatchedProject().start(['--version'], { nodeFlags })).toMatchObject({ exit: 0, stderr: '' });
});

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=40' } };
const WAITING = shell('sleep 600 & echo $$ $! >> "{repo}/pids"; wait');

test('a heap that is too small is invalid, and leaves nothing behind', async () => {
  const project = new WatchedProject().write({
    'contracts/large.yaml': shell('until [ -s "{repo}/pids" ]; do sleep 0.05; done; cat "{repo}/out"'),
    'contracts/waiting.yaml': WAITING,
    out: JSON.stringify(Array.from({ length: 1_000_000 }, (_, id) => [`${id}`])),
  });
  const { exit, stdout, stderr } = await project.start(['update', '--json', '--jobs', '2'], SMALL_HEAP);

  expect([exit, JSON.parse(stdout).verdict, project.pids().length]).toEqual([2, 'invalid', 2]);
  expect(stderr).toMatch(/^ERROR contract ran out of memory.*--max-old-space-size.*\n$/);
  await project.expectNothingLeft();
});

test('a signal ends a run with a small heap as it ends any other', async () => {
  const project = new WatchedProject().write({ 'contracts/waiting.yaml': WAITING });
  const running = project.start(['update'], SMALL_HEAP);
  await expect.poll(() => project.pids(), { timeout: 60_000 }).toHaveLength(2);
  running.child.kill('SIGTERM');

  expect(await running).toMatchObject({ exit: null, signal: 'SIGTERM', stdout: '' });
  await project.expectNothingLeft();
});
