import { existsSync } from 'node:fs';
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
