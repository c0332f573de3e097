import type { MigrationReport, Problem, Report } from '../../model/schemas/report.js';
import type { Verdict } from '../../model/verdict.js';
import { formatNumber } from '../../model/wording.js';
import { type JustifiedIncrease, justifiedIncreases } from '../budget-review.js';
import { baselineName, groupProblems, migrateCommand, sourceOf, tally, worstFirst } from '../summary.js';
import { caseBlock, type Room } from './case.js';
import { factList, findingCard } from './finding.js';
import { badge, type Content, html, type Markup, prose, section } from './markup.js';
import { page } from './page.js';
import { REPORT_STYLES } from './report-styles.js';
import { unitCharts } from './unit-chart.js';

/** A browser lays out only what is unfolded. */
const MOST_UNFOLDED = 3;
const MOST = { findings: 30, rows: 6000 };
const LEAST_ROWS = 14;

export function renderHtml(report: Report, { all = false }: { all?: boolean } = {}): string {
  const { verdict, baseline, shard, cases, findings, errors, warnings, migrations, unchecked, recorded } = report;
  const sorted = worstFirst(cases);
  const room = roomFor(cases.filter(({ display }) => display?.rows).length, all);
  // A contract's cases tend to fail alike, so one of them is enough to start with.
  const firsts = sorted.filter(({ id }, index) => id.split('/')[0] !== sorted[index - 1]?.id.split('/')[0]);
  const unfolded = new Set(firsts.filter((known) => known.verdict !== 'pass').slice(0, MOST_UNFOLDED));
  const casesOf = (wanted: Verdict): Content[] =>
    sorted.filter((known) => known.verdict === wanted).map((known) => caseBlock(known, unfolded.has(known), room));
  const files = (verb: string, paths: string[] = []): Content[] =>
    paths.map((path) => html`<p>${verb} <code>${path}</code></p>`);

  const sections: [id: string, title: string, entries: Content[]][] = [
    ['errors', 'Could not be checked', problemCards(errors, 'invalid')],
    ['invalid', 'Invalid cases', casesOf('invalid')],
    ['failures', 'Failures outside the cases', findings.filter(({ severity }) => severity === 'fail').map(findingCard)],
    ['fail', 'Failing cases', casesOf('fail')],
    ['budget-review', 'Budget review', justifiedIncreases(report).map(increaseCard)],
    ['review', 'Cases to review', casesOf('review')],
    ['findings', 'Findings outside the cases', findings.filter(({ severity }) => severity !== 'fail').map(findingCard)],
    ['pass', 'Passing cases', casesOf('pass')],
    ['units', 'Size against units', unitCharts(sorted)],
    ['migrations', 'Migrations', migrations.map(migrationCard)],
    [
      'unchecked',
      'Not checked',
      unchecked.map(
        ({ rule, contract, reason }) => html`<p><b>${rule}</b>${contract && ` for ${contract}`}: ${prose(reason)}</p>`,
      ),
    ],
    ['warnings', 'Warnings', problemCards(warnings, 'review')],
    ['recorded', 'Recorded', [...files('Wrote', recorded?.written), ...files('Removed', recorded?.removed)]],
  ];
  const links = sections.map(
    ([id, title, { length }]) =>
      length > 0 && html`<a href="#${id}">${title} <span class="muted">${formatNumber(length)}</span></a>`,
  );
  const against = baseline && baseline.kind !== 'none' && `, against ${baselineName(report)}`;
  const migrate = migrateCommand(report);
  const body = html`<h1>Output contract ${badge(verdict)}</h1>
<p>${tally(report)}${against}${shard && ` (shard ${shard.index}/${shard.count})`}.
${migrate && html`<span class="muted">If the change is intended: <code>${migrate}</code></span>`}</p>
<nav>${links}</nav>
${sections.map((parts) => section(...parts))}`;
  return page(`Output contract: ${verdict}`, body, REPORT_STYLES);
}

/** The cases share the page's rows, so that it opens quickly however many of them changed. */
function roomFor(changedCases: number, all: boolean): Room {
  if (all) return { findings: Number.POSITIVE_INFINITY, rows: Number.POSITIVE_INFINITY };
  return { findings: MOST.findings, rows: Math.max(LEAST_ROWS, Math.floor(MOST.rows / changedCases)) };
}

function problemCards(problems: readonly Problem[], tone: string): Markup[] {
  return groupProblems(problems).map(({ problem, cases }) => {
    const [first = '', ...printed] = problem.message.split('\n');
    const where = [sourceOf(problem), ...cases].filter(Boolean).join(' · ');
    return html`<div class="card ${tone}"><p class="muted">${where}</p><p>${prose(first)}</p>${printed.length > 0 && html`<pre>${printed.join('\n')}</pre>`}</div>`;
  });
}

function increaseCard({ migration, limits, justification }: JustifiedIncrease): Markup {
  const blocks = limits.map(
    ({ title, facts }, index) =>
      html`<details${index < MOST_UNFOLDED && html` open`}><summary><code>${title}</code></summary>${factList(facts)}</details>`,
  );
  return html`<div class="card review"><p><b>${migration.id}</b> <span class="muted">${migration.file}</span></p>${factList(justification)}${blocks}</div>`;
}

function migrationCard({ id, file, reason, cases, justification = {}, entries }: MigrationReport): Markup {
  const lines = entries.map(
    ({ allow, used }) => `${JSON.stringify(allow)}${used ? '' : ' (waives nothing in this run)'}`,
  );
  const facts = factList([['reason', reason], ['cases', cases.join(', ')], ...Object.entries(justification)]);
  return html`<div class="card"><p><b>${id}</b> <span class="muted">${file}</span></p>${facts}<pre>${lines.join('\n')}</pre></div>`;
}
