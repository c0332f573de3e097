import { detectReading } from '../../formats/detect.js';
import { PLAIN_TEXT } from '../../formats/document.js';
import { type Contract, DEFAULT_WORKLOAD, type Reading, withDefaults } from '../../model/contract.js';
import { InvalidInput } from '../../model/problem.js';
import type { WrittenContract } from '../../model/schemas/contract.js';
import { mergeContracts, readDefaults } from '../../project/contracts.js';
import type { NewFiles } from '../../project/new-files.js';
import type { Project } from '../../project/project.js';
import { diskTree } from '../../project/tree.js';
import { listWorkloads } from '../../project/workload-files.js';
import { emptyWorkload, readWorkload, type Workload } from '../../project/workloads.js';
import { expand } from '../../targets/placeholders.js';
import { isBareFolder, type Places, portableCli, portableWord, splitCommand } from './call.js';
import { contractText } from './contract-text.js';
import { adoptFixture, adoptStdin, existingFixture, type Fixture } from './fixtures.js';
import { inferContract } from './infer.js';
import { packageVersion } from './package-version.js';
import { CommandFailed, type Sampling, sample } from './sample.js';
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

export interface Draft {
  /** The contract file, below its schema comment. */
  text: string;
  warnings: string[];
}

export type PreparedCall = Awaited<ReturnType<typeof prepareCall>>;

/** Adopts the fixtures, and writes the command so that it runs in a copy of each. */
export async function prepareCall(name: string, project: Project, files: NewFiles, options: DraftOptions) {
  const { cwd, command, env, passEnv } = options;
  const defaults = readDefaults(project.tree)?.content ?? {};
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

/** Runs the command as a contract would, and infers the rest from what it prints. */
export async function draftContract(prepared: PreparedCall, options: DraftOptions): Promise<Draft> {
  const { project, defaults, places, typed, setting, workloads, version } = prepared;
  const contractFor = (args: string[], reading: Reading): Contract =>
    withDefaults(mergeContracts(defaults, { ...setting, args, ...reading, projections: [] }) as WrittenContract);
  const { args, samples, exit, longestRunMs } = await sampleEitherWay(typed.args, places, (words) => {
    const contract = contractFor(words, PLAIN_TEXT);
    return sample(
      workloads.map((workload) => ({ site: project, contract, workload })),
      options.exit,
    );
  });

  const captures = samples.flatMap(({ outputs }) => outputs);
  const outputs = captures.map(({ stdout }) => stdout);
  const contract = contractFor(args, detectReading(outputs, args, options.format));
  const inference = inferContract(samples, contract, { now: Date.now(), longestRunMs, version });
  const invocation = {
    ...setting,
    args: args.length > 0 || defaults.args ? args : undefined,
    exit: exit === (defaults.exit ?? 0) ? undefined : exit,
  };
  return {
    text: contractText(invocation, inference),
    warnings: [...callWarnings(contract, places), ...outputWarnings(contract, captures), ...inference.warnings],
  };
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

/** `docs` is taken for a subcommand and `.` for a path. If the command fails so, they are tried the other way. */
async function sampleEitherWay(
  typed: string[],
  places: Places,
  run: (args: string[]) => Promise<Sampling>,
): Promise<Sampling & { args: string[] }> {
  const likely = typed.map((word) => (isBareFolder(word, places) ? word : portableWord(word, places)));
  const other = typed.map((word) => (word === '.' ? word : portableWord(word, places)));
  try {
    return { ...(await run(likely)), args: likely };
  } catch (error) {
    if (!(error instanceof CommandFailed) || other.every((word, index) => word === likely[index])) throw error;
    return { ...(await run(other).catch(() => Promise.reject(error))), args: other };
  }
}
