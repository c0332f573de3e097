import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, relative, resolve } from 'node:path';
import { captureOf } from '../compare/capture.js';
import { decode } from '../compare/decode.js';
import { evidentFormat, formatByExtension } from '../formats/detect.js';
import { FORMAT_NAMES, formatOf, PLAIN_TEXT } from '../formats/document.js';
import type { CaseInput } from '../judge/judge.js';
import { type Contract, exitFor, type Reading } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import type { DiffOptions, SavedOutput } from '../model/options.js';
import { detailOutputs } from '../model/outputs.js';
import { InvalidInput } from '../model/problem.js';
import type { Problem } from '../model/schemas/report.js';
import type { Snapshot } from '../model/snapshot.js';
import { limitTimeWith } from '../model/time-limit.js';
import type { ContractFile } from '../project/contract-layers.js';
import { type LoadedContract, readDefaults, resolveContract } from '../project/contracts.js';
import { diskTree, unlessAbsent } from '../project/tree.js';
import { mainFault, schemaErrors } from '../project/validate.js';
import { parseYamlFile } from '../project/yaml-file.js';
import { makeRoomFor } from '../targets/heap.js';
import { watchdog } from '../targets/watchdog.js';

/** A case whose outputs come from files or strings, and not from a run. */
export interface SavedCase {
  loaded: LoadedContract;
  input: CaseInput & { base: Snapshot };
  warnings: Problem[];
}

/** Reads the two sides, which may be one and the same, and their contract. */
export async function savedCase(
  baseSource: SavedOutput,
  candidateSource: SavedOutput,
  options: DiffOptions,
): Promise<SavedCase> {
  limitTimeWith(watchdog);
  const cwd = options.cwd ?? process.cwd();
  const baseFile = 'file' in baseSource ? baseSource.file : undefined;
  const warnings: Problem[] = [];
  const baseBytes = readSaved(baseSource, cwd, warnings);
  const guessed = formatByExtension(baseFile) ?? evidentFormat(baseBytes.toString());
  const inferred = options.infer ? await inferredFor(baseBytes, baseFile, options) : undefined;
  const loaded = await contractFor(options, cwd, guessed?.name ?? PLAIN_TEXT.format, inferred);
  const { contract } = loaded;
  const workload = workloadFor(contract, options.workload, baseFile);
  const snapshotOf = (bytes: Buffer, reading?: Reading): Snapshot =>
    captureOf(bytes, exitFor(contract, workload), { ...contract, ...reading });
  const base = snapshotOf(baseBytes);
  const candidateBytes = candidateSource === baseSource ? undefined : readSaved(candidateSource, cwd, warnings);
  const candidateFile = 'file' in candidateSource ? candidateSource.file : undefined;
  const format = options.candidateFormat ?? otherFormat(contract, [baseFile, candidateFile], candidateBytes, options);
  if (format !== undefined && !FORMAT_NAMES.some((name) => name === format))
    throw new InvalidInput(`There is no format ${format}. Name one of ${FORMAT_NAMES.join(', ')}.`);
  const candidateReading = format && format !== contract.format ? { format, decode: contract.decode } : undefined;
  const candidate = candidateBytes ? snapshotOf(candidateBytes, candidateReading) : base;
  const decoded = decode(base, contract);
  if ('broken' in decoded) {
    throw new InvalidInput(
      `The ${candidate === base ? 'output' : 'baseline'} is not ${contract.format}: ${decoded.broken}. Save it again, or name its format with --as.`,
      { file: baseFile },
    );
  }
  if (options.detail) {
    if (contract.projections.length === 0)
      throw new InvalidInput('--detail needs a contract with `projections`. Pass one with --contract.');
    const detail = snapshotOf(readSaved(options.detail, cwd, warnings));
    candidate.outputs = Object.fromEntries(detailOutputs(contract).map(({ name }) => [name, detail]));
  }
  return { loaded, input: { workload, contract, base, candidate, candidateReading }, warnings };
}

/** The format that the candidate's file name says, if that differs from the baseline's. */
function otherFormat(
  contract: Contract,
  files: (string | undefined)[],
  bytes: Buffer | undefined,
  options: DiffOptions,
): string | undefined {
  const [first, second] = files.map((file) => formatByExtension(file));
  if (options.format || !second || second === first) return undefined;
  if (second.parse) return second.name;
  // Anything may be saved as .txt, also the baseline's format with a stray line before it.
  const { opening } = formatOf(contract);
  const isMeantAsBase = opening && new RegExp(opening.source, 'm').test(bytes?.toString('utf8', 0, 4096) ?? '');
  return options.contract === undefined && !isMeantAsBase ? second.name : undefined;
}

