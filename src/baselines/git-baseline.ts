import { join, relative } from 'node:path';
import pLimit from 'p-limit';
import { type Contract, withDefaults } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { memoize } from '../model/memo.js';
import type { WrittenContract } from '../model/schemas/contract.js';
import type { Lock } from '../model/schemas/lock.js';
import type { Snapshot } from '../model/snapshot.js';
import { type LoadedContract, type LoadedFile, loadContractFiles, readDefaults } from '../project/contracts.js';
import { git } from '../project/git.js';
import { lockedCase, lockPath, readLock, readSnapshot, recordedNames } from '../project/golden.js';
import { spentMigrations } from '../project/migrations.js';
import type { Project } from '../project/project.js';
import { checkOutAside, mergeBase, type Revision } from '../project/revision.js';
import type { Tree } from '../project/tree.js';
import { everyFile } from '../project/workload-files.js';
import { emptyWorkload, hasWorkload, readWorkload, type Workload } from '../project/workloads.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';
import { runBuild } from '../targets/build.js';
import { captureRun } from '../targets/capture.js';
import type { Workspace } from '../targets/workspace.js';
import { type BaseCase, type BaseContract, type Baseline, workloadsIn } from './baseline.js';
import { recordedCase } from './golden-baseline.js';
import { liveCase } from './live-baseline.js';
import { checkDistinctPrograms } from './same-program.js';
import { readOrReport } from './unreadable.js';

export interface GitBaselineOptions {
  ref: string;
  live: boolean;
  /** Compare a case that the base lacks with the working golden/. */
  usesWorkingRecord: boolean;
}

/** The project at the merge base with a ref: its golden files or, with `live`, its program. */
export async function gitBaseline(
  project: Project,
  options: GitBaselineOptions,
  workspace: Workspace,
): Promise<Baseline> {
  const commit = await mergeBase(project, options.ref);
  const revision = await checkOutAside(project, commit, workspace.newFolder(), options.live);
  const spent = spentMigrations(revision.tree, project.tree);
  const { tree } = revision;
  const files = await loadContractFiles(tree, () => memoize(tree, 'defaults', () => readDefaults(tree)));
  const recorded = recordedNames(tree);
  // Only the record can tell which contracts an unreadable file stood for.
  const names = files.flatMap(({ name, contracts, error }) =>
    error && !recorded.some((other) => isPartOf(name, other)) ? name : contracts.map((loaded) => loaded.name),
  );
  const context = { project, revision, files, options, workspace, builds: pLimit(1) };
  return {
    description: { kind: options.live ? 'live' : 'git', name: options.ref, commit },
    names: [...new Set([...names, ...recorded])],
    workloadsOf: async (name) =>
      workloadsIn(contractIn(files, name)?.written ?? (await readOrReport([], () => readLock(tree, name)))?.contract),
    isPending: (id) => !spent.has(id),
    open: (name, working) => new GitContract(context, name, working).open(),
  };
}

const isPartOf = (file: string, contract: string): boolean => `${contract}.`.startsWith(`${file}.`);

interface Context {
  project: Project;
  revision: Revision;
  files: LoadedFile[];
  options: GitBaselineOptions;
  workspace: Workspace;
  /** Builds share one checkout, so they take turns. */
  builds: ReturnType<typeof pLimit>;
}

function contractIn(files: LoadedFile[], name: string | undefined): LoadedContract | undefined {
  return files.flatMap(({ contracts }) => contracts).find((loaded) => loaded.name === name);
}

class GitContract {
  private written: WrittenContract | undefined;
  private loaded: LoadedContract | undefined;
  private lock: Lock | undefined;
  private isDamaged = false;

  constructor(
    private readonly context: Context,
    private readonly name: string | undefined,
    private readonly working: LoadedContract,
  ) {}

  async open(): Promise<BaseContract> {
    const { revision, files, options, workspace, builds } = this.context;
    const { tree } = revision;
    const drafts: Draft[] = [];
    const { name } = this;
    const loaded = contractIn(files, name);
    const unreadable = files.find((file) => file.error && name !== undefined && isPartOf(file.name, name));
    if (!loaded && unreadable) await readOrReport(drafts, () => Promise.reject(unreadable.error));
    this.loaded = loaded;
    if (name !== undefined) this.lock = await readOrReport(options.live ? [] : drafts, () => readLock(tree, name));
    if (name !== undefined && !options.live && !tree.read(lockPath(name)) && tree.list(`golden/${name}`).length > 0) {
      drafts.push(baselineUnusable(`at the base, ${lockPath(name)} is missing.`));
    }
    this.written = loaded?.written ?? this.lock?.contract;
    this.isDamaged = drafts.length > 0;

    const contract = this.written && withDefaults(this.written);
    for (const command of (options.live && contract?.build) || []) {
      const site = { repo: revision.repo, root: tree.root };
      await memoize(revision, JSON.stringify(command), () => builds(() => runBuild(command, site, workspace)));
    }
    return { contract, drafts, caseOf: (workload) => this.caseOf(contract, workload) };
  }

