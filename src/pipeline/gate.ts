import type { Baseline } from '../baselines/baseline.js';
import { chooseBaseline } from '../baselines/choose-baseline.js';
import { collapse } from '../judge/collapse.js';
import { rate } from '../judge/rate.js';
import { noWaiverUsage, type WaiverUsage } from '../judge/waive.js';
import type { Rated } from '../model/draft.js';
import type { CheckOptions, UpdateOptions } from '../model/options.js';
import { finishReport, type ReportParts } from '../model/report.js';
import type { Finding, Report, Unchecked } from '../model/schemas/report.js';
import { appliedMigrations, recordedNames } from '../project/golden.js';
import { goldenStale, unrecordable } from '../rules/golden-stale.js';
import { migrationUnused } from '../rules/migration-unused.js';
import { ruleOf } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import { commandFromFlag } from '../targets/executable.js';
import { withWorkspace } from '../targets/workspace.js';
import { concludeContract, concludeRemoved } from './conclude-contract.js';
import { concludeMigrations, type Evidence, readEvidence } from './pending-migrations.js';
import { RecordPlan } from './record-plan.js';
import { addReviews } from './reviews.js';
import type { CaseOutcome, ContractPair, RunContext } from './run-case.js';
import { runCases } from './run-cases.js';
import { type Selection, selectCases, suiteDigest } from './selection.js';
import type { Suite } from './suite.js';

export interface GateOptions extends CheckOptions, UpdateOptions, Pick<RunContext, 'observe'> {
  /** For `update` and `migrate`, to which a case without a baseline is new rather than invalid. */
  isRecording?: boolean;
}

export interface Failure {
  /** A case id, or a contract's name. */
  subject: string;
  finding: Rated & Partial<Weakening>;
}

export interface GateResult {
  report: Report;
  /** When recording: the failures that no migration waives. */
  failures: Failure[];
  /** What the result would fail in its own contract, were it recorded. */
  ownFailures: Finding[];
  plan?: RecordPlan;
}

/** Gets both sides of every selected case, judges them, and works out what recording them would change. */
export function runGate(suite: Suite, options: GateOptions): Promise<GateResult> {
  return withWorkspace(async (workspace) => {
    const { isRecording = false, cli, cwd = process.cwd(), repeat = 1, observe } = options;
    const baseline = await chooseBaseline(suite.project, options, isRecording, workspace);
    const pending = suite.migrations.filter(({ id }) => baseline.isPending(id));
    const evidence = await Promise.all(pending.map((migration) => readEvidence(migration, suite, baseline)));
    const context: RunContext = {
      suite,
      workspace,
      pending,
      cli: cli === undefined ? undefined : commandFromFlag('--cli', cli, cwd),
      repeat,
      isRecording,
      plan: isRecording || baseline.description.kind === 'git' ? new RecordPlan(suite.project.tree) : undefined,
      display: options.display,
      observe(judged) {
        for (const trial of evidence.flatMap(({ trials }) => trials)) trial.observe(judged);
        return observe?.(judged);
      },
    };
    return new Gate(context, baseline, selectCases(suite, baseline, options), evidence, options).run();
  });
}

class Gate {
  private readonly parts: Required<Omit<ReportParts, 'cli' | 'shard' | 'recorded'>>;
  private readonly used: WaiverUsage['used'] = new Set();
  private readonly failures: Failure[] = [];
  private readonly ownFailures: Finding[] = [];

  constructor(
    private readonly context: RunContext,
    private readonly baseline: Baseline,
    private readonly selection: Selection,
    private readonly evidence: Evidence[],
    private readonly options: GateOptions,
  ) {
    this.parts = {
      baseline: baseline.description,
      errors: [...context.suite.errors],
      warnings: [],
      findings: [],
      cases: [],
      migrations: [],
      unchecked: [],
    };
  }

  async run(): Promise<GateResult> {
    const { context, selection, parts, options } = this;
    for (const [pair, outcomes] of await runCases(context, this.baseline, selection, options))
      await this.addContract(pair, outcomes);
    for (const name of selection.removed) {
      const findings = concludeRemoved(name, context.pending, { ...noWaiverUsage(), used: this.used });
      parts.findings.push(...collapse(findings));
      this.addFailures(name, findings);
    }
    const workloads = new Set(
      selection.contracts.flatMap(({ loaded, workloads: names }) => (loaded.written.workloads ? names : [])),
    );
    parts.warnings = [...workloads].flatMap((name) => context.suite.listing.warningsOf(name));
    const judgesMigrations = this.addMigrations();
    this.planLeftovers();
    const shard = options.shard && {
      ...options.shard,
      suite: await suiteDigest(selection, context.suite.project),
      judgesMigrations,
    };
    return {
      report: finishReport({ ...parts, cli: options.cli, shard }),
      failures: this.failures,
      ownFailures: this.ownFailures,
      plan: context.plan,
    };
  }

