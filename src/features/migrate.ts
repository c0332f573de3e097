import { Document, isSeq } from 'yaml';
import { repeatsOf } from '../judge/collapse.js';
import type { BaselineOptions, RunOptions } from '../model/options.js';
import { InvalidInput } from '../model/problem.js';
import { invalidReport } from '../model/report.js';
import type { Allowance, Justification, WrittenMigration } from '../model/schemas/migration.js';
import type { Report } from '../model/schemas/report.js';
import { canonicalJson } from '../model/value.js';
import { conclude, type Failure } from '../pipeline/conclude.js';
import { evaluate } from '../pipeline/evaluate.js';
import { withPlan } from '../pipeline/plan.js';
import { loadSuite } from '../pipeline/suite.js';
import { APPLIED, appliedMigrations } from '../project/golden.js';
import { identifyingField, MIGRATIONS, migrationFiles } from '../project/migrations.js';
import { NewFiles } from '../project/new-files.js';
import { schemaComment } from '../project/schema-comment.js';
import { checkName } from '../project/tree.js';
import { raisesBudget } from '../rules/justification-missing.js';
import { isBudgetRule, isWaivable } from '../rules/shared/registry.js';

export interface MigrateOptions extends RunOptions, BaselineOptions, Justification {
  id: string;
  reason: string;
}

export interface MigrateResult {
  /** The check that the migration was written from. */
  report: Report;
  /** Absent if there was nothing to declare. */
  written?: { file: string; text: string; needsJustification: boolean };
  /** How many failures no migration can waive. */
  unwaivable: number;
}

/** Writes a migration for today's failing findings. */
export async function migrate(options: MigrateOptions): Promise<MigrateResult> {
  try {
    const { id, reason, consumer, evidence, alternatives } = options;
    checkName(id);
    if (/^(WHY)?$/.test(reason.trim()))
      throw new InvalidInput('--reason gives no reason. Say why the change is made, for the reviewer.');
    const suite = await loadSuite(options);
    const { root, tree } = suite.project;
    const file = `${MIGRATIONS}/${id}.yaml`;
    const markers = [...appliedMigrations(tree)].map((name) => ({ name, file: `${APPLIED}/${name}` }));
    const taken = [...migrationFiles(tree), ...markers].find(({ name }) => name.toLowerCase() === id.toLowerCase());
    if (taken)
      throw new InvalidInput(`The id ${id} is taken, and a migration works once. Choose another id.`, {
        file: taken.file,
      });

    const { report, failures } = await withPlan(suite, { ...options, isRecording: true }, async (plan) =>
      conclude(plan, await evaluate(plan)),
    );
    const waivable = failures.filter(({ finding }) => isWaivable(finding.rule) && !finding.blocked);
    const unwaivable = failures.length - waivable.length;
    if (report.verdict === 'invalid' || waivable.length === 0) return { report, unwaivable };

    const allow = entriesFor(waivable);
    const isJustified = allow.some(raisesBudget) || Boolean(consumer ?? evidence ?? alternatives);
    const justification = { consumer: consumer ?? '', evidence: evidence ?? '', alternatives: alternatives ?? '' };
    const text = migrationText({
      reason,
      cases: [...new Set(waivable.map(({ subject }) => subject))],
      allow,
      ...(isJustified && { justification }),
    });
    const files = new NewFiles();
    files.write(root, file, schemaComment(suite.project, 'migration', file, files) + text);
    const needsJustification = allow.some(raisesBudget) && Object.values(justification).includes('');
    return {
      report: { ...report, recorded: { written: [file], removed: [] } },
      written: { file, text, needsJustification },
      unwaivable,
    };
  } catch (error) {
    return { report: invalidReport(error), unwaivable: 0 };
  }
}

function entriesFor(failures: Failure[]): Allowance[] {
  const contractOf = (subject: string): string => subject.replace(/\/.*/, '');
  const retired = new Set(
    failures.flatMap(({ subject, finding }) => (finding.retires ?? []).map((promise) => contractOf(subject) + promise)),
  );
  const entries = new Map<string, Allowance>();
  for (const subject of new Set(failures.map((failure) => failure.subject))) {
    // An entry also covers dropping the promise whose loss it waives.
    const findings = failures
      .filter((failure) => failure.subject === subject && !retired.has(subject + failure.finding.dropped))
      .map(({ finding }) => finding);
    for (const { first, count, path } of repeatsOf(findings)) {
      const { rule, span, id, key, budget, found, movedTo } = first;
      const field = identifyingField(rule);
      const to =
        rule === 'digest-changed' && count === 1 && typeof found === 'string' && found.length <= 200
          ? found
          : undefined;
      const entry: Allowance = {
        rule,
        path: field === 'path' || field === 'span' ? path : undefined,
        span,
        id,
        key,
        movedTo,
        to,
      };
      const isBounded = budget && (isBudgetRule(rule) || first.raise);
      const earlier = entries.get(canonicalJson(entry)) ?? entry;
      entries.set(canonicalJson(entry), earlier);
      if (isBounded)
        earlier.upTo = {
          ...earlier.upTo,
          [budget.metric]: Math.max(earlier.upTo?.[budget.metric] ?? 0, Math.ceil(budget.increase)),
        };
    }
  }
  return [...entries.values()];
}

const JUSTIFICATION_PROMPT =
  ' consumer: who reads the added output, and for which decision. evidence: a link, a file or a trial result.\n' +
  ' alternatives: why removing redundancy, or keeping the limit, is worse.';

function migrationText(migration: WrittenMigration): string {
  const document = new Document(migration, { aliasDuplicateObjects: false });
  const [cases, allow, justification] = ['cases', 'allow', 'justification'].map((key) => document.get(key, true));
  if (isSeq(cases)) cases.flow = true;
  if (isSeq(allow)) for (const entry of allow.items) Object.assign(entry as object, { flow: true });
  if (justification) Object.assign(justification, { commentBefore: JUSTIFICATION_PROMPT });
  return document.toString({ lineWidth: 0 });
}
