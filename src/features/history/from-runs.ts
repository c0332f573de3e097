import { emptyBaseline } from '../../baselines/golden-baseline.js';
import { checkoutBaseline } from '../../baselines/live-baseline.js';
import { checkDistinctPrograms } from '../../baselines/same-program.js';
import { documentOf } from '../../compare/decode.js';
import { distinctBy } from '../../model/group.js';
import type { RunOptions } from '../../model/options.js';
import { InvalidInput, problemOf } from '../../model/problem.js';
import type { Migration } from '../../model/schemas/migration.js';
import type { Report } from '../../model/schemas/report.js';
import { canonicalJson } from '../../model/value.js';
import { oneLine } from '../../model/wording.js';
import { captureCases } from '../../pipeline/capture.js';
import { conclude } from '../../pipeline/conclude.js';
import { evaluate } from '../../pipeline/evaluate.js';
import { type Plan, planAgainst } from '../../pipeline/plan.js';
import { type Suite, workloadOf } from '../../pipeline/suite.js';
import type { Commit } from '../../project/commits.js';
import { loadMigration, migrationFiles, spentMigrations } from '../../project/migrations.js';
import { checkOutAside, type Revision } from '../../project/revision.js';
import { BuildFailed, runBuild } from '../../targets/build.js';
import type { Workspace } from '../../targets/workspace.js';
import { entryFor, type HistoryEntry, noteOf, shortHash } from './result.js';
import type { Watch } from './watch.js';

const QUOTE_LENGTH = 400;

/** A commit that was copied aside and built. */
interface Checkout extends Revision {
  folder: string;
}

/** Builds each commit aside, and judges it against the one before under today's contracts and workloads. */
export async function* historyFromRuns(
  suite: Suite,
  commits: readonly Commit[],
  watch: Watch,
  options: RunOptions,
  workspace: Workspace,
): AsyncGenerator<HistoryEntry> {
  const today = await planAgainst(emptyBaseline(suite.project.tree), suite, options, workspace);
  checkRunnable(today);
  const start = commits[0]?.parent;
  const first = start === undefined ? undefined : await build(today, start);
  let base = typeof first === 'string' ? undefined : first;
  if (base) await runForWatch(await planFor(today, base), watch);

  for (const commit of commits) {
    const entry = entryFor(commit);
    const checkout = await build(today, commit.hash);
    if (typeof checkout === 'string') {
      yield { ...entry, verdict: 'invalid', notes: [...entry.notes, checkout] };
      continue;
    }
    const migrations = base ? migrationsOf(checkout, base, entry.notes) : [];
    const plan = await planFor(today, checkout, base, migrations);
    const { report } = await conclude(plan, await evaluate(plan));
    const notes = [...entry.notes, ...comparisonNotes(commit, base), ...report.errors.map(noteOf)];
    yield {
      ...entry,
      ...summaryOf(report, base !== undefined),
      ...(await runForWatch(plan, watch)),
      notes: [...new Set(notes)],
    };
    if (base) workspace.discard(base.folder);
    base = checkout;
  }
}

/** What is wrong today would be wrong at every commit. */
function checkRunnable({ suite, contracts }: Plan): void {
  const [problem] = suite.errors;
  if (problem) throw new InvalidInput(problem.message, { file: problem.file, line: problem.line });
  for (const { loaded, workloads } of contracts)
    for (const name of workloads)
      checkDistinctPrograms(
        loaded.contract,
        loaded.contract,
        workloadOf(suite, loaded, name).settings,
        loaded.lines.get('cli'),
      );
}

/** The built commit, or why it does not build. */
async function build({ suite, contracts, workspace }: Plan, commit: string): Promise<Checkout | string> {
  const folder = workspace.newFolder();
  const commands = distinctBy(
    contracts.flatMap(({ loaded }) => loaded.contract.build),
    canonicalJson,
  );
  try {
    const revision = await checkOutAside(suite.project, commit, folder, true);
    for (const command of commands)
      await runBuild(command, { repo: revision.repo, root: revision.tree.root }, workspace);
    return { ...revision, folder };
  } catch (error) {
    workspace.discard(folder);
    if (!(error instanceof BuildFailed)) return `It does not build. ${problemOf(error).message}`;
    return `It does not build: ${error.fault}. ${oneLine(error.printed, QUOTE_LENGTH)}`.trim();
  }
}

/** Today's plan, with a checkout in place of the working tree's program. The reader stays today's. */
async function planFor(
  today: Plan,
  { repo, tree: { root } }: Checkout,
  base?: Checkout,
  migrations: Migration[] = [],
): Promise<Plan> {
  const { suite, options, workspace, readers } = today;
  const project = { ...suite.project, repo, root, givenRoot: root, isInGit: false };
  // A migration of that time may know a contract by its former name.
  const names = suite.contracts.flatMap(({ contract }) => contract.renamedFrom ?? []);
  const baseline = base ? { ...checkoutBaseline(base, workspace), names } : today.baseline;
  return { ...(await planAgainst(baseline, { ...suite, project, migrations }, options, workspace)), readers };
}

/** Those that came with the commit, and so waive what it declares. */
function migrationsOf({ tree }: Checkout, base: Checkout, notes: string[]): Migration[] {
  const spent = spentMigrations(base.tree, tree);
  return migrationFiles(tree).flatMap((named) => {
    try {
      return spent.has(named.name) ? [] : loadMigration(tree, named);
    } catch (error) {
      notes.push(noteOf(problemOf(error)));
      return [];
    }
  });
}

function comparisonNotes({ parent }: Commit, base: Checkout | undefined): string[] {
  if (!base) return [`It has no verdict, as ${parent ? 'its parent does not build' : 'no commit comes before it'}.`];
  return base.commit === parent ? [] : [`It is compared with ${shortHash(base.commit)}, the last commit that builds.`];
}

function summaryOf({ verdict, cases, findings, migrations }: Report, hasBase: boolean): Partial<HistoryEntry> {
  const steps = cases.map(({ id, base, candidate }) => ({ id, before: base, sizes: candidate }));
  if (!hasBase) return { cases: steps };
  const all = [
    ...cases.flatMap(({ id, findings }) => findings.map((finding) => ({ case: id, ...finding }))),
    ...findings,
  ];
  return {
    verdict,
    findings: all.filter(({ severity }) => severity !== 'note'),
    cases: steps,
    migrations: migrations.map(({ id, reason, cases }) => ({ id, reason, cases })),
  };
}

/** Runs the cases once more for the watch, as a report keeps no output. A run that broke says nothing of a key. */
async function runForWatch(plan: Plan, watch: Watch): Promise<Pick<HistoryEntry, 'lost' | 'gained'>> {
  const alone = {
    ...plan,
    contracts: plan.contracts.map((planned) => ({
      ...planned,
      base: emptyBaseline(plan.suite.project.tree).open(undefined, planned.loaded),
    })),
  };
  const results = watch.isIdle
    ? []
    : await captureCases(alone, ({ id, input: { candidate: snapshot, contract } }) =>
        snapshot.exit === contract.exit && documentOf(snapshot, contract)
          ? watch.advance(id, { snapshot, contract })
          : undefined,
      );
  return {
    lost: results.flatMap(({ value }) => value?.lost ?? []),
    gained: results.flatMap(({ value }) => value?.gained ?? []),
  };
}
