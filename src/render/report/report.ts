import { isAboutSize } from '../../judge/causes.js';
import { memoize } from '../../model/memo.js';
import type { CaseReport, Finding, MigrationReport, Report } from '../../model/schemas/report.js';
import { counted, formatNumber } from '../../model/wording.js';
import { ruleOf } from '../../rules/shared/registry.js';
import {
  type Block,
  type Blocks,
  type Card,
  card,
  code,
  codeList,
  joined,
  type LabelledPhrase,
  list,
  message,
  muted,
  type Page,
  type PageFormat,
  type PageOptions,
  type Phrase,
  paragraph,
  type Section,
  spansOf,
  strong,
} from '../page.js';
import { acceptCommand, baselineName, isUnchanged, signed, tally, worstFirst } from '../summary.js';
import { increaseCard } from './budget.js';
import { caseSections, caseTable, changesetBlocks } from './cases.js';
import { breachOf, lossOf, problemCards, storyCard, storyLine, storyTitle } from './finding.js';
import { type Story, storiesOf } from './stories.js';

/** How much a report shows. What has no room is folded in Markdown, and counted in text. */
export interface Room {
  /** Stories in full, over all sections. */
  cards: number;
  /** Stories in each section, those in one line included. */
  stories: number;
  /** Rows of a table or a list. */
  rows: number;
  /** Lines of evidence from each side. */
  quoted: number;
  /** Text opens with the overview too, since its end is not on the first screen. */
  isLong?: boolean;
}

const ALL = Number.POSITIVE_INFINITY;
const WHOLE: Room = { cards: ALL, stories: ALL, rows: ALL, quoted: 12 };
const IN_BROWSER: Room = { ...WHOLE, cards: 100, stories: 300 };