/** What a shell or an editor may start a file with. UTF-32 is before UTF-16, whose mark begins its own. */
const MARKS = Object.entries({
  'UTF-8': 'efbbbf',
  'UTF-32LE': 'fffe0000',
  'UTF-32BE': '0000feff',
  'UTF-16LE': 'fffe',
  'UTF-16BE': 'feff',
});

function readSaved(source: SavedOutput, cwd: string, warnings: Problem[]): Buffer {
  if ('text' in source) return Buffer.from(source.text);
  const { file } = source;
  const path = resolve(cwd, file);
  const isTooLarge = file !== '-' && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LIMITS.outputBytes;
  const bytes = isTooLarge ? undefined : unlessAbsent(() => readFileSync(file === '-' ? 0 : path));
  if (isTooLarge || (bytes?.length ?? 0) > LIMITS.outputBytes)
    throw new InvalidInput('The output is larger than 64 MiB. Compare a smaller one.', { file });
  if (!bytes) throw new InvalidInput('There is no such file. Check the path.', { file });
  makeRoomFor(bytes.length);
  const [encoding] = MARKS.find(([, mark]) => bytes.toString('hex', 0, 4).startsWith(mark)) ?? [];
  if (!encoding) return bytes;
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InvalidInput(`The file is marked as ${encoding}, and cannot be read. Save it as UTF-8.`, { file });
  }
  const message = `The file was read as ${encoding}, without its byte order mark. A program that itself prints the mark fails \`contract check\`.`;
  warnings.push({ message, file });
  return Buffer.from(text);
}

async function inferredFor(bytes: Buffer, file: string | undefined, options: DiffOptions): Promise<string> {
  if (options.contract !== undefined)
    throw new InvalidInput('A contract is given, so none can be inferred. Choose one.');
  const { contractForSaved } = await import('./init/from-saved.js');
  // Anything may be saved as .txt.
  const named = formatByExtension(file)?.name;
  return contractForSaved(bytes, options.format ?? (named === PLAIN_TEXT.format ? undefined : named));
}

async function contractFor(
  options: DiffOptions,
  cwd: string,
  guessedFormat: string,
  inferred = '',
): Promise<LoadedContract> {
  const tree = diskTree(cwd);
  const [path, wanted] = options.contract?.split(/(?<=\.ya?ml)#/i) ?? [];
  const file = path === undefined ? undefined : relative(cwd, resolve(cwd, path));
  const bytes = file === undefined ? Buffer.from(inferred) : tree.read(file);
  if (!bytes) throw new InvalidInput('There is no such contract file. Check the path.', { file });
  const own: ContractFile = parseYamlFile('contract', file ?? '', bytes);
  const defaults = file === undefined ? undefined : readDefaults(tree, dirname(file));
  if (file !== undefined && Object.keys({ ...defaults?.content, ...own.content }).length === 0)
    throw new InvalidInput(
      'The contract is empty, so it promises nothing. Write its promises, or pass --infer in its place.',
      { file },
    );
  if (file === undefined) own.faultAt = (_, message) => new InvalidInput(message);
  for (const key of ['require', 'digests', 'instructions'] as const) {
    if (options[key]?.length) Object.assign(own.content, { [key]: [...(own.content[key] ?? []), ...options[key]] });
  }
  const { rules = {} } = options;
  const fault = mainFault(schemaErrors('contract', { rules }));
  if (fault) throw new InvalidInput(`--rule takes ID=SEVERITY. ${fault.message}`);
  own.content.rules = { ...own.content.rules, ...rules };
  if (options.format) own.content.format = options.format;
  const name = file === undefined ? 'diff' : basename(file, extname(file));
  return resolveContract(tree, name, own, defaults, { cli: ['saved output'], format: guessedFormat }, wanted);
}

function workloadFor({ workloads, require, budget }: Contract, named: string | undefined, baseFile = ''): string {
  if (named !== undefined && !workloads.includes(named))
    throw new InvalidInput(`The contract has no workload ${named}. Name one of ${workloads.join(', ')}.`);
  const workload = named ?? workloads.find((name) => name === basename(baseFile, extname(baseFile)));
  const hasLimitMaps = Object.values(budget).some((limits) =>
    Object.values(limits).some((limit) => typeof limit === 'object'),
  );
  const dependsOnWorkload = hasLimitMaps || require.some((entry) => typeof entry === 'object' && 'workloads' in entry);
  if (workload || workloads.length === 1 || !dependsOnWorkload) return workload ?? (workloads[0] as string);
  throw new InvalidInput(
    `The contract has promises for single workloads. Say which these outputs are from: --workload ${workloads.join('|')}.`,
  );
}
