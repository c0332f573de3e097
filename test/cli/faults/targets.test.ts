import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { BOUND_BY_PERMISSIONS, shell, WatchedProject } from './support.js';

const NOTE_PIDS = 'echo $$ $! >> "{repo}/pids"';
const node = (script) => ({ cli: [process.execPath, '-e', script], format: 'json' });

/** A contract, and the rule, message and next step that its target must get. */
const FAULTS = {
  hangs: [shell(`echo {}; sleep 600 & ${NOTE_PIDS}; wait`, { timeout: 1 }), 'run-aborted', /timed out after 1 s/],
  'ignores-sigterm': [
    shell(`trap "" TERM INT HUP; sleep 600 & ${NOTE_PIDS}; wait`, { timeout: 1 }),
    'run-aborted',
    /timed out/,
  ],
  'closes-stdout-and-hangs': [
    shell(`echo {}; exec >&- 2>&-; sleep 600 & ${NOTE_PIDS}; wait`, { timeout: 1 }),
    'run-aborted',
    /timed out/,
  ],
  'leaves-a-child': [shell(`echo {}; sleep 600 & ${NOTE_PIDS}`), 'run-aborted', /holds stdout open/],
  'prints-without-end': [shell(`yes & ${NOTE_PIDS}; wait`), 'run-aborted', /67,108,864 bytes/],
  'floods-stderr': [shell(`echo {}; yes >&2 & ${NOTE_PIDS}; wait`), 'run-aborted', /bytes to stderr/],
  killed: [shell('echo {}; kill -KILL $$'), 'run-aborted', /killed by SIGKILL/],
  'exits-before-flushing': [
    node('process.stdout.write(JSON.stringify(Array(4e6).fill(1))); process.exit()'),
    'format-broken',
    /cut off.*pipe-buffer size.*process\.exitCode/,
  ],
  'prints-to-stderr': [shell('echo {} >&2'), 'format-broken', /empty.*Stdout is empty but stderr is not/],
};

