import { execFile, execFileSync } from 'node:child_process';
import { InvalidInput } from '../model/problem.js';

interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  settings?: readonly GitSetting[];
}

const MOST_BYTES = 2 ** 29;

/** What git exports to a hook to say where its repository is. It would mislead a git that runs in another folder. */
const LOCAL_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|PREFIX|(INDEX|GRAFT|SHALLOW)_FILE|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES))$/;

export function withoutRepository(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env as Record<string, string>).filter(([name]) => !LOCAL_VARIABLE.test(name)),
  );
}

/** A setting of git's, as a key and a value. */
export type GitSetting = readonly [key: string, value: string];

const sharedSettings: GitSetting[] = [];

/** Adds settings to every later call of git. No other program sees them. */
export function configureGit(settings: readonly GitSetting[]): void {
  sharedSettings.push(...settings);
}

function optionsFor(cwd: string, { env, settings = [] }: GitOptions = {}) {
  // In the environment, a setting that holds a token is in no file and on no command line.
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const config = [...sharedSettings, ...settings].flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
    ['GIT_CONFIG_COUNT', String(first + index + 1)],
  ]);
  const ours = { GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...Object.fromEntries(config), ...env };
  return { cwd, env: { ...withoutRepository(process.env), ...ours }, maxBuffer: MOST_BYTES };
}

export class GitFailed extends InvalidInput {
  constructor(
    args: string[],
    readonly printed: string,
  ) {
    super(`\`git ${args.join(' ')}\` failed: ${printed}. Repair the repository and try again.`);
  }
}

function failure(args: string[], { code, message }: NodeJS.ErrnoException, stderr: string): InvalidInput {
  if (code === 'ENOENT') return new InvalidInput('git could not be started. Install it, and put it on PATH.');
  return new GitFailed(args, stderr.trim() || message.trim());
}

/** Git's stdout, without its last line break. */
export function git(cwd: string, args: string[], options: GitOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const { stdin } = execFile('git', args, optionsFor(cwd, options), (error, stdout, stderr) => {
      if (error) reject(failure(args, error as NodeJS.ErrnoException, stderr));
      else resolve(stdout.replace(/\n$/, ''));
    });
    // A git that fails before it has read its input says why on stderr.
    stdin?.on('error', () => {}).end(options.input);
  });
}

/** Git's stdout, or undefined if git says no. */
export function tryGit(cwd: string, args: string[]): Promise<string | undefined> {
  return git(cwd, args).catch(() => undefined);
}

/** The commit that `ref` names, if any. */
export async function resolveCommit(cwd: string, ref: string): Promise<string | undefined> {
  return ref.startsWith('-') ? undefined : tryGit(cwd, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
}

function gitBytes(cwd: string, args: string[], input?: string): Buffer {
  try {
    return execFileSync('git', args, { ...optionsFor(cwd), input, stdio: 'pipe' });
  } catch (error) {
    throw failure(args, error as NodeJS.ErrnoException, String((error as { stderr?: Buffer }).stderr ?? ''));
  }
}

/** The bytes of an object such as `HEAD:README.md`. */
export function readBlob(cwd: string, name: string): Buffer {
  return gitBytes(cwd, ['cat-file', 'blob', name]);
}

/** The bytes of several objects by their ids, from one process. One that the clone lacks is left out. */
export function readBlobs(cwd: string, ids: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  const batch = ids.length > 0 ? gitBytes(cwd, ['cat-file', '--batch'], `${ids.join('\n')}\n`) : Buffer.alloc(0);
  for (let position = 0; position < batch.length; ) {
    const start = batch.indexOf('\n', position) + 1;
    const [id = '', , size] = batch.toString('latin1', position, start - 1).split(' ');
    if (size !== undefined) blobs.set(id, batch.subarray(start, start + Number(size)));
    position = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}

export function nulSeparated(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

export async function isShallowClone(cwd: string): Promise<boolean> {
  return (await git(cwd, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

/** A ref as the origin calls it: `main` for `origin/main`. */
export const nameAtOrigin = (ref: string): string => ref.replace(/^(refs\/remotes\/)?origin\//, '');
