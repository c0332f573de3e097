import { escapeMarkup, visible } from '../visible.js';

/** HTML that we wrote. Any other string is text, and is escaped where it is put in. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** Also breaks up `##[` and `::`, which a CI runner would read as commands if the page went to its log. */
function escapeText(text: string): string {
  return escapeMarkup(visible(text)).replace(/(?<=##)\[|(?<=:):/g, (char) => `&#${char.charCodeAt(0)};`);
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return content || content === 0 ? escapeText(String(content)) : '';
}

/** A template whose values are safe between tags and in double-quoted attributes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + sourceOf(values[index])).join(''));
}

/** One of our sentences, in which backticks mark code. */
export function prose(text: string): Markup {
  return html`${text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

/** `tone` is a verdict or a severity. */
export function badge(tone: string, label = tone): Markup {
  return html`<span class="badge ${tone}">${label}</span>`;
}

/** `numeric` lists the columns to align right. */
export function table(head: readonly string[], rows: readonly Content[][], numeric: readonly number[] = []): Markup {
  const align = (column: number): Content => numeric.includes(column) && html` class="number"`;
  const header = head.map((title, column) => html`<th${align(column)}>${title}</th>`);
  const body = rows.map((row) => html`<tr>${row.map((cell, column) => html`<td${align(column)}>${cell}</td>`)}</tr>\n`);
  return html`<div class="scrolls"><table><thead><tr>${header}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** A titled part of a page; nothing if it has no entries. */
export function section(id: string, title: string, entries: readonly Content[]): Content {
  return entries.length > 0 && html`<section id="${id}"><h2>${title}</h2>\n${entries}</section>\n`;
}
