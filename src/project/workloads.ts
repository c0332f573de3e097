import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { isAbsolute, join, posix, relative } from 'node:path';
import picomatch from 'picomatch/posix.js';
import { digestOf } from '../compare/digest.js';
import { memoize } from '../model/memo.js';
import { InvalidInput, unlessInvalid } from '../model/problem.js';
import type { WorkloadSettings } from '../model/schemas/workload.js';
import { canonicalJson } from '../model/value.js';
import { type NamedFile, readNamedFile, type Tree, unlessAbsent, yamlFilesIn } from './tree.js';
import { suggest } from './validate.js';
import type { ListedFile, WorkloadListing } from './workload-files.js';
import { parseYamlFile } from './yaml-file.js';

export type WorkloadFile =
  | { path: string; kind: 'folder' }
  | { path: string; kind: 'link'; target: string }
  | { path: string; kind: 'file'; data: Buffer; isExecutable: boolean; isTemplate: boolean };

export interface Workload {
  name: string;
  settings: WorkloadSettings;
  files: WorkloadFile[];
  digest: string;
}

export const BUILT_IN_PLACEHOLDERS = ['repo', 'root', 'workload', 'home', 'tmp'];

export function emptyWorkload(name: string): Workload {
  return { name, settings: {}, files: [], digest: digestOfWorkload({}, []) };
}

interface WorkloadIndex {
  folders: string[];
  settings: NamedFile[];
}

function indexOf(tree: Tree): WorkloadIndex {
  return memoize(tree, 'workloads', () => ({
    folders: tree
      .list('workloads')
      .filter((entry) => !entry.isFile())
      .map(({ name }) => name),
    settings: yamlFilesIn(tree, 'workloads'),
  }));
}

export function hasWorkload(tree: Tree, name: string): boolean {
  const { folders, settings } = indexOf(tree);
  return folders.includes(name) || settings.some((named) => named.name === name);
}

/** What cannot be read is reported by the cases that use the workload. */
export function formerNameOf(tree: Tree, name: string): string | undefined {
  const named = indexOf(tree).settings.findLast((file) => file.name === name);
  return (
    named && unlessInvalid(() => parseYamlFile('workload', named.file, readNamedFile(tree, named)))?.content.renamedFrom
  );
}

export function missingWorkload(tree: Tree, name: string): string {
  const { folders, settings } = indexOf(tree);
  return `There is no workloads/${name}/ or workloads/${name}.yaml. ${suggest(name, [...folders, ...settings.map((named) => named.name)]) || 'Create one.'}`;
}

/** `descendants` are the workloads that extend this one, on the way here. */
export function readWorkload(tree: Tree, listing: WorkloadListing, name: string, descendants: string[] = []): Workload {
  const index = indexOf(tree);
  const folder = `workloads/${name}`;
  const twin = index.folders.find((other) => other !== name && other.toLowerCase() === name.toLowerCase());
  if (twin)
    throw new InvalidInput(`Its name is the same as that of workloads/${twin}, ignoring case. Rename one.`, {
      file: folder,
    });
  if (unlessAbsent(() => lstatSync(join(tree.root, folder)))?.isSymbolicLink()) {
    throw new InvalidInput('A workload must be a folder, not a link to one. Copy the files here.', { file: folder });
  }
  const named = index.settings.findLast((file) => file.name === name);
  const source = named && parseYamlFile('workload', named.file, readNamedFile(tree, named));
  const { extends: parent, ...written } = source?.content ?? {};
  let own = { settings: written, files: listing.filesOf(name).flatMap((each) => readEntry(tree, folder, each) ?? []) };
  if (source && parent !== undefined) {
    const chain = [...descendants, name];
    if (chain.includes(parent))
      throw source.faultAt(['extends'], `\`extends\` leads in a circle: ${[...chain, parent].join(', ')}. Remove one.`);
    if (!hasWorkload(tree, parent)) throw source.faultAt(['extends'], missingWorkload(tree, parent));
    own = extended(readWorkload(tree, listing, parent, chain), own);
  }
  const { settings, files } = own;

  for (const reserved of BUILT_IN_PLACEHOLDERS) {
    if (source && settings.vars?.[reserved] !== undefined)
      throw source.faultAt(['vars', reserved], `{${reserved}} is built in. Give the variable another name.`);
  }
  for (const template of settings.templates ?? []) {
    const isMatch = picomatch(posix.normalize(template), { dot: true });
    const matched = files.filter((file) => file.kind === 'file').filter(({ path }) => isMatch(path));
    if (source && matched.length === 0 && written.templates?.includes(template))
      throw source.faultAt(
        ['templates', written.templates.indexOf(template)],
        `No file in ${folder}/ matches the template ${template}. Correct or remove it.`,
      );
    for (const file of matched) file.isTemplate = isUtf8(file.data);
  }
  return { name, settings, files, digest: digestOfWorkload(settings, files) };
}

