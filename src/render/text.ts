import type { Problem, Report } from '../model/schemas/report.js';
import { clip, counted, formatNumber, listed } from '../model/wording.js';
import { justifiedIncreases } from './budget-review.js';
import { alignColumns, OUTCOME_STYLE, type Paint, painter } from './paint.js';
import {
  baselineName,
  deltaCause,
  groupFindings,
  groupProblems,
  isUnchanged,
  migrateCommand,
  sourceOf,
  tally,
  tokenDelta,
  worstFirst,
} from './summary.js';
import { findingLines, increaseLines } from './text-finding.js';
import { plain, plainLine } from './visible.js';

export interface TextOptions {
  color?: boolean;
  /** Leave nothing out. */
  all?: boolean;
}

const MOST = { rows: 20, findings: 15, notes: 5, problems: 10 };

export function renderText(report: Report, { color = false, all = false }: TextOptions = {}): string {
  const paint = painter(color);
  const bounded = <T>(entries: T[], most: number, noun: string, render: (entry: T) => string[]): string[][] => {
    const shown = all ? entries : entries.slice(0, most);
    const left = entries.length - shown.length;
    return [...shown.map(render), ...(left > 0 ? [[leftOut(counted(left, `more ${noun}`), paint)]] : [])];
  };
  const groups = groupFindings(report);
  const notes = groups.filter(({ finding }) => finding.severity === 'note');
  const blocks = [
    sizeTable(report, paint, all),
    ...bounded(groups.slice(0, groups.length - notes.length), MOST.findings, 'finding', (group) =>
      findingLines(group, paint, all),
    ),
    bounded(notes, MOST.notes, 'note', ({ finding, subjects }) => [
      paint(
        'dim',
        plainLine(`NOTE ${finding.rule} ${clip(finding.path, 200)} · ${listed(subjects, 2)} · ${finding.message}`),
      ),
    ]).flat(),
    bounded(report.migrations, MOST.problems, 'migration', ({ id, reason }) => [
      plainLine(`Migration ${id}: ${clip(reason.trim(), 300)}`),
    ]).flat(),
    ...bounded(justifiedIncreases(report), MOST.notes, 'budget review', (increase) =>
      increaseLines(increase, paint, all),
    ),
    bounded(report.unchecked, MOST.notes, 'unchecked rule', ({ rule, contract, reason }) => [
      plainLine(`Not checked: ${rule}${contract ? ` for ${contract}` : ''}. ${reason}`),
    ]).flat(),
    ...bounded(groupProblems(report.warnings), MOST.notes, 'warning', (group) =>
      problemLines(paint('yellow', 'WARNING'), group),
    ),
    ...bounded(groupProblems(report.errors), MOST.problems, 'error', (group) =>
      problemLines(paint('magenta', 'ERROR'), group),
    ),
    closingLines(report, paint),
  ];
  return `${blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

export function leftOut(what: string, paint: Paint): string {
  return paint('dim', `… ${what}; see them with --all or --json.`);
}

function sizeTable({ cases }: Report, paint: Paint, all: boolean): string[] {
  if (cases.length === 0) return [];
  const shown =
    all || cases.length <= MOST.rows
      ? cases
      : worstFirst(cases)
          .filter((known) => !isUnchanged(known))
          .slice(0, MOST.rows);
  const tokens = (count: number | undefined): string => (count === undefined ? '-' : formatNumber(count));
  const rows = shown.map((known) => [
    plainLine(known.id),
    known.verdict,
    tokens(known.base?.tokens),
    tokens(known.candidate?.tokens),
    tokenDelta(known),
    deltaCause(known),
  ]);
  const table = alignColumns(
    [['case', 'verdict', 'base', 'candidate', 'change', '(tokens)'], ...rows],
    [2, 3, 4],
    (cell, row, column) => {
      const verdict = shown[row - 1]?.verdict;
      if (!verdict || column === 5) return paint('dim', cell);
      return column === 1 ? paint(OUTCOME_STYLE[verdict], cell) : cell;
    },
  );
  const unchanged = shown.length < cases.length ? cases.filter(isUnchanged).length : 0;
  const changed = cases.length - shown.length - unchanged;
  const rest = [
    changed > 0 ? counted(changed, 'more changed case') : '',
    unchanged > 0 ? counted(unchanged, 'unchanged case') : '',
  ].filter(Boolean);
  return [...(shown.length > 0 ? table : []), ...(rest.length > 0 ? [leftOut(rest.join(' and '), paint)] : [])];
}

export function problemLines(label: string, { problem, cases }: { problem: Problem; cases: string[] }): string[] {
  const where = [sourceOf(problem), listed(cases, 4)].filter(Boolean).join(' · ');
  const [first = '', ...rest] = plain(problem.message)
    .split('\n')
    .map((line) => clip(line, 1000));
  const printed = rest.slice(-12).map((line) => `  | ${line}`);
  return where ? [`${label} ${plainLine(where)}`, `  ${first}`, ...printed] : [`${label} ${first}`, ...printed];
}

function closingLines(report: Report, paint: Paint): string[] {
  const { verdict, recorded, shard, baseline } = report;
  const against = baseline && baseline.kind !== 'none' ? `, against ${baselineName(report)}` : '';
  const part = shard ? ` (shard ${shard.index}/${shard.count})` : '';
  const lines = [
    `${paint('bold', paint(OUTCOME_STYLE[verdict], verdict.toUpperCase()))} ${plainLine(`${tally(report)}${against}${part}`)}`,
  ];
  const migrate = migrateCommand(report);
  if (migrate) lines.push(plainLine(`If the change is intended: ${migrate}`));
  if (!recorded) return lines;
  const { written, removed } = recorded;
  if (written.length > 0) lines.push(plainLine(`Wrote ${listed(written)}.`));
  if (removed.length > 0) lines.push(plainLine(`Removed ${listed(removed)}.`));
  if (written.length + removed.length === 0)
    lines.push(verdict === 'pass' || verdict === 'review' ? 'The record is up to date.' : 'Nothing was recorded.');
  return lines;
}