  private async caseOf(contract: Contract | undefined, workload: Workload): Promise<BaseCase> {
    const { live } = this.context.options;
    const isAtBase = live ? contract?.workloads.includes(workload.name) : lockedCase(this.lock, workload.name);
    if (!contract || !isAtBase) return this.newCase(workload);

    const drafts: Draft[] = [];
    const copy = await readOrReport(drafts, () => this.workloadIn(this.context.revision.tree, workload.name));
    const found = live
      ? await this.liveOutput(contract, copy, workload, drafts)
      : await this.recordedOutput(copy, workload, drafts);
    return { ...found, drafts: [...drafts, ...(found.drafts ?? [])] };
  }

  private workloadIn(tree: Tree, name: string): Workload {
    // Git keeps no empty folder, so an empty workload is not there at all.
    if (!this.written?.workloads?.length || !hasWorkload(tree, name)) return emptyWorkload(name);
    return readWorkload(tree, everyFile(tree), name);
  }

  private async recordedOutput(copy: Workload | undefined, working: Workload, drafts: Draft[]): Promise<BaseCase> {
    const { tree } = this.context.revision;
    const [name, lock] = [this.name as string, this.lock as Lock];
    const locked = lockedCase(lock, working.name) as Lock['cases'][string];
    const snapshot = await readOrReport(drafts, () => readSnapshot(tree, name, working.name, lock.contract, locked));
    if (locked.workloadDigest === copy?.digest) return caseOn(copy, snapshot, working);
    // The base's fixture was edited without an update. A change that undoes the edit can be compared again.
    if (locked.workloadDigest === working.digest) return caseOn(working, snapshot, working);
    const recorded = copy && (await readOrReport([], () => this.workloadAtRecording(working.name)));
    if (recorded?.digest === locked.workloadDigest)
      return caseOn(recorded, snapshot, working, copy?.digest === working.digest);
    if (copy)
      drafts.push(baselineUnusable(`at the base, workloads/${working.name} is not the workload that was recorded.`));
    return snapshot ? { state: 'outdated', snapshot } : { state: 'missing' };
  }

  /** The workload as it was in the last commit that wrote the lock. */
  private async workloadAtRecording(name: string): Promise<Workload> {
    const { project, revision, workspace } = this.context;
    const { tree } = await memoize(this, 'recording', async () => {
      const lock = relative(revision.repo, join(revision.tree.root, lockPath(this.name as string)));
      const commit = await git(project.repo, ['rev-list', '-1', revision.commit, '--', lock]);
      return checkOutAside(project, commit, workspace.newFolder(), false);
    });
    return this.workloadIn(tree, name);
  }

  private async liveOutput(
    contract: Contract,
    workload: Workload | undefined,
    working: Workload,
    drafts: Draft[],
  ): Promise<BaseCase> {
    if (!workload) return { state: 'missing' };
    const { revision, workspace } = this.context;
    checkDistinctPrograms(contract, this.working.contract, workload.settings, this.working.lines.get('cli'));
    const site = { repo: revision.repo, root: revision.tree.root };
    const counterpartOf = (name: string): Contract | undefined => {
      const other = this.workingStep(name)?.contract;
      return other && { ...other, projections: [] };
    };
    const step = { name: this.name as string, contract, session: this.session() };
    const run = await readOrReport(drafts, () => captureRun(step, { site, workload, counterpartOf }, workspace));
    if (!run) return { state: 'missing' };
    const { state, drafts: faults } = liveCase(run.snapshot, contract, workload.name, true);
    return { ...caseOn(workload, state === 'missing' ? undefined : run.snapshot, working), drafts: faults };
  }

  private workingStep(baseName: string): LoadedContract | undefined {
    const { working } = this;
    const continues = ({ name, contract }: LoadedContract): boolean => [name, contract.renamedFrom].includes(baseName);
    return (working.session ?? [working]).find(continues);
  }

  /** The base's steps, up to the last one that the candidate's session compares with. */
  private session(): LoadedContract[] | undefined {
    const steps = this.loaded?.session;
    const cut = () => steps?.slice(0, steps.findLastIndex(({ name }) => this.workingStep(name)) + 1);
    return steps && memoize(this.working.session ?? this.working, `base of ${steps[0]?.name}`, cut);
  }

  private newCase(workload: Workload): BaseCase {
    const { project, options } = this.context;
    if (!options.usesWorkingRecord) return { state: 'missing' };
    const { name } = this.working;
    const found = recordedCase(project.tree, name, readLock(project.tree, name), this.working, workload);
    // The change wrote that lock itself, so its sizes are not taken on trust.
    if (found.state === 'comparable')
      return { ...found, state: 'own-record', snapshot: { ...found.snapshot, measured: undefined } };
    return found.state === 'missing' && !options.live && !this.isDamaged ? found : { state: 'missing' };
  }
}

/** The base's output on `workload`, for a candidate that runs on `working`. */
function caseOn(workload: Workload, snapshot: Snapshot | undefined, working: Workload, isEditOfBase = false): BaseCase {
  const { units } = workload.settings;
  if (!snapshot) return { state: 'missing', units };
  if (workload.digest === working.digest) return { state: 'comparable', snapshot, units };
  return { state: 'edited', snapshot, workload, isEditOfBase, units };
}