type WorkloadContent = Pick<Workload, 'settings' | 'files'>;

/** Maps merge and lists follow each other. A file replaces whatever the parent has at its path, or in its way. */
function extended(parent: WorkloadContent, own: WorkloadContent): WorkloadContent {
  const [under, over] = [parent.settings, own.settings];
  const settings = { ...under, ...over };
  for (const key of ['vars', 'env'] as const) if (settings[key]) settings[key] = { ...under[key], ...over[key] };
  if (typeof under.units === 'object' && typeof over.units === 'object')
    settings.units = { ...under.units, ...over.units };
  if (under.setup && over.setup) settings.setup = [...under.setup, ...over.setup];
  if (under.templates && over.templates) settings.templates = [...new Set([...under.templates, ...over.templates])];

  const foldersAbove = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const leaves = new Set(own.files.flatMap(({ kind, path }) => (kind === 'folder' ? [] : path)));
  const taken = new Set(own.files.flatMap(({ path }) => [path, ...foldersAbove(path)]));
  const kept = parent.files.filter(({ path }) => !taken.has(path) && !foldersAbove(path).some((up) => leaves.has(up)));
  return { settings, files: [...kept, ...own.files] };
}

function readEntry(tree: Tree, folder: string, { path, isFolder, isConverted }: ListedFile): WorkloadFile | undefined {
  const file = `${folder}/${path}`;
  const source = join(tree.root, file);
  const stats = unlessAbsent(() => lstatSync(source));
  if (!stats) return undefined;
  if (stats.isSymbolicLink()) {
    const target = readlinkSync(source);
    const leaves = (destination: string): boolean => /^\.\.(\/|$)/.test(destination);
    const resolved = unlessAbsent(() => relative(realpathSync(join(tree.root, folder)), realpathSync.native(source)));
    if (isAbsolute(target) || leaves(posix.join(posix.dirname(path), target)) || leaves(resolved ?? '')) {
      throw new InvalidInput(
        `This link leaves its workload (it leads to ${target}). Put the file itself in the workload.`,
        { file },
      );
    }
    return { path, kind: 'link', target };
  }
  if (stats.isDirectory()) {
    if (isFolder) return { path, kind: 'folder' };
    throw new InvalidInput(
      'Git does not track the files of a nested repository. Make the repository in `setup` instead.',
      { file },
    );
  }
  if (!stats.isFile())
    throw new InvalidInput('A workload holds only files, folders and links. Remove it, or make it in `setup`.', {
      file,
    });
  const data = readFileSync(source);
  return {
    path,
    kind: 'file',
    data: isConverted ? withLf(data) : data,
    isExecutable: (stats.mode & 0o100) !== 0,
    isTemplate: false,
  };
}

function withLf(data: Buffer): Buffer {
  return data.includes('\r\n') && !data.includes(0)
    ? Buffer.from(data.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
    : data;
}

/** Line ends, modes and empty folders are left out: they differ between clones of one commit. */
function digestOfWorkload(
  { version: _, renamedFrom: __, ...settings }: WorkloadSettings,
  files: WorkloadFile[],
): string {
  const entries = files.flatMap((file) => {
    if (file.kind === 'folder') return [];
    return `${file.path}\0${file.kind === 'link' ? `link ${file.target}` : digestOf(withLf(file.data))}`;
  });
  return digestOf([canonicalJson(settings), ...entries.sort()].join('\0'));
}
