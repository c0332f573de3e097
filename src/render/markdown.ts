import type { CaseReport, MigrationReport, Problem, Report } from '../model/schemas/report.js';
import { clip, counted, formatNumber } from '../model/wording.js';
import { justifiedIncreases } from './budget-review.js';
import { markdownBlock, markdownCode, markdownMessage, markdownRow, markdownText } from './markdown-escape.js';
import { codeList, findingBlock, findingTitle, increaseBlocks, quotedLines, shortener } from './markdown-finding.js';
import { fitPage, type Section } from './markdown-fit.js';
import {
  baselineName,
  deltaCause,
  type FindingGroup,
  groupFindings,
  groupProblems,
  isUnchanged,
  migrateCommand,
  sourceOf,
  tally,
  tokenDelta,
  worstFirst,
} from './summary.js';

export interface MarkdownOptions {
  /** Leave nothing out. */
  all?: boolean;
  /** The most bytes of the page; by default it fits a pull request's comment. */
  limit?: number;
}

/** GitHub takes 65,536 characters. */
export const COMMENT_BYTES = 65_000;

const MOST = { openRows: 20, waived: 30 };

const ICONS = { pass: '✅', review: '👀', fail: '❌', invalid: '⚠️' } as const;

const CASE_HEADER = `| Case | Verdict | Base tokens | Candidate tokens | Change | Cause | Bytes |
|---|---|--:|--:|--:|---|--:|`;

export function renderMarkdown(report: Report, { all = false, limit }: MarkdownOptions = {}): string {
  const groups = groupFindings(report);
  const open = groups.filter(({ finding }) => finding.migration === null);
  const waived = groups.filter(({ finding }) => finding.migration !== null);
  const rated = (severity: string): FindingGroup[] => open.filter(({ finding }) => finding.severity === severity);
  const blocks = (some: FindingGroup[]): string[] => some.map((group) => findingBlock(group, all));
  const problems = (some: Problem[]): string[] => groupProblems(some).map((group) => problemBlock(group, all));
  const changed = worstFirst(report.cases).filter((known) => !isUnchanged(known));
  const table = (title: string, noun: string, cases: CaseReport[]): Section => ({
    title,
    noun,
    entries: cases.map(caseRow),
    lines: { header: CASE_HEADER },
  });

  // In the order in which they are read, which is also the order in which they get room.
  const sections: Section[] = [
    { title: 'Could not be checked', noun: 'error', entries: problems(report.errors), isVital: true },
    table('Changed cases', 'changed case', changed.slice(0, MOST.openRows)),
    { title: 'Failures', noun: 'failure', entries: blocks(rated('fail')), isVital: true },
    {
      title: 'Migrations',
      noun: 'migration',
      entries: report.migrations.map((migration) => migrationBlock(migration, waived, all)),
    },
    {
      title: 'Budget review',
      noun: 'budget review block',
      entries: justifiedIncreases(report).flatMap((increase) => increaseBlocks(increase, all)),
    },
    { title: 'To review', noun: 'review finding', entries: blocks(rated('review')) },
    { title: 'Waived findings', noun: 'waived finding', entries: blocks(waived) },
    { title: 'Not checked', noun: 'unchecked rule', entries: report.unchecked.map(uncheckedLine), lines: {} },
    { title: 'Warnings', noun: 'warning', entries: problems(report.warnings) },
    { ...table('More changed cases', 'changed case', changed.slice(MOST.openRows)), isFolded: true },
    { title: 'Notes', noun: 'note', entries: blocks(rated('note')), isFolded: true },
    { title: 'What changed in each case', noun: 'changeset', entries: changed.flatMap(changesetBlock), isFolded: true },
    { ...table('Unchanged cases', 'unchanged case', report.cases.filter(isUnchanged)), isFolded: true },
  ];
  return fitPage(head(report), sections, limit ?? (all ? Number.POSITIVE_INFINITY : COMMENT_BYTES));
}