export function reportPage(
  report: Report,
  format: PageFormat,
  { all = false }: PageOptions = {},
  room = all ? WHOLE : IN_BROWSER,
): Page {
  const { verdict, baseline, shard, cases, errors, warnings, migrations, unchecked } = report;
  const stories = memoize(report, 'stories', () => storiesOf(report));
  const waived = stories.filter(({ finding }) => finding.migration !== null);
  const [failures = [], reviews = [], notes = []] = ['fail', 'review', 'note'].map((severity) =>
    stories.filter(({ finding }) => finding.migration === null && finding.severity === severity),
  );
  // The budget review tells of a justified increase.
  const declared = waived.filter(({ finding }) => !finding.review);
  const inFull = new Set([...failures, ...reviews, ...declared].slice(0, room.cards));
  const advised = new Set<string>();
  const cards = (some: Story[]): Card[] => some.map((story) => storyCard(story, { all, quoted: room.quoted, advised }));
  const section = (title: string, noun: string, blocks: Blocks, rest?: Partial<Section>): Section => ({
    title,
    noun,
    blocks,
    isUntitled: true,
    ...rest,
  });
  const folded = (title: string, noun: string, blocks: () => Blocks): Section[] =>
    format === 'markdown' ? [section(title, noun, blocks(), { isFolded: true })] : [];
  const told = (title: string, noun: string, some: Story[], isVital = false, most = room.stories): Section[] => {
    const [first, rest] = [some.filter((story) => inFull.has(story)), some.filter((story) => !inFull.has(story))];
    const lines = rest.slice(0, Math.max(0, most - first.length));
    const brief = [list(lines.map(storyLine)), leftOut(rest.slice(lines.length), format)];
    return [
      section(title, noun, cards(first), { isVital }),
      section(first.length > 0 ? `${title}, in brief` : title, 'line', brief, { isVital }),
      ...folded(`${title}, in full`, noun, () => cards(rest)).map((each) => ({ ...each, isVital })),
    ];
  };

  const changed = worstFirst(cases).filter((result) => !isUnchanged(result));
  const listedCases =
    format === 'text' && !room.isLong && cases.length <= room.rows ? cases : changed.slice(0, room.rows);
  const skipped = unchecked.map(({ rule, contract, reason }) => [
    strong(rule),
    contract && [' for ', code(contract)],
    ': ',
    message(reason),
  ]);
  const against = baseline && baseline.kind !== 'none' ? `, against ${baselineName(report)}` : '';
  const summary = `${tally(report)}${against}${shard ? ` (shard ${shard.index}/${shard.count})` : ''}`;
  const most = Math.min(room.rows, 5);
  const overview = overviewOf(failures, reviews, changed);
  const opening = [
    paragraph(strong(`Output contract: ${verdict}`), `, ${summary}`),
    overview,
    ...nextSteps(report).slice(0, 1),
  ];
  return {
    title: 'Output contract',
    verdict,
    summary,
    lead: [format !== 'text' && failures.length + reviews.length > 1 && overview, ...nextSteps(report)],
    sections: [
      section('Overview', 'line', room.isLong ? opening : [], { only: ['text'] }),
      section('Could not be checked', 'error', problemCards(errors), { most: 2 * most, isVital: true }),
      section('Changed cases', 'changed case', [caseTable(listedCases), casesLeftOut(cases, listedCases, format)], {
        only: ['text', 'markdown'],
      }),
      section('More failing cases', 'line', [otherFailingCases(changed.slice(room.rows))], { isVital: true }),
      ...told('Failures', 'failure', failures, true),
      section(
        'Migrations',
        'migration',
        migrations.map((migration) => migrationCard(migration, waived, room.stories)),
        { most },
      ),
      section(
        'Budget review',
        'budget review',
        migrations.map((migration) => increaseCard(migration, waived, Math.ceil(room.stories / 6))),
        { most },
      ),
      // Failures get the room first.
      ...told(
        'To review',
        'review finding',
        reviews,
        false,
        room.cards < failures.length + 2 ? Math.min(room.stories, 6) : room.stories,
      ),
      // Their migrations name them.
      ...told(
        'Waived findings',
        'waived finding',
        format === 'text' ? declared.filter((story) => inFull.has(story)) : declared,
        false,
        0,
      ),
      section('Not checked', 'unchecked rule', [list(skipped)], { most, isUntitled: false }),
      section('Warnings', 'warning', problemCards(warnings, 'warning'), { most }),
      format === 'text'
        ? section('Notes', 'note', [list(notes.map(storyLine))], { most })
        : section('Notes', 'note', cards(notes.slice(0, format === 'html' ? room.stories : ALL)), { isFolded: true }),
      ...folded('More changed cases', 'changed case', () => [caseTable(changed.slice(room.rows))]),
      ...folded('What changed in each case', 'changeset', () =>
        changed.map((result) => !!result.changeset?.length && card(code(result.id), ...changesetBlocks(result))),
      ),
      ...folded('Unchanged cases', 'unchanged case', () => [caseTable(cases.filter(isUnchanged))]),
      ...(format === 'html' ? caseSections(cases, all) : []),
    ],
  };
}

/** What was lost, what else fails, what grew, and how much there is to review. */
function overviewOf(failures: Story[], reviews: Story[], changed: CaseReport[]): Block {
  const some = (phrases: Phrase[], most = 5): Phrase[] =>
    joined(
      [...phrases.slice(0, most), phrases.length > most && `and ${formatNumber(phrases.length - most)} more`],
      '; ',
    );
  const isLoss = (story: Story): boolean => spansOf(lossOf(story)).length > 0;
  const grown = changed
    .map(({ id, base, candidate, findings }) => ({
      id,
      by: base && candidate ? candidate.tokens - base.tokens : 0,
      excess: excessOf(findings),
    }))
    .filter(({ by, excess }) => by > 0 || excess)
    .sort((a, b) => Number(Boolean(b.excess)) - Number(Boolean(a.excess)) || b.by - a.by);
  const isOfCaseSize = ({ finding }: Story): boolean => isAboutSize(finding) && !finding.contract && !finding.output;
  const broken = failures.filter((story) => !isLoss(story) && !isOfCaseSize(story));
  const facts: LabelledPhrase[] = [
    ['Lost', some(failures.filter(isLoss).map(lossOf))],
    [
      'Broken',
      some(
        (broken.length < failures.length || broken.length > 1
          ? broken.filter(({ finding }) => !ruleOf(finding.rule).isMendedByRecording)
          : broken
        ).map(breachOf),
        3,
      ),
    ],
    [
      'Grew',
      some(
        grown.map(({ id, by, excess }) => [code(id), ` ${signed(by)} tokens`, excess && `, ${excess}`]),
        3,
      ),
    ],
    ['To review', rulesOf(reviews)],
  ];
  return { type: 'facts', facts: facts.filter(([, text]) => spansOf(text).length > 0) };
}

