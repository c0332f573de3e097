import { clip, formatNumber } from '../../model/wording.js';
import {
  type Block,
  type Blocks,
  badge,
  countEntries,
  type Page,
  type PageOptions,
  type Phrase,
  present,
  sectionsFor,
  spansOf,
} from '../page.js';
import { wordDiff } from '../word-diff.js';
import { chart } from './chart.js';
import { type Content, html, Markup } from './markup.js';
import { sides } from './sides.js';
import { STYLES } from './styles.js';
import { treemap } from './treemap.js';

/** One self-contained file. Its policy forbids every script and every request. */
export function pageHtml(page: Page, { all = false }: PageOptions = {}): string {
  const { title, verdict, summary, lead, closing } = page;
  const sections = sectionsFor(page, 'html').map((section) => ({
    id: section.title.toLowerCase().replace(/\W+/g, '-'),
    ...section,
    count: formatNumber(countEntries(section)),
  }));
  const links = sections.map(
    ({ id, title, count }) => html`<a href="#${id}">${title} <span class="muted">${count}</span></a>`,
  );
  const body = sections.map(({ id, title, isFolded, blocks }) =>
    isFolded
      ? html`<details id="${id}"><summary><h2>${title}</h2></summary>\n${blocksHtml(blocks, all)}</details>\n`
      : html`<section id="${id}"><h2>${title}</h2>\n${blocksHtml(blocks, all)}</section>\n`,
  );
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}${verdict && `: ${verdict}`}</title>
<style>${new Markup(STYLES)}</style>
</head>
<body><main>
<h1>${title} ${verdict && phraseHtml(badge(verdict), all)}</h1>
${summary && html`<p>${summary}.</p>`}${blocksHtml(lead, all)}
${links.length > 1 && html`<nav>${links}</nav>`}
${body}${closing && html`<p class="card closing">${closing}</p>`}
</main></body>
</html>
`.source;
}

function phraseHtml(phrase: Phrase, all: boolean): Content {
  return spansOf(phrase, all).map((span) => {
    const { as, text } = span;
    if ('tone' in span) return html`<span class="badge ${span.tone}">${text}</span>`;
    if (as === 'message')
      return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));
    if (as === 'strong') return html`<b>${text}</b>`;
    if (as === 'muted') return html`<span class="muted">${text}</span>`;
    return as === 'plain' ? text : html`<code>${text}</code>`;
  });
}

function blocksHtml(blocks: Blocks | undefined, all: boolean): Content {
  return present(blocks).map((block) => blockHtml(block, all));
}

function blockHtml(block: Block, all: boolean): Content {
  const line = (phrase: Phrase): Content => phraseHtml(phrase, all);
  switch (block.type) {
    case 'paragraph':
      return html`<p>${line(block.text)}</p>`;
    case 'list':
      return html`<ul>${block.items.map((item) => html`<li>${line(item)}</li>\n`)}</ul>`;
    case 'facts':
      return html`<dl>${block.facts.map(([label, text]) => html`<dt>${label}</dt><dd>${line(text)}</dd>`)}</dl>`;
    case 'quote': {
      const text = all ? block.text : clip(block.text, 4000);
      return text && (block.isProse ? html`<p>${text}</p>` : html`<pre>${text}</pre>`);
    }
    case 'diff': {
      const { before = '', after = '', byWord } = block;
      const runs = byWord ? wordDiff(before, after) : undefined;
      const side = (text: string, changed: 'removed' | 'added'): Content =>
        text &&
        html`<pre class="${changed}">${runs?.map(({ text: words, is }) => (is === changed ? html`<mark>${words}</mark>` : is === 'same' && words)) ?? text}</pre>`;
      return html`<div class="evidence">${side(before, 'removed')}${side(after, 'added')}</div>`;
    }
    case 'table': {
      const align = (column: number): Content => block.numeric?.includes(column) && html` class="number"`;
      const head =
        block.head && html`<thead><tr>${block.head.map((name, at) => html`<th${align(at)}>${name}</th>`)}</tr></thead>`;
      const rows = block.rows.map(
        (row) => html`<tr>${row.map((cell, at) => html`<td${align(at)}>${line(cell)}</td>`)}</tr>\n`,
      );
      return html`<div class="scrolls"><table>${head}<tbody>${rows}</tbody></table></div>`;
    }
    case 'card': {
      const { tone = 'note', label, title, where, blocks } = block;
      return html`<div class="card ${block.tone}"><p>${line([label && [badge(tone, label), ' '], title])} <span class="muted">${line(where)}</span></p>${blocksHtml(blocks, all)}</div>\n`;
    }
    case 'fold':
      return html`<details class="case"${block.id && html` id="${block.id}"`}${block.isOpen && html` open`}><summary>${line(block.title)}</summary>\n${blocksHtml(block.blocks, all)}</details>\n`;
    case 'chart':
      return html`<figure${block.isWide && html` class="wide"`}>${chart(block)}<figcaption>${line(block.caption)}</figcaption></figure>\n`;
    case 'sides':
      return sides(block.rows);
    case 'treemap':
      return treemap(block.rows);
  }
}