test('each faulty target fails with its cause, and leaves nothing behind', async () => {
  const project = new WatchedProject();
  for (const [name, [contract]] of Object.entries(FAULTS)) project.write({ [`contracts/${name}.yaml`]: contract });

  const { exit, cases } = await project.reportOf(['update', '--jobs', '9']);

  const found = cases.map(({ id, findings }) => [
    id.split('/')[0],
    findings.map(({ severity, rule, message, next }) => [severity, rule, `${message} ${next}`]),
  ]);
  const expected = Object.entries(FAULTS).map(([name, [, rule, words]]) => [
    name,
    [['fail', rule, expect.stringMatching(words)]],
  ]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
  expect([exit, project.has('golden'), project.pids().length]).toEqual([1, false, 12]);
  await project.expectNothingLeft();
});

test.runIf(existsSync('/proc/self'))('a child that left the process group but holds the pipe is ended', async () => {
  const project = new WatchedProject().write({
    'contracts/tool.yaml': shell(`echo {}; setsid sleep 600 & ${NOTE_PIDS}`),
  });
  const { cases } = await project.reportOf(['update']);
  expect(cases[0].findings).toMatchObject([{ rule: 'run-aborted' }]);
  await project.expectNothingLeft();
});

test('targets with unusual habits simply work', async () => {
  const habits = {
    'reads-stdin': 'cat; echo {}',
    'opens-dev-stdin': 'cat /dev/stdin; echo {}',
    'opens-dev-stdout': 'printf { > /dev/stdout; echo } > /dev/stdout; echo note > /dev/stderr',
    'talks-on-stderr': 'yes | head -c 3000000 >&2; echo {}',
    'leaves-a-daemon': `sleep 600 > /dev/null 2>&1 & ${NOTE_PIDS}; echo {}`,
    'leaves-read-only-files':
      'mkdir -p a/b ~/c; touch a/b/f ~/c/f; chmod 400 a/b/f; chmod 0 a/b ~/c; chmod 500 a .; echo {}',
    'removes-its-folder': 'rm -r "$PWD" "$HOME"; echo {}',
  };
  const project = new WatchedProject();
  for (const [name, script] of Object.entries(habits)) project.write({ [`contracts/${name}.yaml`]: shell(script) });

  const { exit, errors } = await project.reportOf(['update'], { wrapper: BOUND_BY_PERMISSIONS });

  expect([exit, errors]).toEqual([0, []]);
  for (const name of Object.keys(habits)) expect(project.read(`golden/${name}/default.json`)).toBe('{}\n');
  await project.expectNothingLeft();
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s ends the targets, records nothing and is no pass', async (signal) => {
  const target = shell(`trap "" INT TERM HUP; sleep 600 & ${NOTE_PIDS}; wait`);
  const project = new WatchedProject().write({ 'contracts/one.yaml': target, 'contracts/two.yaml': target });
  const running = project.start(['update', '--jobs', '2']);
  await expect.poll(() => project.pids(), { timeout: 60_000 }).toHaveLength(4);

  running.child.kill(signal);

  expect(await running).toMatchObject({ exit: null, signal, stdout: '' });
  expect(project.has('golden')).toBe(false);
  await project.expectNothingLeft();
});

test('a timeout is judged rightly though it ran out while the tool could not watch', async () => {
  const project = new WatchedProject().write({
    // More than a pipe holds, so it cannot end until the tool reads again.
    'contracts/quick.yaml': shell(`${NOTE_PIDS}; sleep 0.2; yes | head -c 4000000`, { format: 'text', timeout: 2 }),
    'contracts/slow.yaml': shell(`${NOTE_PIDS}; sleep 2.6; echo {}`, { timeout: 2 }),
  });
  const running = project.start(['update', '--json', '--jobs', '2']);
  await expect.poll(() => project.pids().length, { timeout: 60_000, interval: 10 }).toBeGreaterThanOrEqual(2);

  // To its own timers, a stopped process is the same as one that is busy judging a large output.
  running.child.kill('SIGSTOP');
  await new Promise((resolve) => setTimeout(resolve, 3000));
  running.child.kill('SIGCONT');

  expect(JSON.parse((await running).stdout).cases).toMatchObject([
    { id: 'quick/default', verdict: 'pass' },
    { id: 'slow/default', findings: [{ rule: 'run-aborted' }] },
  ]);
});

test('runs end as usual where the end of a FIFO raises no event, as on macOS', async () => {
  const project = new WatchedProject().write({
    'contracts/long.yaml': shell('seq 40000; echo note >&2', { format: 'text' }),
    'contracts/late.yaml': shell('(sleep 0.1; echo }) & printf {'),
    'contracts/held.yaml': shell(`echo {}; sleep 600 & ${NOTE_PIDS}`),
    'no-end.cjs': `const { prototype } = require('node:net').Socket;
      const { push } = prototype;
      const isFifo = (socket) => socket._handle && require('node:fs').fstatSync(socket._handle.fd).isFIFO();
      prototype.push = function (chunk) { return chunk === null && isFifo(this) ? false : push.call(this, chunk); };`,
  });
  const options = { nodeFlags: ['--require', './no-end.cjs'] };

  expect(await project.reportOf(['update', 'long', 'late'], options)).toMatchObject({ exit: 0 });
  expect(project.read('golden/long/default.txt')).toBe(Array.from({ length: 40_000 }, (_, n) => `${n + 1}\n`).join(''));
  expect(project.read('golden/late/default.json')).toBe('{}\n');
  const { cases } = await project.reportOf(['update', 'held'], options);
  expect(cases[0].findings).toMatchObject([{ rule: 'run-aborted' }]);
  await project.expectNothingLeft();
});

test("a target can put a Unix socket below its TMPDIR, however long the user's is", async () => {
  const listen = `const folder = fs.mkdtempSync(os.tmpdir() + '/.org.example.Program.');
    const server = net.createServer().listen(folder + '/SingletonSocket', () => {
      console.log(JSON.stringify([fs.readdirSync(folder), os.tmpdir().length]));
      server.close();
    });`;
  const long = `${'long'.repeat(20)}/.keep`;
  const project = new WatchedProject().write({ 'contracts/tool.yaml': node(listen), [long]: '' }).must('update');
  expect(project.read('golden/tool/default.json')).toBe('[["SingletonSocket"],48]\n');
  expect(project.report('check', { env: { TMPDIR: dirname(project.path(long)) } }).cases[0].change).toBe('identical');
});

test('on Windows the refusal points to WSL', async () => {
  const project = new WatchedProject().write({
    'contracts/tool.yaml': shell('echo {}'),
    'windows.cjs': "Object.defineProperty(process, 'platform', { value: 'win32' });",
  });
  const { exit, errors } = await project.reportOf(['update'], { nodeFlags: ['--require', './windows.cjs'] });
  expect([exit, errors]).toMatchObject([2, [{ message: expect.stringContaining('WSL') }]]);
});
