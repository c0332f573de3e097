import type { ShownLine, ShownRow } from '../../model/schemas/explanation.js';
import type { CaseReport } from '../../model/schemas/report.js';
import { METRICS } from '../../model/sizes.js';
import { counted, escapeRegExp, formatNumber } from '../../model/wording.js';
import { abridged } from '../abridge.js';
import { deltaCause, isUnchanged, tokenDelta } from '../summary.js';
import { findingCard } from './finding.js';
import { badge, type Content, html, type Markup, table } from './markup.js';
import { treemap } from './treemap.js';

/** How much of a case the page has room for. */
export interface Room {
  findings: number;
  rows: number;
}

export function caseBlock(known: CaseReport, isUnfolded: boolean, room: Room): Markup {
  const { id, verdict, findings, base, candidate, display = {} } = known;
  const tokens = [...new Set([base?.tokens, candidate?.tokens])].flatMap((count) =>
    count === undefined ? [] : formatNumber(count),
  );
  const change = isUnchanged(known) ? 'unchanged' : [tokenDelta(known), deltaCause(known)].filter(Boolean).join(', ');
  const rules = [...new Set(findings.map(({ rule }) => rule))].join(', ');
  const shown = findings.slice(0, room.findings);
  const left = findings.length - shown.length;
  return html`<details class="case" id="case-${id}"${isUnfolded && html` open`}>
<summary>${badge(verdict)} <b>${id}</b> <span>${tokens.length > 0 && `${tokens.join(' → ')} tokens`}</span> <span class="muted">${change}</span> <span class="muted">${rules}</span></summary>
${shown.map(findingCard)}${left > 0 && html`<p class="muted">… ${counted(left, 'more finding')} (--all shows them)</p>`}
${display.rows ? sideBySide(abridged(display.rows, room.rows)) : changeset(known)}
${display.tree && html`<h3>Where the candidate's tokens are</h3>${treemap(display.tree)}`}${sizes(known)}</details>\n`;
}

function sizes({ base, candidate, receipt }: CaseReport): Content {
  const rows = Object.entries({ baseline: base, candidate }).flatMap(([side, measured]) =>
    measured ? [[side, ...METRICS.map((metric) => formatNumber(measured[metric]))]] : [],
  );
  return [
    rows.length > 0 && table(['', ...METRICS], rows, [1, 2, 3, 4, 5]),
    receipt.argv && html`<p class="muted"><code>${receipt.argv.join(' ')}</code></p>`,
  ];
}

function sideBySide(rows: readonly ShownRow[]): Markup {
  const body = rows.map(({ base, candidate, changed, skipped }) =>
    skipped
      ? html`<tr><td colspan="2" class="skipped">${counted(skipped, 'line')} left out</td></tr>`
      : html`<tr>${cells(base, changed && 'removed')}${cells(candidate, changed && 'added')}</tr>\n`,
  );
  return html`<table class="sides"><thead><tr><th>Baseline</th><th>Candidate</th></tr></thead><tbody>${body}</tbody></table>`;
}

function cells(line: ShownLine | undefined, tone: string | false | undefined): Markup {
  if (!line) return html`<td></td>`;
  const { number, text, marks = [] } = line;
  const rules = new Map(marks.map(({ rule, severity }) => [rule, badge(severity, rule)]));
  const spans = marks.flatMap(({ span }) => span ?? []);
  return html`<td data-line="${number}"${tone && html` class="${tone}"`}>${highlighted(text, spans)}${[...rules.values()]}</td>`;
}

/** Marks the first place where each span stands as whole words. */
function highlighted(text: string, [span, ...others]: string[]): Content {
  if (!span) return text;
  const start = text.search(new RegExp(`(?<!\\w)${escapeRegExp(span)}(?!\\w)`));
  if (start < 0) return highlighted(text, others);
  return [
    highlighted(text.slice(0, start), others),
    html`<mark>${span}</mark>`,
    highlighted(text.slice(start + span.length), others),
  ];
}

/** For a report that was saved without `display`, or an output too large to show. */
function changeset({ changeset: entries = [], changesetOmitted }: CaseReport): Content {
  if (entries.length === 0) return undefined;
  const code = (value: unknown): Content => value !== undefined && html`<code>${JSON.stringify(value)}</code>`;
  const rows = entries.map(({ path, oldValue, value }) => [html`<code>${path}</code>`, code(oldValue), code(value)]);
  return [
    table(['Path', 'Baseline', 'Candidate'], rows),
    changesetOmitted ? html`<p class="muted">… ${counted(changesetOmitted, 'more change')}</p>` : undefined,
  ];
}
