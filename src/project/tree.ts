import { type Dirent, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InvalidInput } from '../model/problem.js';

/** A project's files: those on the disk, or those of a git revision. Paths are relative to the project root. */
export interface Tree {
  /** The folder that holds contracts/, workloads/ and golden/. */
  root: string;
  read(path: string): Buffer | undefined;
  /** Empty if there is no such folder. */
  list(folder: string): Dirent[];
}

/** Enough of a tree to read the files whose names are known. */
export type FileSource = Pick<Tree, 'read'>;

/** What a project keeps under its root. */
export const PROJECT_FOLDERS = ['contracts', 'workloads', 'golden'];

/** `path` relative to `folder`, if it is at or below it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const below = relative(folder, path);
  return /^\.\.(\/|$)/.test(below) ? undefined : below || '.';
}

export function unlessAbsent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export function diskTree(root: string): Tree {
  return {
    root,
    read: (path) => unlessAbsent(() => readFileSync(resolve(root, path))),
    list: (folder) =>
      (unlessAbsent(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []).sort((a, b) =>
        a.name < b.name ? -1 : 1,
      ),
  };
}

/** The new text of each file, or null for one that goes. */
export type FileChanges = Map<string, string | null>;

/** The tree as it would be after `changes`. */
export function withChanges(tree: Tree, changes: FileChanges): Tree {
  const read: Tree['read'] = (path) => {
    const text = changes.get(path);
    return text === undefined ? tree.read(path) : text === null ? undefined : Buffer.from(text);
  };
  const list: Tree['list'] = (folder) => {
    const own = [...changes].filter(([path]) => dirname(path) === folder);
    const kept = tree.list(folder).filter(({ name }) => !changes.has(`${folder}/${name}`));
    const written = own.flatMap(([path, text]) =>
      text === null ? [] : ({ name: basename(path), isDirectory: () => false } as Dirent),
    );
    return [...kept, ...written].sort((a, b) => (a.name < b.name ? -1 : 1));
  };
  return { root: tree.root, read, list };
}

/** A file that people edit, without its byte order mark. */
export function textOf(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InvalidInput('The file is not UTF-8. Save it as UTF-8.', { file });
  }
}

export function parseJsonFile(bytes: Uint8Array, file: string, advice: string): unknown {
  const text = textOf(bytes, file);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = /^<{7}/m.test(text) ? 'it holds merge conflict markers' : (error as Error).message;
    throw new InvalidInput(`The file is not valid JSON: ${cause}. ${advice}`, { file });
  }
}

const NAME = /^[A-Za-z0-9][\w.-]*$/;

export function checkName(name: string, file?: string): void {
  if (NAME.test(name)) return;
  const message = `"${name}" is not a valid name. Use letters, digits, \`_\`, \`.\` and \`-\`, and start with a letter or digit.`;
  throw new InvalidInput(message, { file });
}

export interface NamedFile {
  name: string;
  file: string;
  /** An earlier file whose name differs at most in case. */
  clashesWith?: string;
}

/** The YAML files of a folder, by name. Hidden files belong to editors and file managers. */
export function yamlFilesIn(tree: Tree, folder: string): NamedFile[] {
  const seen = new Map<string, string>();
  return tree.list(folder).flatMap((entry) => {
    const name = /^([^.].*)\.ya?ml$/i.exec(entry.name)?.[1];
    if (name === undefined || entry.isDirectory()) return [];
    const file = `${folder}/${entry.name}`;
    const clashesWith = seen.get(name.toLowerCase());
    seen.set(name.toLowerCase(), file);
    return { name, file, clashesWith };
  });
}

/** The bytes of a file whose name is valid and its own. */
export function readNamedFile(tree: FileSource, { name, file, clashesWith }: NamedFile): Buffer {
  if (name !== '_defaults') checkName(name, file);
  if (clashesWith)
    throw new InvalidInput(`Its name is the same as that of ${clashesWith}, ignoring case. Rename or remove one.`, {
      file,
    });
  const bytes = tree.read(file);
  if (!bytes) throw new InvalidInput('It is a link that leads to no file. Repair or remove it.', { file });
  return bytes;
}
