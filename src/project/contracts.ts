import { posix } from 'node:path';
import { formatByExtension } from '../formats/detect.js';
import { FORMAT_NAMES, isStructured, MCP_RESULT, PLAIN_TEXT } from '../formats/document.js';
import { type Contract, DEFAULT_WORKLOAD, PROMISE_KEYS, promiseId, withDefaults } from '../model/contract.js';
import { distinctBy } from '../model/group.js';
import { outputPromise, STDERR } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import type { ContractLayer, WrittenContract } from '../model/schemas/contract.js';
import type { Problem } from '../model/schemas/report.js';
import { canonicalJson, isObject } from '../model/value.js';
import { listed } from '../model/wording.js';
import { checkContractFile, type LayerScope } from './check-contract.js';
import { checkProtocol } from './check-protocol.js';
import { type ContractFile, checkPlaces, layerAt, oldNameOf, type Stack, stacksOf } from './contract-layers.js';
import { type NamedFile, parseJsonFile, readNamedFile, type Tree, yamlFilesIn } from './tree.js';
import { parseYamlFile } from './yaml-file.js';

export interface LoadedContract {
  name: string;
  /** The shorter names that select it too: its file's, and its command's. */
  groups: string[];
  file: string;
  /** Merged with `_defaults.yaml` and with its schema inlined, as a lock stores it. */
  written: WrittenContract;
  contract: Contract;
  /** Where each promise and each key is written. */
  lines: Map<string, { file: string; line: number }>;
  /** About the way in which its files are written. */
  warnings: Problem[];
  /** For a step: all the steps of its session, in order. */
  session?: LoadedContract[];
  /** A step with a `cli` of its own, which `--cli` does not replace. */
  isOtherProgram?: boolean;
}

/** A file's contracts, or why it cannot be read. */
export interface LoadedFile extends NamedFile {
  contracts: LoadedContract[];
  error?: unknown;
}

const ADDITIVE_LISTS = [...PROMISE_KEYS, 'volatile', 'redact'] as const;
const DEFAULTS = '_defaults';

/** Whether a key was written for other contracts too, in whose outputs it may have its use. */
export function isShared({ file, groups, lines }: LoadedContract, key: string): boolean {
  return groups.length > 0 || (lines.get(key)?.file ?? file) !== file;
}

export function contractFiles(tree: Tree): NamedFile[] {
  return yamlFilesIn(tree, 'contracts').filter(({ name }) => name !== DEFAULTS);
}

export function readDefaults(tree: Tree, folder = 'contracts'): ContractFile | undefined {
  const named = yamlFilesIn(tree, folder).findLast(({ name }) => name === DEFAULTS);
  const file = named && parseYamlFile('contract', posix.normalize(named.file), readNamedFile(tree, named));
  return file && checkPlaces(file, 'defaults');
}

/** Reads every contract file. No two contracts may have one name, since that names their golden folder. */
export async function loadContractFiles(tree: Tree, defaults: () => ContractFile | undefined): Promise<LoadedFile[]> {
  const taken = new Map<string, LoadedContract>();
  const files: LoadedFile[] = [];
  for (const named of contractFiles(tree)) {
    try {
      const own = parseYamlFile('contract', named.file, readNamedFile(tree, named));
      const contracts = await resolveContracts(tree, named.name, own, defaults());
      for (const loaded of contracts) {
        const twin = taken.get(loaded.name.toLowerCase());
        const message = `The name ${loaded.name} is taken by ${twin?.name} in ${twin?.file}. Rename one.`;
        if (twin) throw new InvalidInput(message, loaded.lines.get(''));
        taken.set(loaded.name.toLowerCase(), loaded);
      }
      files.push({ ...named, contracts });
    } catch (error) {
      files.push({ ...named, contracts: [], error });
    }
  }
  return files;
}

