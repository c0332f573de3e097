import { execa } from 'execa';
import { InvalidInput } from '../model/problem.js';

interface GitOptions {
  input?: string;
  env?: Record<string, string>;
}

async function callGit(cwd: string, args: string[], { input = '', env }: GitOptions = {}) {
  return execa('git', args, {
    cwd,
    input,
    env: { GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...env },
    reject: false,
    maxBuffer: 2 ** 29,
  });
}

/** Git's stdout, or undefined if git says no. */
export async function tryGit(cwd: string, args: string[]): Promise<string | undefined> {
  const result = await callGit(cwd, args);
  return result.failed ? undefined : result.stdout;
}

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const result = await callGit(cwd, args, options);
  if (!result.failed) return result.stdout;
  throw new InvalidInput(
    `\`git ${args.join(' ')}\` failed: ${result.stderr || result.shortMessage}. Repair the repository and try again.`,
  );
}

export function nulSeparated(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
