import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { BIN, CLEAN_ENV, Project, temporaryFolder } from '../../support/project.js';

/** Root may write anywhere until it gives up that capability. */
export const BOUND_BY_PERMISSIONS =
  process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search', '--inh-caps=-all'] : [];

export const shell = (script, keys = {}) => ({ cli: ['sh', '-c', script], format: 'json', ...keys });

function isRunning(pid) {
  // A process that nobody has reaped yet still takes signals.
  if (existsSync('/proc/self')) return /\) [^ZX]/.test(spawnSync('cat', [`/proc/${pid}/stat`]).stdout.toString());
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString());
}

/** A project with a temporary folder of its own, whose targets note their process ids in the file `pids`. */
export class WatchedProject extends Project {
  readonly temp = temporaryFolder();

  /** `wrapper` holds the words before `node`, and `nodeFlags` those after it. */
  start(args, { wrapper = [], nodeFlags = [], env = {} } = {}) {
    const [program, ...rest] = [...wrapper, process.execPath, ...nodeFlags, BIN, ...args];
    const child = spawn(program, rest, { cwd: this.root, env: { ...CLEAN_ENV, TMPDIR: this.temp, ...env } });
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
      ([[exit, signal], stdout, stderr]) => ({ exit, signal, stdout, stderr }),
    );
    return Object.assign(ended, { child });
  }

  async reportOf(args, options = {}) {
    const { exit, stdout } = await this.start([...args, '--json'], options);
    return { exit, ...JSON.parse(stdout) };
  }

  pids() {
    return this.has('pids') ? readFileSync(this.path('pids'), 'utf8').split(/\s+/).filter(Boolean) : [];
  }

  async expectNothingLeft() {
    expect(readdirSync(this.temp)).toEqual([]);
    await expect.poll(() => this.pids().filter(isRunning), { timeout: 20_000 }).toEqual([]);
  }
}

export function copyOf({ root }) {
  const copy = new WatchedProject();
  cpSync(root, copy.root, { recursive: true });
  return copy;
}
