import { groupBy } from '../../model/group.js';
import { VERDICTS } from '../../model/verdict.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import {
  type Block,
  badge,
  type Card,
  card,
  code,
  codeList,
  joined,
  list,
  message,
  muted,
  type Page,
  type Phrase,
  paragraph,
  type Table,
} from '../../render/page.js';
import { signed } from '../../render/summary.js';
import { type CaseStep, type History, type HistoryEntry, type Sighting, type SizeStep, shortHash } from './result.js';

const SUBJECT_LENGTH = 72;
const MOST_FINDINGS = 5;

/** One case through the commits, under its latest name. `position` counts the commits from 1. */
interface Series {
  id: string;
  steps: (CaseStep & { entry: HistoryEntry; position: number })[];
}

export function historyPage({ range, live, commits, warnings }: History): Page {
  const series = seriesOf(commits);
  const newestFirst = commits.toReversed();
  return {
    title: `History of ${range}`,
    summary: live
      ? `${counted(commits.length, 'commit')}, run under today's contracts`
      : `${counted(commits.length, 'commit')} changed the record`,
    sections: [
      { title: 'Tokens by commit', blocks: series.map(chartOf), only: ['html'] },
      { title: 'Commits', noun: 'commit', most: 50, blocks: newestFirst.map(commitCard) },
      { title: 'Cases', noun: 'case', blocks: [casesTable(series)], isVital: true },
      { title: 'Lost and gained', noun: 'change', blocks: [sightingsTable(commits)], isVital: true },
      { title: 'Warnings', blocks: warnings.map((warning) => paragraph(message(warning.message))), isVital: true },
    ],
    closing: closingOf(commits, live),
  };
}

const commitOf = ({ commit, subject }: HistoryEntry): Phrase => [
  code(shortHash(commit)),
  ' ',
  clip(subject, SUBJECT_LENGTH),
];

function commitCard(entry: HistoryEntry): Card {
  const { verdict, date, cases, migrations, notes } = entry;
  // A run lists every case, though most are as they were.
  const changed = entry.verdict ? cases.filter(({ before, sizes }) => before?.tokens !== sizes?.tokens) : cases;
  return card(
    [verdict && [badge(verdict), ' '], commitOf(entry), ' ', muted(date.slice(0, 10))],
    { type: 'table', rows: changed.flatMap(stepRows), numeric: [1, 2] },
    list([
      ...findingLines(entry),
      ...migrations.map(({ id, reason }) => ['Migration ', code(id), ': ', reason]),
      ...notes.map(message),
    ]),
  );
}

const outputName = (id: string, output?: string): string => (output ? `${id}+${output}` : id);

function stepRows(step: CaseStep): Phrase[][] {
  const { id, renamedFrom, outputs = [] } = step;
  return [sizeRow(id, step, renamedFrom), ...outputs.map((other) => sizeRow(outputName(id, other.output), other))];
}

function sizeRow(id: string, { before, sizes }: SizeStep, renamedFrom?: string): Phrase[] {
  const change = before && sizes ? signed(sizes.tokens - before.tokens) : sizes ? 'new' : 'gone';
  return [id, sizes ? counted(sizes.tokens, 'token') : '', change, renamedFrom && `renamed from ${renamedFrom}`];
}

/** One line for each rule and place, with its cases. */
function findingLines({ findings = [] }: HistoryEntry): Phrase[] {
  const failuresFirst = findings.toSorted((a, b) => Number(b.severity === 'fail') - Number(a.severity === 'fail'));
  const groups = groupBy(failuresFirst, ({ rule, path, span, migration }) =>
    JSON.stringify([rule, path, span, migration]),
  );
  const lines = [...groups.values()].flatMap((group): Phrase[] =>
    group
      .slice(0, 1)
      .map(({ severity, rule, path, span, migration }) =>
        joined(
          [
            badge(severity, rule),
            code(span ?? path),
            [
              'in ',
              codeList(
                group.map((finding) =>
                  outputName(finding.case ?? finding.contract ?? finding.file ?? '', finding.output),
                ),
              ),
            ],
            migration && `(waived by ${migration})`,
          ],
          ' ',
        ),
      ),
  );
  return lines.length > MOST_FINDINGS
    ? [...lines.slice(0, MOST_FINDINGS), `and ${formatNumber(lines.length - MOST_FINDINGS)} more, which --json lists`]
    : lines;
}

