import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, resolve } from 'node:path';
import { pathWithin } from '../../project/tree.js';

/** Where the command was typed, and where it will run. */
export interface Places {
  cwd: string;
  repo: string;
  fixtures: { source: string; folder: string }[];
}

/** These start the program that a later word names. */
const LAUNCHER =
  /^(node|nodejs|deno|bun|bunx|npx|tsx|ts-node|python[\d.]*|uvx?|ruby|perl|php|lua|java|go|(ba|z|da)?sh)$/;
const GENERIC_NAME = /^(cli|index|main|__main__|run|bin|dist|src|build|lib)$/;
const MOST_NAME_WORDS = 2;

export function asName(text: string): string {
  return text.replace(/[^\w.-]+/g, '-').replace(/^[^A-Za-z0-9]+|-+$/g, '') || 'main';
}

/** Unlike `statSync`, bears with any word: one too long for a path, or one that leads through a file. */
const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** Splits a command into how the program starts, which `--cli` replaces, and what it is asked. */
export function splitCommand(words: readonly string[], cwd: string): { cli: string[]; args: string[] } {
  let last = 0;
  if (LAUNCHER.test(basename(words[0] ?? ''))) {
    const isProgram = (word: string, index: number): boolean => {
      const flag = words[index - 1] ?? '';
      if (index === 0 || word.startsWith('-') || /^(-r|--require|--import|--loader|-W|-X|-cp)$/.test(flag))
        return false;
      return !/^(run|exec|python[\d.]*)$/.test(word) || isFile(resolve(cwd, word));
    };
    last = Math.max(0, words.findIndex(isProgram));
  }
  return { cli: words.slice(0, last + 1), args: words.slice(last + 1) };
}

/** The program's name with its subcommands, as in `tasks-list`. */
export function nameFor({ cli, args }: { cli: string[]; args: string[] }, cwd: string): string {
  const program = cli.findLast((word) => /^[\w./@-]+$/.test(word) || isFile(resolve(cwd, word))) ?? '';
  const firstOther = args.findIndex((word) => !/^[a-z][a-z-]*$/.test(word));
  const subcommands = args.slice(0, firstOther < 0 ? undefined : firstOther).slice(0, MOST_NAME_WORDS);
  let path = resolve(cwd, program.startsWith('-') ? (cli[0] ?? '') : program);
  if (GENERIC_NAME.test(parse(path).name) && subcommands.length > 0) return subcommands.join('-');
  while (GENERIC_NAME.test(parse(path).name) && dirname(path) !== cwd) path = dirname(path);
  return asName([parse(path).name, ...subcommands].join('-'));
}

/** A word such as `test` or `docs` may be a subcommand as well as the folder of that name. */
export function isBareFolder(word: string, { cwd, fixtures }: Places): boolean {
  const isInFixture = fixtures.some(({ folder }) => existsSync(join(folder, word)));
  return /^[\w-]+$/.test(word) && !isInFixture && existsSync(join(cwd, word)) && !isFile(join(cwd, word));
}

/** A word as it must be written for a run in a fresh folder. The program is never taken from a fixture's copy. */
export function portableWord(word: string, { cwd, repo, fixtures }: Places): string {
  const [, flag = '', value = ''] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
  const isInCopy = (path: string): boolean => fixtures.some(({ folder }) => existsSync(join(folder, path)));
  if (value === '' || (!isAbsolute(value) && pathWithin(cwd, resolve(cwd, value)) && isInCopy(value))) return word;
  const typed = resolve(cwd, value);
  if (!existsSync(typed)) return word;
  // The last step stays as typed: a link such as node_modules/.bin/tool outlives what it leads to.
  const path = join(realpathSync(dirname(typed)), basename(typed));
  const slash = value.endsWith('/') ? '/' : '';
  const inFixture = fixtures.map(({ source }) => pathWithin(source, path)).find((below) => below && isInCopy(below));
  if (inFixture) return flag + inFixture + slash;
  // A linked package lies elsewhere, but is reached through the repository on every machine.
  const inRepo = pathWithin(repo, path) ?? pathWithin(repo, typed);
  if (inRepo) return flag + join('{repo}', inRepo) + slash;
  return isAbsolute(value) ? word : flag + typed + slash;
}

/** A bare word is taken for a subcommand, even if a folder has its name. */
export function likelyWords(words: readonly string[], places: Places): string[] {
  return words.map((word) => (isBareFolder(word, places) ? word : portableWord(word, places)));
}

export function portableCli([program = '', ...rest]: string[], { cwd, repo }: Places): string[] {
  const places = { cwd, repo, fixtures: [] };
  const portable = (word: string): string => (isBareFolder(word, places) ? word : portableWord(word, places));
  // A program without a slash is looked up on PATH, even if a file here has its name.
  return [program.includes('/') ? portable(program) : program, ...rest.map(portable)];
}
