import { isMap, parseDocument } from 'yaml';
import { causeOf, InvalidInput } from '../../model/problem.js';
import type { ContractLayer } from '../../model/schemas/contract.js';
import { canonicalJson } from '../../model/value.js';
import { contractFiles, mergeContracts } from '../../project/contracts.js';
import type { Project } from '../../project/project.js';
import { readNamedFile, type Tree } from '../../project/tree.js';
import { parseYamlFile } from '../../project/yaml-file.js';
import { expand } from '../../targets/placeholders.js';
import { likelyWords } from './call.js';
import { commandLines, entryText, variantLines } from './contract-text.js';
import { type ContractDraft, type DraftOptions, inferCall, type PreparedCall } from './draft.js';

/** A file of commands or steps, and the command that a name such as `tasks.show` adds to it. */
export interface Host {
  file: string;
  text: string;
  content: ContractLayer;
  command: string;
  /** If the name ends in one of the file's variants. */
  variant?: string;
}

export function hostOf(name: string, tree: Tree): Host | undefined {
  const named = contractFiles(tree)
    .filter((other) => name.startsWith(`${other.name}.`))
    .sort((a, b) => b.name.length - a.name.length)[0];
  if (!named) return undefined;
  const bytes = readNamedFile(tree, named);
  const { content, faultAt } = parseYamlFile('contract', named.file, bytes);
  if (!(content.commands ?? content.steps) || content.protocol) return undefined;
  const rest = name.slice(named.name.length + 1);
  const variant = Object.keys(content.variants || {}).find((each) => rest.endsWith(`.${each}`));
  const command = variant ? rest.slice(0, -variant.length - 1) : rest;
  for (const key of ['commands', 'steps'] as const) {
    const taken = Object.keys(content[key] ?? {}).find((other) => other.toLowerCase() === command.toLowerCase());
    if (taken)
      throw faultAt([key, taken], `${taken} exists already, and init overwrites nothing. Choose another name.`);
  }
  return { file: named.file, text: bytes.toString(), content, command, variant };
}

/** The host's keys, as each of its commands inherits them. */
export function sharedKeys({ content: { commands, steps, variants, ...keys } }: Host): ContractLayer {
  return keys;
}

/** Runs the command in each of the file's variants, and gives the file with an entry for it. */
export async function draftAddition(host: Host, prepared: PreparedCall, options: DraftOptions): Promise<ContractDraft> {
  const { defaults, setting } = prepared;
  const variants = Object.entries(host.content.variants || {}).filter(
    (entry): entry is [string, ContractLayer] => entry[1] !== false,
  );
  const { cli, words } = ownWords(host, prepared);
  const endings = variants.map(([, layer]) => layer.args ?? []).sort((a, b) => b.length - a.length);
  const ending = endings.find((args) => startsWith(words.toReversed(), args.toReversed(), prepared.project)) ?? [];
  const args = words.slice(0, words.length - ending.length);
  const isOwn = ([key, value]: [string, unknown]): boolean =>
    canonicalJson(value) !== canonicalJson(defaults[key as keyof ContractLayer]);
  const keys = { args, ...Object.fromEntries(Object.entries({ ...setting, cli }).filter(isOwn)) };

  const warnings: string[] = [];
  const linesFor = async (layer: ContractLayer, own: object): Promise<string[]> => {
    const inherited = mergeContracts(defaults, layer);
    const all = [...(host.content.args ?? []), ...args, ...(layer.args ?? [])];
    const call = { ...prepared, defaults: inherited, setting: { ...setting, cli } };
    const inferred = await inferCall(call, [all], { ...options, format: layer.format ?? options.format });
    warnings.push(...inferred.warnings);
    return commandLines({ ...own, fixedPath: inferred.fixedPath }, inferred.inference, inherited);
  };
  if (variants.length === 0) return { ...withEntry(host, await linesFor({}, keys)), warnings };

  // One who asks for a command's help has not asked to run it.
  const isAlone = host.variant !== undefined || ending.includes('--help');
  const byVariant = new Map<string, string[] | false>();
  for (const [name, layer] of variants) {
    const isTyped = host.variant ? name === host.variant : canonicalJson(layer.args ?? []) === canonicalJson(ending);
    const leftOut = (error: unknown): false => {
      if (isTyped || !(error instanceof InvalidInput)) throw error;
      warnings.push(`The variant ${name} is left out. ${causeOf(error)}`);
      return false;
    };
    byVariant.set(name, isAlone && !isTyped ? false : await linesFor(layer, {}).catch(leftOut));
  }
  if (![...byVariant.values()].some(Boolean))
    throw new InvalidInput("The command works in none of this file's variants. Give it a file of its own.", {
      file: host.file,
    });
  return { ...withEntry(host, variantLines(keys, byVariant)), warnings: [...new Set(warnings)] };
}

/** Words are the same if they are in a run, however their paths are written. */
function startsWith(words: string[], start: string[], { repo, root }: Project): boolean {
  const plain = (word = ''): string => expand(word, { repo, root }).replace(/(^|=)(\{workload\}|\.)\//, '$1');
  return start.every((word, index) => index < words.length && plain(word) === plain(words[index]));
}

/** What was typed after the file's `cli` and `args`. The `args` may be left out. */
function ownWords({ file, content }: Host, { defaults, setting, typed, places, project }: PreparedCall) {
  const words = [...setting.cli, ...likelyWords(typed.args, places)];
  const { cli = [], args = [] } = { ...defaults, args: content.args };
  const isSameProgram = cli.length > 0 && startsWith(words, cli, project);
  if (!isSameProgram && args.length > 0)
    throw new InvalidInput(`The commands here start with \`${cli.join(' ')}\`. Start so, or choose another file.`, {
      file,
    });
  const rest = words.slice((isSameProgram ? cli : setting.cli).length);
  return {
    cli: isSameProgram ? cli : setting.cli,
    words: rest.slice(startsWith(rest, args, project) ? args.length : 0),
  };
}

/** Every other byte of the file stays. */
function withEntry({ text, command }: Host, lines: string[]): Pick<ContractDraft, 'text' | 'added'> {
  const added = entryText(command, lines);
  const commands = parseDocument(text).get('commands', true);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const splice = (at: number, inserted: string) => ({
    text: text.slice(0, at) + inserted.replaceAll('\n', lineEnd) + text.slice(at),
    added,
  });
  const asLines = (at: number, block: string) => splice(at, (text[at - 1] === '\n' ? '' : '\n') + block);
  const indented = (by: number): string => added.replace(/^(?=.)/gm, ' '.repeat(by));
  if (!isMap(commands) || !commands.range) return asLines(text.length, `commands:\n${indented(2)}`);
  const [start, end] = commands.range;
  if (commands.flow) return splice(start + 1, ` ${JSON.stringify(parseDocument(added).toJS()).slice(1, -1)},`);
  const column = start - text.lastIndexOf('\n', start) - 1;
  const lastLineEnd = text.indexOf('\n', end - 1);
  return asLines(lastLineEnd < 0 ? text.length : lastLineEnd + 1, indented(column));
}