function seriesOf(commits: readonly HistoryEntry[]): Series[] {
  const byId = new Map<string, Series['steps']>();
  for (const [index, entry] of commits.entries())
    for (const step of entry.cases) {
      const steps = byId.get(step.renamedFrom ?? step.id) ?? [];
      byId.delete(step.renamedFrom ?? step.id);
      steps.push({ ...step, entry, position: index + 1 });
      byId.set(step.id, steps);
    }
  return [...byId].map(([id, steps]) => ({ id, steps })).sort((a, b) => (a.id < b.id ? -1 : 1));
}

function casesTable(series: readonly Series[]): Table {
  const rows = series.map(({ id, steps }) => {
    const first = steps.flatMap(({ before, sizes }) => [before, sizes]).find(Boolean);
    const last = steps.at(-1)?.sizes;
    const growthOf = ({ before, sizes }: CaseStep): number => (before && sizes ? sizes.tokens - before.tokens : 0);
    const largest = steps.reduce((most, step) => (growthOf(step) > growthOf(most) ? step : most));
    return [
      id,
      first ? formatNumber(first.tokens) : '',
      last ? formatNumber(last.tokens) : 'gone',
      ...(growthOf(largest) > 0 ? [signed(growthOf(largest)), commitOf(largest.entry)] : ['', '']),
    ];
  });
  return { type: 'table', head: ['case', 'tokens at first', 'at last', 'most growth', 'in'], rows, numeric: [1, 2, 3] };
}

function chartOf({ id, steps }: Series): Block {
  const start = steps
    .slice(0, 1)
    .flatMap(({ before, position }) =>
      before ? { x: position - 1, y: before.tokens, label: `Before: ${counted(before.tokens, 'token')}` } : [],
    );
  const points = steps.flatMap(({ sizes, entry, position }) =>
    sizes
      ? {
          x: position,
          y: sizes.tokens,
          label: `${shortHash(entry.commit)} ${entry.subject}: ${counted(sizes.tokens, 'token')}`,
        }
      : [],
  );
  return {
    type: 'chart',
    caption: code(id),
    units: { x: 'commit', y: 'token' },
    series: [{ points: [...start, ...points] }],
    isWide: true,
  };
}

function sightingsTable(commits: readonly HistoryEntry[]): Table {
  const rowsOf = (entry: HistoryEntry, event: 'lost' | 'gained'): Phrase[][] => {
    const subjectOf = ({ path, span }: Sighting): string => path ?? `"${span}"`;
    return [...new Set(entry[event].map(subjectOf))].map((subject) => [
      code(subject),
      badge(event === 'lost' ? 'fail' : 'pass', event),
      commitOf(entry),
      codeList(
        entry[event].filter((seen) => subjectOf(seen) === subject).map((seen) => outputName(seen.case, seen.output)),
      ),
    ]);
  };
  return {
    type: 'table',
    head: ['what', 'was', 'at', 'in'],
    rows: commits.flatMap((entry) => [...rowsOf(entry, 'gained'), ...rowsOf(entry, 'lost')]),
  };
}

function closingOf(commits: readonly HistoryEntry[], live: boolean): string | undefined {
  if (commits.length === 0)
    return live
      ? 'The range holds no commit.'
      : 'No commit of this range changed an output in golden/. To run the commits themselves, add --live.';
  if (!live) return undefined;
  const count = (verdict: HistoryEntry['verdict']): number =>
    commits.filter((entry) => entry.verdict === verdict).length;
  const tally = [...VERDICTS, undefined]
    .filter((verdict) => count(verdict) > 0)
    .map((verdict) => `${formatNumber(count(verdict))} ${verdict ?? 'without a verdict'}`);
  return `Of ${counted(commits.length, 'commit')}: ${tally.join(', ')}.`;
}