/** The contracts that a file stands for. `fallback` supplies the mandatory keys to a caller that can do without them. */
export async function resolveContracts(
  tree: Tree,
  name: string,
  own: ContractFile,
  defaults: ContractFile | undefined,
  fallback: Partial<WrittenContract> = {},
): Promise<LoadedContract[]> {
  const stacks = stacksOf(name, own);
  const workloadsOf = ({ layers }: Stack): string[] =>
    [defaults, ...layers].findLast((layer) => layer?.content.workloads)?.content.workloads ?? [DEFAULT_WORKLOAD];
  const scopeOf = (layer: ContractFile): LayerScope => {
    const users = stacks.filter(({ layers }) => layers.some(({ content }) => content === layer.content));
    return users.length === 0
      ? { isShared: true }
      : { isShared: users.length > 1, workloads: users.flatMap(workloadsOf) };
  };
  const warnings = [...(defaults?.warnings ?? []), ...(own.warnings ?? [])];
  const session: LoadedContract[] = [];
  const contracts: LoadedContract[] = [];
  for (const stack of stacks) {
    const { path, layers, isStep } = stack;
    const all = [...(defaults ? [defaults] : []), ...layers].map((file) => ({ file, scope: scopeOf(file) }));
    const files = all.map(({ file }) => file);
    const implied = files.some(({ content }) => content.protocol) ? MCP_RESULT : {};
    const { written, lines } = await resolveLayers(tree, all, { ...fallback, ...implied });
    checkProtocol(written, files, isStep ? layers.slice(1) : []);
    const args = layers.flatMap(({ content }) => (content.args ? [content.args] : []));
    if (args.length > 1) written.args = args.flat();
    if (written.renamedFrom) written.renamedFrom = oldNameOf(stack) ?? written.renamedFrom;
    if (isStep && session.length > 0) written.after = session.map((step) => step.name.slice(name.length + 1));
    const groups = path.slice(1).map((_, index) => path.slice(0, index + 1).join('.'));
    const loaded = {
      name: path.join('.'),
      groups,
      file: own.file,
      written,
      contract: withDefaults(written),
      lines,
      warnings,
    };
    const usual = own.content.cli ?? defaults?.content.cli ?? written.cli;
    const isOtherProgram = canonicalJson(usual) !== canonicalJson(written.cli);
    if (isStep) session.push({ ...loaded, session, isOtherProgram });
    else contracts.push(loaded);
  }
  return [...contracts, ...session];
}

/** One of a file's contracts. `wanted` is its name, with or without the file's; a file of one needs none. */
export async function resolveContract(
  ...[tree, name, own, defaults, fallback, wanted]: [...Parameters<typeof resolveContracts>, wanted?: string]
): Promise<LoadedContract> {
  const all = await resolveContracts(tree, name, own, defaults, fallback);
  const found = all.find((loaded) =>
    wanted === undefined ? all.length === 1 : [wanted, `${name}.${wanted}`].includes(loaded.name),
  );
  if (found) return found;
  const names = all.map((loaded) => loaded.name);
  throw new InvalidInput(
    `Name one of this file's contracts, as in ${own.file}#${names[0]}. It holds ${listed(names, 40)}.`,
    { file: own.file },
  );
}

type ScopedLayer = { file: ContractFile; scope: LayerScope };

/** Merges and checks the layers of one contract, or of one of its outputs. */
async function resolveLayers(
  tree: Tree,
  layers: ScopedLayer[],
  fallback: Partial<WrittenContract>,
): Promise<Pick<LoadedContract, 'written' | 'lines'>> {
  const files = layers.map(({ file }) => file);
  const own = files.at(-1) as ContractFile;
  const contents = files.map(({ content: { commands, variants, steps, stderr, files: _, ...keys } }) => keys);
  const merged = { ...fallback, ...contents.reduce(mergeContracts, {}) };
  if (!merged.cli)
    throw own.faultAt(
      [],
      'The contract lacks `cli`. Say how to start the program, as in cli: [node, "{repo}/cli.js"].',
    );
  if (!merged.format)
    throw own.faultAt([], `The contract lacks \`format\`. Add \`format:\` with one of ${FORMAT_NAMES.join(', ')}.`);
  const written = merged as WrittenContract;
  if (!isStructured(written) && written.volatile) {
    // Shared masks for JSON mean nothing in a text, and leaving a mask out hides nothing.
    const ownMasks = layers.flatMap(({ file, scope }) => (scope.isShared ? [] : (file.content.volatile ?? [])));
    written.volatile = written.volatile.filter(
      (mask) => typeof mask !== 'string' || ownMasks.includes(mask) || mask === '$',
    );
  }
  for (const { file, scope } of layers) checkContractFile(file, withDefaults(written), scope);
  const schemaFile = files.findLast(({ content }) => content.schema !== undefined);
  if (schemaFile) written.schema = await inlineSchema(tree, schemaFile);

  const lines = new Map(files.flatMap(linesIn));
  for (const [key, ofOutput] of outputLayers(layers)) {
    const format = formatByExtension(key)?.name ?? PLAIN_TEXT.format;
    const output = await resolveLayers(tree, ofOutput, { cli: written.cli, workloads: written.workloads, format });
    const { cli, workloads, ...keys } = output.written;
    if (key === STDERR) written.stderr = keys;
    else written.files = { ...written.files, [key]: keys };
    for (const [promise, line] of output.lines) lines.set(outputPromise(key, promise), line);
  }
  return { written, lines };
}

