import type { Token } from 'marked';
import { memoize } from '../model/memo.js';
import { prebuilt } from '../model/prebuilt.js';
import { withTimeLimit } from '../model/time-limit.js';
import { collapseWhitespace } from '../model/wording.js';
import type { Document, Format, Section } from './format.js';
import { addPart, outlineLines, rootPart } from './outline.js';

export const markdown: Format = {
  name: 'markdown',
  title: 'Markdown',
  extensions: ['md', 'markdown'],
  rank: 90,
  detect: (text) => (/^(#{1,6} \S|```|\|? *:?-{3,}:? *\|)/m.test(text) ? {} : undefined),
  sections: sectionsOf,
  outline(document) {
    const root = rootPart('lines', document.text);
    let parent = root;
    for (const { title, start, end } of sectionsOf(document)) {
      while (parent.parent && parent.end <= start) parent = parent.parent;
      parent = addPart(parent, 'section', title, start, end);
    }
    return root.children.length > 0 ? root : outlineLines(document.text);
  },
};

const FRONT_MATTER = /^---\n(?:[^\n]+\n)*?---(?:\n|$)/;

export function sectionsOf(document: Document): Section[] {
  return memoize(document, 'sections', () => {
    const { Lexer } = prebuilt('marked');
    const { text } = document;
    const sections: Section[] = [];
    const open: Section[] = [];
    // The lexer would read front matter as a heading.
    let position = FRONT_MATTER.exec(text)?.[0].length ?? 0;
    const lex = (): Token[] => new Lexer().blockTokens(text.slice(position), []);
    for (const token of withTimeLimit('Reading the Markdown', text.length, lex)) {
      const start = Math.max(position, text.indexOf(token.raw, position));
      position = start + token.raw.length;
      if (token.type !== 'heading') continue;
      while ((open.at(-1)?.depth ?? 0) >= token.depth) (open.pop() as Section).end = start;
      const bodyStart = start + token.raw.trimEnd().length;
      const section = { title: token.text, depth: token.depth, start, bodyStart, end: text.length };
      sections.push(section);
      open.push(section);
    }
    return sections;
  });
}

function plainTitle(title: string): string {
  return collapseWhitespace(title.replace(/^\s*#+\s|[*_`]/g, '')).toLowerCase();
}

export function sectionsTitled(document: Document, title: string): Section[] {
  return sectionsOf(document).filter((section) => plainTitle(section.title) === plainTitle(title));
}
