import type { ShownLine, ShownRow } from '../../model/schemas/explanation.js';
import { counted, escapeRegExp } from '../../model/wording.js';
import { type Content, html, type Markup } from './markup.js';

/** Both outputs side by side, with the findings on their lines. */
export function sides(rows: readonly ShownRow[]): Markup {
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
  const rules = new Map(
    marks.map(({ rule, severity }) => [rule, html`<span class="badge ${severity}">${rule}</span>`]),
  );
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