function head(report: Report): string {
  const { verdict, baseline, shard, recorded } = report;
  const against =
    baseline && baseline.kind !== 'none' ? `, against ${markdownText(clip(baselineName(report), 200))}` : '';
  const part = shard ? ` (shard ${shard.index}/${shard.count})` : '';
  const migrate = migrateCommand(report);
  return [
    `## ${ICONS[verdict]} Output contract: ${verdict}`,
    `${tally(report)}${against}${part}.`,
    migrate && `If the change is intended: ${markdownCode(clip(migrate, 300))}`,
    recorded?.written.length && `Wrote ${codeList(recorded.written)}.`,
    recorded?.removed.length && `Removed ${codeList(recorded.removed)}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function caseRow(known: CaseReport): string {
  const { id, verdict, base, candidate } = known;
  const figure = (count: number | undefined): string => (count === undefined ? '-' : formatNumber(count));
  const bytes = new Set([figure(base?.bytes), figure(candidate?.bytes)]);
  return markdownRow([
    markdownCode(clip(id, 200)),
    `${ICONS[verdict]} ${verdict}`,
    figure(base?.tokens),
    figure(candidate?.tokens),
    tokenDelta(known),
    deltaCause(known),
    [...bytes].join(' → '),
  ]);
}

function problemBlock({ problem, cases }: { problem: Problem; cases: string[] }, all: boolean): string {
  const [first = '', ...rest] = problem.message.split('\n');
  const where = codeList([sourceOf(problem), ...cases].filter(Boolean));
  // What a program printed last says why it stopped.
  const printed = quotedLines((all ? rest : rest.slice(-12)).join('\n'), '', all);
  return [
    (where && `${where}: `) + markdownMessage(shortener(all)(first, 1000)),
    ...(printed.length > 0 ? [markdownBlock(printed.join('\n'))] : []),
  ].join('\n\n');
}

function migrationBlock(migration: MigrationReport, waived: FindingGroup[], all: boolean): string {
  const { id, file, reason, justification = {} } = migration;
  const prose = (text: string): string => markdownText(shortener(all)(text, 1500));
  const own = waived.filter(({ finding }) => finding.migration === id);
  const shown = all ? own : own.slice(0, MOST.waived);
  const isInBudgetReview = migration.trial || own.some(({ finding }) => finding.review);
  const lines = [
    ...Object.entries(isInBudgetReview ? {} : justification).map(
      ([question, answer]) => `${question}: ${prose(answer)}`,
    ),
    ...shown.map((group) => `waives ${findingTitle(group)}`),
    ...(own.length > shown.length ? [`waives ${counted(own.length - shown.length, 'more finding')}`] : []),
    ...(own.length === 0 ? ['waives nothing in this run'] : []),
  ];
  return [
    `**${markdownCode(id)}** · ${markdownCode(file)}`,
    `> ${prose(reason)}`,
    lines.map((line) => `- ${line}`).join('\n'),
  ].join('\n\n');
}

function uncheckedLine({ rule, contract, reason }: Report['unchecked'][number]): string {
  return `- **${rule}**${contract ? ` for ${markdownCode(contract)}` : ''}: ${markdownMessage(reason)}`;
}

function changesetBlock({ id, changeset = [], changesetOmitted }: CaseReport): string[] {
  if (changeset.length === 0) return [];
  const line = (mark: string, path: string, value: unknown): string[] =>
    value === undefined ? [] : [clip(`${mark} ${path}: ${JSON.stringify(value)}`, 300).replaceAll('\n', '\\n')];
  const lines = changeset.flatMap(({ path, oldValue, value }) => [
    ...line('-', path, oldValue),
    ...line('+', path, value),
  ]);
  if (changesetOmitted) lines.push(`  … ${counted(changesetOmitted, 'more change')}`);
  return [`${markdownCode(id)}\n\n${markdownBlock(lines.join('\n'), 'diff')}`];
}
