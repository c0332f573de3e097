import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { delimiter, isAbsolute, resolve } from 'node:path';
import parseWords from 'string-argv';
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

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  const file = await open(path);
  // An interpreter is some 100 MB, and a stream would allocate all of that anew.
  const buffer = Buffer.allocUnsafe(1 << 20);
  try {
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer))
      hash.update(buffer.subarray(0, read.bytesRead));
  } finally {
    await file.close();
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
