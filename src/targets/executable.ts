import { createHash } from 'node:crypto';
import { accessSync, closeSync, constants, existsSync, openSync, read, statSync } from 'node:fs';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { promisify } from 'node:util';
import parseWords from 'string-argv';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';

export class ProgramNotFound extends InvalidInput {}

function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findExecutable(program: string, cwd: string, searchPath: string): string {
  const isPath = program.includes('/');
  const places = isPath
    ? [resolve(cwd, program)]
    : searchPath.split(delimiter).map((folder) => resolve(cwd, folder, program));
  const found = places.find(isExecutable);
  if (found) return found;
  if (isPath && existsSync(resolve(cwd, program))) {
    throw new ProgramNotFound(
      `${program} is not an executable file. Run \`chmod +x\` on it, or put its interpreter first.`,
    );
  }
  let advice = isPath ? 'Build it first, or correct the path.' : 'Install it, or give its path.';
  if (/\s/.test(program) && !isAbsolute(program))
    advice = 'No shell splits it into words: write each word as an entry of the list.';
  else if (isPath && !isAbsolute(program))
    advice = 'It starts in a copy of the workload: write "{repo}/..." for a path in the repository.';
  throw new ProgramNotFound(`The program ${program} was not found${isPath ? '' : ' on PATH'}. ${advice}`);
}

/** An interpreter is some 100 MB, so a process hashes each file once, and again only if it has changed. */
export async function digestOfFile(path: string): Promise<string> {
  try {
    const { ctimeMs, size } = statSync(path);
    return await memoize(digestOfFile, `${ctimeMs} ${size} ${path}`, () => hashFile(path));
  } catch {
    return 'unreadable';
  }
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  // Opened at once, since a file in a workload's copy is soon removed.
  const descriptor = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(1 << 20);
  const next = async (): Promise<number> => (await promisify(read)(descriptor, { buffer })).bytesRead;
  try {
    for (let length = await next(); length > 0; length = await next()) hash.update(buffer.subarray(0, length));
  } finally {
    closeSync(descriptor);
  }
  return `sha256:${hash.digest('hex')}`;
}

/** Splits a command line at spaces outside quotes. Nothing else of a shell applies. */
export function splitWords(line: string): string[] {
  return parseWords(line);
}

/** The words of `--cli`. The target starts elsewhere, so a path from the user's folder is made absolute. */
export function commandFromFlag(flag: string, line: string, cwd: string): string[] {
  const words = splitWords(line);
  if (words.length === 0)
    throw new InvalidInput(`${flag} is empty. Give the program's words, as in ${flag} "node old/cli.js".`);
  const isLocalPath = (word: string): boolean => /\/|\w\.\w+$/.test(word) && existsSync(resolve(cwd, word));
  return words.map((word) => (isLocalPath(word) ? resolve(cwd, word) : word));
}
