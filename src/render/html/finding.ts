import type { Finding } from '../../model/schemas/report.js';
import { counted } from '../../model/wording.js';
import { budgetAdvice, type Fact } from '../budget-review.js';
import { sourceOf } from '../summary.js';
import { comparesWords, wordDiff } from '../word-diff.js';
import { badge, type Content, html, type Markup, prose } from './markup.js';

export function factList(facts: readonly Fact[]): Content {
  return facts.length > 0 && html`<dl>${facts.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;
}

export function findingCard(finding: Finding): Markup {
  const { severity, rule, key, path, count, contract, message, suspects, migration, next } = finding;
  const place = key ?? (path === '$' ? '' : path);
  const remarks = [count && counted(count, 'time'), contract, sourceOf(finding)].filter(Boolean).join(' · ');
  return html`<div class="card ${severity}">
<p>${badge(severity)} <b>${rule}</b> <code>${place}</code> <span class="muted">${remarks}</span></p>
<p>${prose(message)}</p>${evidence(finding)}${[
    suspects && html`<p>Suspect: ${suspects.map(({ kind, span }) => `"${span}" (${kind})`).join(', ')}</p>`,
    migration && html`<p>Waived by the migration <code>${migration}</code>.</p>`,
    next && html`<p><span class="muted">Next:</span> ${prose(next)}</p>`,
    factList(budgetAdvice(finding)),
  ]}</div>\n`;
}

function evidence(finding: Finding): Content {
  const { before = '', after = '' } = finding;
  if (!before && !after) return undefined;
  if (after.startsWith('stderr: ')) return html`<pre>${after}</pre>`;
  const runs = comparesWords(finding) ? wordDiff(before, after) : undefined;
  const side = (text: string, changed: 'removed' | 'added'): Content =>
    text &&
    html`<pre class="${changed}">${runs?.map(({ text: words, is }) => (is === changed ? html`<mark>${words}</mark>` : is === 'same' && words)) ?? text}</pre>`;
  return html`<div class="evidence">${side(before, 'removed')}${side(after, 'added')}</div>`;
}
