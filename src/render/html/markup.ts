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
