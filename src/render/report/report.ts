import type { MigrationReport, Report } from '../../model/schemas/report.js';
import { clip, counted } from '../../model/wording.js';
import { justifiedIncreases } from '../budget-review.js';
import {
  type Blocks,
  type Card,
  card,
  code,
  codeList,
  list,
  message,
  muted,
  type Page,
  type PageOptions,
  paragraph,
  type Section,
  strong,
} from '../page.js';
import {
  baselineName,
  type FindingGroup,
  groupFindings,
  isUnchanged,
  migrateCommand,
  tally,
  worstFirst,
} from '../summary.js';
import { caseSections, caseTable, changesetBlocks } from './cases.js';
import { findingCard, findingTitle, increaseCard, problemCards } from './finding.js';

const MOST_ROWS = 20;

export function reportPage(report: Report, { all = false }: PageOptions = {}): Page {
  const { verdict, baseline, shard, cases, errors, warnings, migrations, unchecked } = report;
  const groups = groupFindings(report);
  const waived = groups.filter(({ finding }) => finding.migration !== null);
  const rated = (severity: string): FindingGroup[] =>
    groups.filter(({ finding }) => finding.migration === null && finding.severity === severity);
  const cards = (some: FindingGroup[]): Card[] => some.map((group) => findingCard(group, all));
  const changed = worstFirst(cases).filter((result) => !isUnchanged(result));
  const notes = rated('note').map(({ finding, subjects }) =>
    muted(`NOTE ${finding.rule} ${clip(finding.path, 200)} · ${subjects.slice(0, 2).join(', ')} · ${finding.message}`),
  );
  const part = (title: string, noun: string, most: number, blocks: Blocks, rest?: Partial<Section>): Section => ({
    title,
    noun,
    most,
    blocks,
    isUntitled: true,
    ...rest,
  });
  const folded: Partial<Section> = { isFolded: true, only: ['markdown'] };
  const changesets = changed.map(
    (result) => !!result.changeset?.length && card(code(result.id), ...changesetBlocks(result)),
  );
  const skipped = unchecked.map(({ rule, contract, reason }) => [
    strong(rule),
    contract && [' for ', code(contract)],
    ': ',
    message(reason),
  ]);
  const against = baseline && baseline.kind !== 'none' ? `, against ${baselineName(report)}` : '';
  return {
    title: 'Output contract',
    verdict,
    summary: `${tally(report)}${against}${shard ? ` (shard ${shard.index}/${shard.count})` : ''}`,
    lead: nextSteps(report),
    sections: [
      part('Cases', 'case', MOST_ROWS, [caseTable(cases.length > MOST_ROWS ? worstFirst(cases) : cases)], {
        only: ['text'],
      }),
      part('Could not be checked', 'error', 10, problemCards(errors), { isVital: true }),
      part('Changed cases', 'changed case', 0, [caseTable(changed.slice(0, MOST_ROWS))], { only: ['markdown'] }),
      part('Failures', 'failure', 15, cards(rated('fail')), { isVital: true }),
      part(
        'Migrations',
        'migration',
        10,
        migrations.map((migration) => migrationCard(migration, waived, all)),
      ),
      part(
        'Budget review',
        'budget review',
        5,
        justifiedIncreases(report).map((increase) => increaseCard(increase, all)),
      ),
      part('To review', 'finding', 15, cards(rated('review'))),
      part('Waived findings', 'waived finding', 15, cards(waived)),
      part('Not checked', 'unchecked rule', 5, [list(skipped)], { isUntitled: false }),
      part('Warnings', 'warning', 5, problemCards(warnings, 'warning')),
      part('More changed cases', 'changed case', 0, [caseTable(changed.slice(MOST_ROWS))], folded),
      part('Notes', 'note', 5, [list(notes)], { only: ['text'] }),
      part('Notes', 'note', 0, cards(rated('note')), { isFolded: true, only: ['markdown', 'html'] }),
      part('What changed in each case', 'changeset', 0, changesets, folded),
      part('Unchanged cases', 'unchanged case', 0, [caseTable(cases.filter(isUnchanged))], folded),
      ...caseSections(cases, all),
    ],
  };
}

function nextSteps(report: Report): Blocks {
  const { verdict, recorded } = report;
  const { written = [], removed = [] } = recorded ?? {};
  const migrate = migrateCommand(report);
  return [
    migrate && paragraph('If the change is intended: ', code(migrate)),
    written.length > 0 && paragraph('Wrote ', codeList(written, 5), '.'),
    removed.length > 0 && paragraph('Removed ', codeList(removed, 5), '.'),
    recorded &&
      written.length + removed.length === 0 &&
      paragraph(verdict === 'pass' || verdict === 'review' ? 'The record is up to date.' : 'Nothing was recorded.'),
  ];
}

function migrationCard(
  { id, file, reason, trial, justification = {} }: MigrationReport,
  waived: FindingGroup[],
  all: boolean,
): Card {
  const own = waived.filter(({ finding }) => finding.migration === id);
  const shown = all ? own : own.slice(0, 30);
  const isInBudgetReview = trial || own.some(({ finding }) => finding.review);
  const lines = [
    ...Object.entries(isInBudgetReview ? {} : justification).map(([question, answer]) => `${question}: ${answer}`),
    ...shown.map(({ finding, subjects }) => [
      'waives ',
      findingTitle(finding),
      subjects.length > 0 && [' in ', codeList(subjects)],
    ]),
    ...(own.length > shown.length ? [`waives ${counted(own.length - shown.length, 'more finding')}`] : []),
    ...(own.length === 0 ? ['waives nothing in this run'] : []),
  ];
  return {
    ...card([strong(id), ' · ', code(file)], { type: 'quote', text: reason, isProse: true }, list(lines)),
    label: 'migration',
  };
}