/** What the layers say of stderr and of each file, by the output's key. */
function outputLayers(layers: ScopedLayer[]): Map<string, ScopedLayer[]> {
  const found = new Map<string, ScopedLayer[]>();
  for (const { file, scope } of layers) {
    const add = (key: string, at: string[]) =>
      found.set(key, [...(found.get(key) ?? []), { file: layerAt(file, at), scope }]);
    if (file.content.stderr) add(STDERR, [STDERR]);
    for (const path of Object.keys(file.content.files ?? {})) add(checkedFileKey(file, path), ['files', path]);
  }
  return found;
}

/** One spelling for a path under `files`. */
export function fileKeyOf(path: string): string {
  const [, home = '', below = ''] = /^(?:(\{home\}\/)|\{workload\}\/)?(.*)$/s.exec(path) ?? [];
  const normal = posix.normalize(below);
  return (home || (normal === STDERR ? './' : '')) + normal;
}

function checkedFileKey(file: ContractFile, path: string): string {
  const key = fileKeyOf(path);
  if (
    /^(\/|~\/|\.\.?(\/|$)|\{(repo|root|tmp|home|workload)\})/.test(key.replace(/^(\{home\}\/|\.\/(?=stderr$))/, ''))
  ) {
    const message = `${path} is not a file in the workload copy or under {home}. Write a path such as AGENTS.md or "{home}/.config/tool.json".`;
    throw file.faultAt(['files', path], message);
  }
  if (key.endsWith('/')) throw file.faultAt(['files', path], `${path} is a folder. Name its files, as in "${path}**".`);
  return key;
}

export function mergeContracts<Layer extends ContractLayer>(defaults: ContractLayer, own: Layer): Layer {
  const merged = mergeMaps(defaults, own) as Record<string, unknown>;
  for (const key of ADDITIVE_LISTS) {
    const entries = [...(defaults[key] ?? []), ...(own[key] ?? [])];
    if (entries.length > 0) merged[key] = distinctBy(entries, canonicalJson);
  }
  return merged as Layer;
}

function mergeMaps(under: unknown, over: unknown): unknown {
  if (!isObject(under) || !isObject(over)) return over ?? under;
  return Object.fromEntries(Object.keys({ ...under, ...over }).map((key) => [key, mergeMaps(under[key], over[key])]));
}

async function inlineSchema(tree: Tree, source: ContractFile): Promise<Record<string, unknown>> {
  let { schema } = source.content;
  let place = { file: source.file, line: source.lineOf(['schema']) as number | undefined };
  if (typeof schema === 'string') {
    const file = posix.isAbsolute(schema) ? schema : posix.join(posix.dirname(source.file), schema);
    const bytes = tree.read(file);
    if (!bytes) throw source.faultAt(['schema'], `There is no schema file ${file}. The path is relative to this file.`);
    schema = parseJsonFile(bytes, file, 'Correct it.') as Record<string, unknown>;
    place = { file, line: undefined };
  }
  if (!isObject(schema)) throw new InvalidInput('A schema must be a JSON object. Correct it.', place);
  const { compileSchema } = await import('../compare/schema.js');
  try {
    compileSchema(schema);
  } catch (error) {
    throw error instanceof InvalidInput ? new InvalidInput(error.message, place) : error;
  }
  return schema;
}

function linesIn({ file, content, lineOf }: ContractFile): [string, { file: string; line: number }][] {
  const places: [string, (string | number)[]][] = [
    ['', []],
    ...Object.keys(content).map((key): [string, string[]] => [key, [key]]),
    ...Object.keys(content.budget ?? {}).map((key): [string, string[]] => [`budget.${key}`, ['budget', key]]),
    ...Object.keys(content.identity ?? {}).map((path): [string, string[]] => [
      promiseId('identity', path),
      ['identity', path],
    ]),
    ...ADDITIVE_LISTS.flatMap((key) =>
      (content[key] ?? []).map((entry, index): [string, [string, number]] => [promiseId(key, entry), [key, index]]),
    ),
  ];
  return places.map(([name, at]) => [name, { file, line: lineOf(at) }]);
}
