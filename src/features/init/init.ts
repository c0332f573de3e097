import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { onExit } from 'signal-exit';
import { InvalidInput } from '../../model/problem.js';
import type { Report } from '../../model/schemas/report.js';
import { allFindings } from '../../model/verdict.js';
import { loadSuite, type Suite } from '../../pipeline/suite.js';
import { contractFiles } from '../../project/contracts.js';
import { NewFiles } from '../../project/new-files.js';
import { findRoot, openProject, type Project } from '../../project/project.js';
import { schemaComment } from '../../project/schema-comment.js';
import { SCRATCH } from '../../project/scratch.js';
import { checkName, pathWithin } from '../../project/tree.js';
import { record } from '../update.js';
import { draftAddition, type Host, hostOf, sharedKeys } from './add-command.js';
import { nameFor, splitCommand } from './call.js';
import { draftDiscovery } from './discover.js';
import { type ContractDraft, type DraftOptions, draftContract, type PreparedCall, prepareCall } from './draft.js';
import { draftMcp } from './mcp.js';
import { fixtureWarnings } from './warnings.js';
import { addWorkflow } from './workflow.js';

export interface InitOptions extends DraftOptions {
  name?: string;
  root?: string;
  /** Also write the GitHub workflow. */
  action?: boolean;
  /** The command is an MCP server. Each call is TOOL=JSON. */
  mcp?: { calls: readonly string[] };
  /** Guard the program's help pages, and nothing else. */
  discover?: boolean;
}

export interface InitResult {
  name: string;
  /** The contract as it was written, or the entry that was added to a file. */
  text: string;
  isAddition: boolean;
  /** The contract, then the other files and folders that are new, relative to `cwd`. */
  created: string[];
  warnings: string[];
}

/** Runs a command, writes the contract that its output suggests and records it: all of that, or nothing. */
export async function init(options: InitOptions): Promise<InitResult> {
  const project = projectFor(options);
  const name = options.name ?? nameFor(splitCommand(options.command, options.cwd), options.cwd);
  checkNameIsFree(name, project);
  const files = new NewFiles();
  const forget = onExit(() => files.undo());
  try {
    return await create(name, project, files, options);
  } catch (error) {
    files.undo();
    throw error;
  } finally {
    forget();
  }
}

/** A new project starts at the top of the repository, where every folder below finds it. */
function projectFor({ cwd, root }: InitOptions): Project {
  if (root !== undefined) return openProject(cwd, root);
  const here = openProject(cwd, '.');
  const found = findRoot(here.root);
  return openProject(cwd, found && (!here.isInGit || pathWithin(here.repo, found)) ? found : here.repo);
}

function checkNameIsFree(name: string, { tree }: Project): void {
  checkName(name);
  const records = tree.list('golden').map((entry) => ({ name: entry.name, file: `golden/${entry.name}` }));
  const taken = [...contractFiles(tree), ...records].find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (!taken) return;
  throw new InvalidInput(
    'It exists already, and init overwrites nothing. Remove it, or choose another name: `contract init NAME -- COMMAND`.',
    { file: taken.file },
  );
}

async function create(name: string, project: Project, files: NewFiles, options: InitOptions): Promise<InitResult> {
  const { root } = project;
  const host = options.mcp || options.discover ? undefined : hostOf(name, project.tree);
  const file = host?.file ?? `contracts/${name}.yaml`;
  const prepared = await prepareCall(name, project, files, options, host && sharedKeys(host));
  const draft = await draftOf(prepared, host, options);
  const warnings = [...fixtureWarnings(prepared.setting, prepared.fixtures, root), ...draft.warnings];
  const text = draft.added ?? schemaComment(project, 'contract', file, files) + draft.text;
  if (host) files.replace(root, file, draft.text);
  else files.write(root, file, text);
  if (options.action) warnings.push(addWorkflow(project, files));

  const suite = await suiteOf(file, root);
  const added = suite.contracts.filter(
    (loaded) => loaded.file === file && [loaded.name, ...loaded.groups].includes(name),
  );
  const golden = added.map((loaded) => join(root, 'golden', loaded.name));
  for (const path of [join(root, SCRATCH), join(root, 'golden'), ...golden]) files.claim(path);
  const report = await record(root, () => suiteOf(file, root), { cases: [name], reset: true });
  if (golden.length === 0 || !golden.every(existsSync)) throw notRecorded(report);

  const paths = new Set([join(root, file), ...files.written, ...(golden.length > 3 ? [join(root, 'golden')] : golden)]);
  return {
    name,
    text,
    isAddition: host !== undefined,
    created: [...paths].map((path) => relative(options.cwd, path)),
    warnings: [...warnings, ...report.warnings.map(({ message }) => message)],
  };
}

function draftOf(prepared: PreparedCall, host: Host | undefined, options: InitOptions): Promise<ContractDraft> {
  if (options.mcp) return draftMcp(prepared, options.mcp.calls);
  if (options.discover) return draftDiscovery(prepared);
  return host ? draftAddition(host, prepared, options) : draftContract(prepared, options);
}

/** Other contracts stay as they are, even broken ones, and so do the migrations that wait for them. */
async function suiteOf(file: string, root: string): Promise<Suite> {
  const suite = await loadSuite({ root });
  const isLoaded = suite.contracts.some((loaded) => loaded.file === file);
  return { ...suite, migrations: [], errors: isLoaded ? [] : suite.errors };
}

function notRecorded(report: Report): InvalidInput {
  const failures = allFindings(report).filter(({ severity }) => severity === 'fail');
  const causes = [
    ...report.errors.map(({ message }) => message),
    ...failures.map(({ rule, path, message }) => `${rule} at ${path}: ${message}`),
  ];
  return new InvalidInput(
    `The output could not be recorded, so nothing was written.\n${causes.map((cause) => `  ${cause}\n`).join('')}` +
      'Check that the command prints the same shape in every run, and that contracts/_defaults.yaml, if any, fits it.',
  );
}
