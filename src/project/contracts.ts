import { posix } from 'node:path';
import { FORMAT_NAMES, isStructured } from '../formats/document.js';
import { type Contract, promiseId, SELECTOR_KEYS, withDefaults } from '../model/contract.js';
import { InvalidInput } from '../model/problem.js';
import type { WrittenContract } from '../model/schemas/contract.js';
import { canonicalJson, isObject } from '../model/value.js';
import { checkContractFile } from './check-contract.js';
import { type NamedFile, parseJsonFile, readNamedFile, type Tree, yamlFilesIn } from './tree.js';
import { parseYamlFile, type YamlFile } from './yaml-file.js';

export type ContractFile = YamlFile<Partial<WrittenContract>>;

export interface LoadedContract {
  name: string;
  file: string;
  /** Merged with `_defaults.yaml` and with its schema inlined, as a lock stores it. */
  written: WrittenContract;
  contract: Contract;
  /** Where each promise and each key is written. */
  lines: Map<string, { file: string; line: number }>;
}

const ADDITIVE_LISTS = ['require', ...SELECTOR_KEYS, 'obligations', 'projections', 'volatile', 'redact'] as const;
const DEFAULTS = '_defaults';

export function contractFiles(tree: Tree): NamedFile[] {
  return yamlFilesIn(tree, 'contracts').filter(({ name }) => name !== DEFAULTS);
}

export function readDefaults(tree: Tree, folder = 'contracts'): ContractFile | undefined {
  const named = yamlFilesIn(tree, folder).findLast(({ name }) => name === DEFAULTS);
  return named && parseYamlFile('contract', posix.normalize(named.file), readNamedFile(tree, named));
}

export async function loadContract(
  tree: Tree,
  named: NamedFile,
  defaults: ContractFile | undefined,
): Promise<LoadedContract> {
  const own = parseYamlFile('contract', named.file, readNamedFile(tree, named));
  return resolveContract(tree, named.name, own, defaults);
}

/** `fallback` supplies the mandatory keys to a caller that can do without them. */
export async function resolveContract(
  tree: Tree,
  name: string,
  own: ContractFile,
  defaults: ContractFile | undefined,
  fallback: Partial<WrittenContract> = {},
): Promise<LoadedContract> {
  const files = defaults ? [defaults, own] : [own];
  const merged = { ...fallback, ...mergeContracts(defaults?.content ?? {}, own.content) };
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
    written.volatile = written.volatile.filter(
      (mask) => typeof mask !== 'string' || own.content.volatile?.includes(mask) || mask === '$',
    );
  }
  for (const file of files) checkContractFile(file, withDefaults(written), file === defaults);

  const schemaFile = files.findLast(({ content }) => content.schema !== undefined);
  if (schemaFile) written.schema = await inlineSchema(tree, schemaFile);
  return { name, file: own.file, written, contract: withDefaults(written), lines: new Map(files.flatMap(linesIn)) };
}

export function mergeContracts(
  defaults: Partial<WrittenContract>,
  own: Partial<WrittenContract>,
): Partial<WrittenContract> {
  const merged = mergeMaps(defaults, own) as Record<string, unknown>;
  for (const key of ADDITIVE_LISTS) {
    const entries = [...(defaults[key] ?? []), ...(own[key] ?? [])];
    if (entries.length > 0) merged[key] = [...new Map(entries.map((entry) => [canonicalJson(entry), entry])).values()];
  }
  return merged;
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
    ...ADDITIVE_LISTS.flatMap((key) =>
      (content[key] ?? []).map((entry, index): [string, [string, number]] => [promiseId(key, entry), [key, index]]),
    ),
  ];
  return places.map(([name, at]) => [name, { file, line: lineOf(at) }]);
}
