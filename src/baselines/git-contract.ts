import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type pLimit from 'p-limit';
import { type Contract, withDefaults } from '../model/contract.js';
import type { Draft } from '../model/draft.js';
import { memoize } from '../model/memo.js';
import type { WrittenContract } from '../model/schemas/contract.js';
import type { Lock } from '../model/schemas/lock.js';
import type { Snapshot } from '../model/snapshot.js';
import type { LoadedContract, LoadedFile } from '../project/contracts.js';
import { prefixOf } from '../project/former-places.js';
import { git, tryGit } from '../project/git.js';
import { lockedCase, lockPath, readLock, readSnapshot } from '../project/golden.js';
import type { Project } from '../project/project.js';
import { checkOutAside, type Revision } from '../project/revision.js';
import type { Tree } from '../project/tree.js';
import { everyFile } from '../project/workload-files.js';
import { emptyWorkload, hasWorkload, readWorkload, type Workload } from '../project/workloads.js';
import { baselineUnusable } from '../rules/baseline-unusable.js';
import { buildSecrets, runBuild } from '../targets/build.js';
import { captureRun } from '../targets/capture.js';
import { hideSecrets } from '../targets/secrets.js';
import type { Workspace } from '../targets/workspace.js';
import type { BaseCase, BaseContract } from './baseline.js';
import { recordedCase } from './golden-baseline.js';
import type { InstalledLinks } from './installed-links.js';
import { liveCase } from './live-baseline.js';
import { checkDistinctPrograms } from './same-program.js';
import { readOrReport } from './unreadable.js';

/** One project of the merge base, copied aside. */
export interface BaseProject {
  /** The working one. */
  project: Project;
  revision: Revision;
  files: LoadedFile[];
  options: { live: boolean; usesWorkingRecord: boolean };
  workspace: Workspace;
  /** Builds share one checkout, so they take turns. */
  builds: ReturnType<typeof pLimit>;
  links: InstalledLinks;
}

export const isPartOf = (file: string, contract: string): boolean => `${contract}.`.startsWith(`${file}.`);

export function contractIn(files: LoadedFile[], name: string | undefined): LoadedContract | undefined {
  return files.flatMap(({ contracts }) => contracts).find((loaded) => loaded.name === name);
}

/** A contract of the merge base, with its recorded or live outputs. */
export class GitContract {
  private written: WrittenContract | undefined;
  private loaded: LoadedContract | undefined;
  private lock: Lock | undefined;
  private isDamaged = false;

  constructor(
    private readonly context: BaseProject,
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
    if (!contract || !isAtBase) {
      if (this.isDamaged) return this.newCase(workload);
      const isOld = contract?.workloads.includes(workload.name);
      const obstacle = isOld && (await memoize(this, 'obstacle', () => this.whyNoRecord()));
      return obstacle
        ? { state: 'missing', drafts: [notRecorded(obstacle)] }
        : { ...this.newCase(workload), isNew: true };
    }

    const drafts: Draft[] = [];
    const copy = await readOrReport(drafts, () => this.workloadIn(this.context.revision.tree, workload.name));
    const found = live
      ? await this.liveOutput(contract, copy, workload, drafts)
      : await this.recordedOutput(copy, workload, drafts);
    return { ...found, drafts: [...drafts, ...(found.drafts ?? [])] };
  }

  /** Why git can never hold this contract's record, if that is so. Every change would then grade itself. */
  private async whyNoRecord(): Promise<string | undefined> {
    const { project, revision } = this.context;
    const { name } = this.working;
    const [own, old] = [prefixOf(project), revision.prefix].map((prefix) => [
      `${prefix}golden`,
      `${prefix}golden/${name}`,
    ]);
    const isElsewhere = own?.some((folder) => existsSync(join(project.repo, folder, '.git')));
    if (isElsewhere || old?.some((folder) => revision.paths.includes(folder)))
      return 'golden/ is a submodule, or a link out of the repository';
    return (await tryGit(project.root, ['check-ignore', lockPath(name)])) && `git ignores ${lockPath(name)}`;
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
      return checkOutAside(project, commit, workspace.newFolder(), false, revision.prefix);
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
    const { revision, workspace, links } = this.context;
    checkDistinctPrograms(contract, this.working.contract, workload.settings, this.working.lines.get('cli'));
    const site = { repo: revision.repo, root: revision.tree.root, redirect: links.redirect.bind(links) };
    const counterpartOf = (name: string): Contract | undefined => {
      const other = this.workingStep(name)?.contract;
      return other && { ...other, projections: [] };
    };
    const step = { name: this.name as string, contract, session: this.session() };
    const run = await readOrReport(drafts, () => captureRun(step, { site, workload, counterpartOf }, workspace));
    if (!run) return { state: 'missing' };
    // A run that cannot be compared is quoted as it is.
    const hide = (text = ''): string => hideSecrets(text, contract.build.length > 0 ? buildSecrets() : [], contract);
    const shown = { ...run.snapshot, stdout: hide(run.snapshot.stdout), stderr: hide(run.snapshot.stderr) };
    const { state, drafts: faults } = liveCase(shown, contract, workload.name, true);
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

function notRecorded(cause: string): Draft {
  return {
    ...baselineUnusable(`the base has this contract but no record of it, since ${cause}.`),
    next: 'Check with --live, which needs no record.',
  };
}

/** The base's output on `workload`, for a candidate that runs on `working`. */
function caseOn(workload: Workload, snapshot: Snapshot | undefined, working: Workload, isEditOfBase = false): BaseCase {
  const { units } = workload.settings;
  if (!snapshot) return { state: 'missing', units };
  if (workload.digest === working.digest) return { state: 'comparable', snapshot, units };
  return { state: 'edited', snapshot, workload, isEditOfBase, units };
}
