import type { Arm, ArmName, Pair } from '../../../model/schemas/trial-result.js';
import { clip } from '../../../model/wording.js';
import { badge, type Content, html, prose, section, table } from '../../../render/html/markup.js';
import { page } from '../../../render/html/page.js';
import type { TextOptions } from '../../../render/text.js';
import type { TrialOutcome } from '../trial.js';
import { outlineOf, type Part, toneOf } from './outline.js';

const MOST_ANSWER_LENGTH = 4000;

const STYLES = `
td:first-child, td:nth-child(2) { white-space: nowrap }
#pairs tbody tr:nth-child(3n) td { border-bottom: 1px solid var(--rule) }
.card pre { background: var(--page) }
.closing { margin-top: 26px; font-weight: 600 }
`;

export function renderHtml(outcome: TrialOutcome, { all = false }: TextOptions): string {
  const { title, subtitle, parts, closing } = outlineOf(outcome);
  const quote = (text: string): Content => text && html`<pre>${all ? text : clip(text, MOST_ANSWER_LENGTH)}</pre>`;
  const answers = 'pairs' in outcome ? outcome.pairs.map((pair) => answersOf(pair, quote)) : [];
  const body = html`<h1>${title}</h1>
<p class="muted">${subtitle}</p>
${parts.map((part) => partOf(part, quote))}
<p class="card closing">${closing}</p>
${section('answers', 'Answers', answers)}`;
  return page(title, body, STYLES);
}

type Quote = (text: string) => Content;

function partOf({ title, table: figures, misses = [], notes = [] }: Part, quote: Quote): Content {
  const rows = figures?.rows.map((cells) =>
    cells.map((cell, column) => {
      const tone = toneOf(figures, column, cell);
      return tone ? badge(tone, cell) : cell;
    }),
  );
  return section(title.toLowerCase().replaceAll(' ', '-'), title, [
    figures && rows && table(figures.head, rows, figures.numeric),
    misses.map((miss) => html`<div class="card review"><p>${miss.summary}</p>${quote(miss.quote)}</div>\n`),
    notes.map((note) => html`<p>${prose(note)}</p>\n`),
  ]);
}

function answersOf({ task, repeat, order, arms }: Pair, quote: Quote): Content {
  const cards = order.map((name) => arms[name] && answerOf(name, arms[name], quote));
  return html`<details><summary>${task}/${repeat}</summary>${cards}</details>\n`;
}

function answerOf(name: ArmName, { answer, failure, facts }: Arm, quote: Quote): Content {
  const grades = facts.map(({ id, met, span, forbidden }) => {
    const words = forbidden ?? span;
    return html`${badge(met ? 'pass' : 'fail', `${id} ${met ? 'met' : 'missed'}`)} ${words && html`<code>${words}</code>`} `;
  });
  return html`<div class="card"><p><strong>${name}</strong> ${grades}</p>${quote(failure ? `No answer: ${failure}.` : answer)}</div>`;
}