function excessOf(findings: Finding[]): string | undefined {
  const { budget } =
    findings.find((each) => each.severity === 'fail' && each.budget && isAboutSize(each) && !each.output) ?? {};
  const unit = budget?.metric === 'tokens' ? '' : ` in ${budget?.metric}`;
  return budget && `${formatNumber(budget.measured - budget.limit)} over its limit${unit}`;
}

/** Such as `key-removed (3), value-changed`. */
function rulesOf(stories: Story[]): string {
  const counts = new Map<string, number>();
  for (const { occurrences } of stories)
    for (const rule of new Set(occurrences.map(({ finding }) => finding.rule)))
      counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [...counts].map(([rule, count]) => (count > 1 ? `${rule} (${formatNumber(count)})` : rule)).join(', ');
}

function leftOut(stories: Story[], format: PageFormat): Block | false {
  if (stories.length === 0 || (format === 'markdown' && stories[0]?.finding.migration)) return false;
  const where = format === 'markdown' ? 'in the fold below' : 'with --all or --json';
  return paragraph(muted(`… ${counted(stories.length, 'more finding')}; see them ${where}: ${rulesOf(stories)}.`));
}

function casesLeftOut(cases: CaseReport[], listed: CaseReport[], format: PageFormat): Block | false {
  const unchanged = listed === cases ? 0 : cases.filter(isUnchanged).length;
  const changed = cases.length - listed.length - unchanged;
  const rest = [
    changed > 0 && counted(changed, 'more changed case'),
    unchanged > 0 && counted(unchanged, 'unchanged case'),
  ].filter(Boolean);
  return (
    format === 'text' && rest.length > 0 && paragraph(muted(`… ${rest.join(' and ')}; see them with --all or --json.`))
  );
}

/** Every failing case is named, in a few lines however many there are. */
function otherFailingCases(cases: CaseReport[]): Block {
  const ids = cases.filter(({ verdict }) => verdict === 'fail' || verdict === 'invalid').map(({ id }) => id);
  const inLine = Math.max(20, Math.ceil(ids.length / 4));
  const lines = Array.from({ length: Math.ceil(ids.length / inLine) }, (_, line) =>
    ids.slice(line * inLine, (line + 1) * inLine),
  );
  return list(lines.map((some) => ['Also failing: ', codeList(some, inLine)]));
}

function nextSteps(report: Report): Blocks {
  const { verdict, recorded } = report;
  const { written = [], removed = [] } = recorded ?? {};
  const accept = acceptCommand(report);
  return [
    accept && paragraph('If the change is intended: ', code(accept)),
    written.length > 0 && paragraph('Wrote ', codeList(written, 5), '.'),
    removed.length > 0 && paragraph('Removed ', codeList(removed, 5), '.'),
    recorded &&
      written.length + removed.length === 0 &&
      paragraph(verdict === 'pass' || verdict === 'review' ? 'The record is up to date.' : 'Nothing was recorded.'),
  ];
}

function migrationCard(
  { id, file, reason, trial, justification = {} }: MigrationReport,
  waived: Story[],
  most: number,
): Card {
  const own = waived.filter(({ finding }) => finding.migration === id);
  const isInBudgetReview = trial || own.some(({ finding }) => finding.review);
  const lines = [
    ...Object.entries(isInBudgetReview ? {} : justification).map(([question, answer]) => `${question}: ${answer}`),
    ...own
      .slice(0, most)
      .map((story) => ['waives ', storyTitle(story), story.subjects.length > 0 && [' in ', codeList(story.subjects)]]),
    ...(own.length > most ? [`waives ${formatNumber(own.length - most)} more: ${rulesOf(own.slice(most))}`] : []),
    ...(own.length === 0 ? ['waives nothing in this run'] : []),
  ];
  return {
    ...card([strong(id), ' · ', code(file)], { type: 'quote', text: reason, isProse: true }, list(lines)),
    label: 'migration',
  };
}
