import { PLAIN_TEXT } from '../../formats/document.js';
import { type Contract, DEFAULT_WORKLOAD, withDefaults } from '../../model/contract.js';
import { InvalidInput } from '../../model/problem.js';
import type { ContractLayer, WrittenContract } from '../../model/schemas/contract.js';
import { mergeContracts, readDefaults } from '../../project/contracts.js';
import type { NewFiles } from '../../project/new-files.js';
import type { Project } from '../../project/project.js';
import { diskTree } from '../../project/tree.js';
import { listWorkloads } from '../../project/workload-files.js';
import { emptyWorkload, readWorkload, type Workload } from '../../project/workloads.js';
import { expand } from '../../targets/placeholders.js';
import { likelyWords, type Places, portableCli, portableWord, splitCommand } from './call.js';
import { contractText } from './contract-text.js';
import { dependsOnPath, unsteadyWords } from './fixed-path.js';
import { adoptFixture, adoptStdin, existingFixture, type Fixture } from './fixtures.js';
import { inferCommand } from './outputs.js';
import { packageVersion } from './package-version.js';
import { CommandFailed, type inRounds, type Sampling, sample } from './sample.js';
import { callWarnings, outputWarnings } from './warnings.js';

export interface DraftOptions {
  cwd: string;
  command: readonly string[];
  /** Folders to adopt, or the names of workloads. */
  workloads?: readonly string[];
  stdin?: string;
  env?: Record<string, string>;
  passEnv?: string[];
  /** The exit code of a command that is meant to fail. */
  exit?: number;
  format?: string;
}

export interface ContractDraft {
  /** The contract file, below its schema comment. */
  text: string;
  /** What is new in it, if the file was there. */
  added?: string;
  warnings: string[];
}

export type PreparedCall = Awaited<ReturnType<typeof prepareCall>>;

/** Adopts the fixtures, and writes the command so that it runs in a copy of each. `shared` is over the defaults. */
export async function prepareCall(
  name: string,
  project: Project,
  files: NewFiles,
  options: DraftOptions,
  shared: ContractLayer = {},
) {
  const { cwd, command, env, passEnv } = options;
  const defaults = mergeContracts(readDefaults(project.tree)?.content ?? {}, shared);
  const { fixtures, stdin } = await adoptInputs(name, defaults.workloads ?? [], project, files, options);
  const places: Places = { cwd, repo: project.repo, fixtures };
  const typed = splitCommand(command, cwd);
  const setting = {
    cli: portableCli(typed.cli, places),
    workloads: fixtures.length > 0 ? fixtures.map((fixture) => fixture.name) : undefined,
    stdin,
    ...(env && { env }),
    ...(passEnv && { passEnv: [...new Set([...(defaults.passEnv ?? []), ...passEnv])] }),
  };
  const workloads = await readFixtures(fixtures, project);
  const version = packageVersion(
    setting.cli.map((word) => expand(word, { repo: project.repo })),
    cwd,
  );
  return { project, defaults, fixtures, places, typed, setting, workloads, version };
}

/** The contract for a trial run. It takes stderr as an output, and nothing else that the defaults name. */
export function contractOf({ defaults, setting }: PreparedCall, keys: ContractLayer): Contract {
  const merged = mergeContracts(defaults, { ...setting, ...keys }) as WrittenContract;
  return withDefaults({ ...merged, projections: [], files: {}, stderr: { ...merged.stderr, ...PLAIN_TEXT } });
}

/** A file of one contract. */
export async function draftContract(prepared: PreparedCall, options: DraftOptions): Promise<ContractDraft> {
  const { defaults, places, typed, setting } = prepared;
  // `docs` is taken for a subcommand and `.` for a path. If the command fails so, they are tried the other way.
  const other = typed.args.map((word) => (word === '.' ? word : portableWord(word, places)));
  const spellings = [likelyWords(typed.args, places), other];
  const { args, fixedPath, inference, warnings } = await inferCall(prepared, spellings, options);
  const invocation = {
    ...setting,
    args: args.length > 0 || defaults.args ? args : undefined,
    exit: inference.exit === (defaults.exit ?? 0) ? undefined : inference.exit,
    fixedPath,
  };
  return { text: contractText(invocation, inference), warnings };
}