  private async addContract(pair: ContractPair, outcomes: CaseOutcome[]): Promise<void> {
    const { parts, context } = this;
    const { loaded } = pair;
    const usage: WaiverUsage = {
      used: this.used,
      retired: new Map(outcomes.flatMap((outcome) => [...outcome.usage.retired])),
    };
    for (const { report, receipt, errors, failures, usage: own } of outcomes) {
      report.receipt = (await receipt) ?? {};
      parts.cases.push(report);
      parts.errors.push(...errors);
      for (const entry of own.used) this.used.add(entry);
      this.addFailures(report.id, failures);
    }
    const base = await pair.base.catch(() => undefined);
    if (!base) return;

    const { findings, ownFailures, errors, unchecked } = concludeContract(pair, base, outcomes, context.pending, usage);
    await addReviews(
      findings,
      outcomes.flatMap(({ kept }) => kept ?? []),
    );
    const inFile = (finding: Finding): Finding => (finding.file ? finding : { ...finding, file: loaded.file });
    parts.findings.push(...collapse(findings, loaded.lines).map(inFile));
    parts.errors.push(...errors);
    parts.unchecked.push(...unchecked);
    this.addFailures(loaded.name, findings);

    // While something fails, `update` would refuse; that failure is the one cause to report.
    const isRecordable =
      outcomes.every(({ report }) => ['pass', 'review'].includes(report.verdict)) &&
      findings.every(({ severity }) => severity !== 'fail');
    if (!context.plan || !isRecordable) return;
    const own = collapse(
      ownFailures.map((finding) => ({ ...finding, contract: loaded.name })),
      loaded.lines,
    );
    this.ownFailures.push(...own);
    const changed = context.plan.finishContract(loaded);
    if (own.length === 0) this.addStale(changed, loaded.name);
    else if (!context.isRecording) parts.findings.push(...collapse(rate(own.map(unrecordable))));
  }

  private addFailures(subject: string, findings: Failure['finding'][]): void {
    for (const finding of findings) if (finding.severity === 'fail') this.failures.push({ subject, finding });
  }

  private addStale(changes: string[], contract?: string): void {
    if (this.context.isRecording || changes.length === 0) return;
    this.parts.findings.push(
      ...collapse(rate([{ ...goldenStale(changes, this.baseline.description.name), contract }])),
    );
  }

  /** Returns whether this run, with its sibling shards, sees all that a migration could waive. */
  private addMigrations(): boolean {
    const { parts, context, selection, evidence, options } = this;
    const isElsewhere = (id: string): boolean =>
      !selection.leavesOut([id]) && !parts.cases.some((known) => known.id === id);
    const concluded = concludeMigrations(evidence, context.suite.project, this.used, isElsewhere);
    parts.migrations = concluded.migrations;
    if (!options.reset) parts.findings.push(...collapse(concluded.unjustified));
    parts.unchecked.push(...concluded.unchecked);
    parts.warnings.push(...concluded.warnings);
    if (options.base === undefined || context.isRecording) return false;

    const isCutShort =
      parts.errors.length > 0 ||
      parts.cases.some(({ findings }) =>
        findings.some(({ rule, migration }) => migration === null && ruleOf(rule).isBlocking),
      );
    const isComplete = !options.cases?.length && !isCutShort;
    if (isComplete && !options.shard) parts.findings.push(...collapse(rate(migrationUnused(parts.migrations))));
    else if (context.pending.length > 0) parts.unchecked.push(unjudgedMigrations(isComplete));
    return isComplete;
  }

  /** The records of contracts that are gone, and the markers of the migrations that this run spends. */
  private planLeftovers(): void {
    const { context, selection, parts } = this;
    const { plan, suite } = context;
    const hasFailed = [...parts.findings, ...parts.cases.flatMap(({ findings }) => findings)].some(
      ({ severity, rule }) => severity === 'fail' && rule !== 'golden-stale',
    );
    if (!plan || hasFailed || parts.errors.length > 0) return;
    const renamed = selection.contracts.map(({ baseName }) => baseName);
    const orphans = recordedNames(suite.project.tree).filter(
      (name) => !suite.names.includes(name) && (selection.includes(name) || renamed.includes(name)),
    );
    const spent = context.pending.filter((migration) => !selection.leavesOut(migration.cases));
    const changes = [
      ...orphans.flatMap((name) => plan.removeContract(name)),
      ...spent.flatMap(({ id }) => plan.markApplied(id)),
    ];
    if (!parts.findings.some(({ rule }) => rule === 'golden-stale')) this.addStale(changes);
    // A migration that the branch applied and then withdrew was never spent.
    const isWithdrawn = (id: string): boolean =>
      this.baseline.isPending(id) && !suite.migrations.some((known) => known.id === id);
    for (const id of [...appliedMigrations(suite.project.tree)].filter(isWithdrawn)) plan.unmark(id);
  }
}

function unjudgedMigrations(isSharded: boolean): Unchecked {
  return {
    rule: 'migration-unused',
    reason: isSharded
      ? 'It is judged when `contract report` merges the shards.'
      : 'It needs a run in which every case is judged.',
  };
}