/** Runs the command as a contract would, with the first of `spellings` that works, and infers the rest. */
export async function inferCall(prepared: PreparedCall, spellings: string[][], options: DraftOptions) {
  const { project, defaults, places, workloads, version } = prepared;
  const run = (keys: ContractLayer, repeat?: typeof inRounds): Promise<Sampling> => {
    const contract = contractOf(prepared, { ...keys, ...PLAIN_TEXT });
    const targets = workloads.map((workload) => ({ site: project, contract, workload, takesWritten: true }));
    return sample(targets, options.exit, repeat);
  };
  const { args, ...moving } = await firstThatWorks(spellings, (words) => run({ args: words }));
  const fixed = defaults.fixedPath
    ? undefined
    : await samplesAtFixedPath(moving, (repeat) => run({ args, fixedPath: true }, repeat));
  const { samples, longestRunMs } = fixed ?? moving;

  const contract = contractOf(prepared, { args, ...PLAIN_TEXT });
  const inference = inferCommand(samples, contract, { now: Date.now(), longestRunMs, version }, options.format);
  const captures = samples.flatMap(({ outputs }) => outputs);
  const warnings = [
    ...callWarnings(contract, places),
    ...outputWarnings({ ...contract, format: inference.format }, captures),
    ...inference.warnings,
  ];
  return { args, fixedPath: fixed && true, inference, warnings };
}

/** The runs with `fixedPath`, if less differs between them. Two quick ones tell whether the rest are worth it. */
async function samplesAtFixedPath(
  { samples }: Sampling,
  runFixed: (repeat?: typeof inRounds) => Promise<Sampling>,
): Promise<Sampling | undefined> {
  if (unsteadyWords(samples) === 0) return undefined;
  const pair = await runFixed(async (round) => [await round(), await round()]);
  const fixed = dependsOnPath(samples, pair.samples) ? await runFixed() : undefined;
  const helps = fixed && dependsOnPath(samples, fixed.samples) && unsteadyWords(fixed.samples) < unsteadyWords(samples);
  return helps ? fixed : undefined;
}

async function adoptInputs(
  name: string,
  inherited: string[],
  project: Project,
  files: NewFiles,
  { cwd, workloads = [], stdin }: DraftOptions,
): Promise<{ fixtures: Fixture[]; stdin?: string }> {
  const fixtures = workloads.length > 0 ? [] : inherited.map((workload) => existingFixture(project, workload));
  for (const given of workloads) fixtures.push(await adoptFixture(given, cwd, project, files));
  if (new Set(fixtures.map((fixture) => fixture.name)).size < fixtures.length)
    throw new InvalidInput('Two --workload folders have the same name. Name each one once, or rename one.');
  return stdin === undefined ? { fixtures } : adoptStdin(stdin, cwd, { fixtures, name }, project, files);
}

async function readFixtures(fixtures: Fixture[], project: Project): Promise<Workload[]> {
  if (fixtures.length === 0) return [emptyWorkload(DEFAULT_WORKLOAD)];
  const tree = diskTree(project.root);
  const listing = await listWorkloads(project);
  return fixtures.map(({ name }) => readWorkload(tree, listing, name));
}

async function firstThatWorks(
  [likely = [], other = likely]: string[][],
  run: (args: string[]) => Promise<Sampling>,
): Promise<Sampling & { args: string[] }> {
  try {
    return { ...(await run(likely)), args: likely };
  } catch (error) {
    if (!(error instanceof CommandFailed) || other.every((word, index) => word === likely[index])) throw error;
    return { ...(await run(other).catch(() => Promise.reject(error))), args: other };
  }
}
