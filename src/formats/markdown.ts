import type { Token } from 'marked';
import { LIMITS, tooMany } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import { prebuilt } from '../model/prebuilt.js';
import { withTimeLimit } from '../model/time-limit.js';
import { collapseWhitespace } from '../model/wording.js';
import type { Document, Format, TextSection } from './format.js';
import { addPart, outlineLines, rootPart } from './outline.js';

export const markdown: Format = {
  name: 'markdown',
  title: 'Markdown',
  extensions: ['md', 'markdown'],
  rank: 90,
  // Two lines in a row that start with one # are comments.
  detect: (text) =>
    /^(#{2,6} \S|```|\|? *:?-{3,}:? *\|)/m.test(text) || (/^# \S/m.test(text) && !/^# .*\n# /m.test(text))
      ? {}
      : undefined,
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

/** With a blank line inside, it must start with a key. Otherwise it is a rule, some text, and another rule. */
const FRONT_MATTER = /^---\n(?:(?:[^\n]+\n)*?|(?:#.*\n|\n(?!#))*["']?[\w.-]+["']?:\s[\s\S]*?(?<=\n))---[ \t]*(?:\n|$)/;

export function sectionsOf(document: Document): TextSection[] {
  return memoize(document, 'sections', () => {
    const { Lexer } = prebuilt('marked');
    const { text } = document;
    if (text.length > LIMITS.largeBytes) throw tooMany('The Markdown has', LIMITS.largeBytes, 'characters');
    const sections: TextSection[] = [];
    const open: TextSection[] = [];
    // The lexer would read front matter as a heading.
    let position = FRONT_MATTER.exec(text)?.[0].length ?? 0;
    const tokens = withTimeLimit('Reading the Markdown', text.length, () => {
      const lexer = new Lexer();
      // Only now are all link definitions known, which a heading may refer to.
      const blocks = lexer.blockTokens(text.slice(position), []);
      return blocks.map((block) =>
        block.type === 'heading' ? { ...block, tokens: lexer.inlineTokens(block.text) } : block,
      );
    });
    for (const token of tokens) {
      const start = Math.max(position, text.indexOf(token.raw, position));
      position = start + token.raw.length;
      if (token.type !== 'heading') continue;
      while ((open.at(-1)?.depth ?? 0) >= token.depth) (open.pop() as TextSection).end = start;
      const bodyStart = start + token.raw.trimEnd().length;
      const section = {
        title: token.text,
        shownTitle: shownText(token.tokens ?? []),
        depth: token.depth,
        start,
        bodyStart,
        end: text.length,
      };
      sections.push(section);
      open.push(section);
    }
    return sections;
  });
}

/** What a reader sees of inline Markdown: no link targets or tags, and no escapes or entities. */
function shownText(tokens: readonly Token[]): string {
  const textOf = (token: Token): string => {
    if ('tokens' in token && token.tokens) return shownText(token.tokens);
    if (token.type === 'html' || !('text' in token)) return '';
    return token.type === 'text' && /&#?\w+;/.test(token.raw)
      ? prebuilt('entities').decodeHTMLStrict(token.raw)
      : token.text;
  };
  return tokens.map(textOf).join('');
}

function plainTitle(title: string): string {
  return collapseWhitespace(title.replace(/^\s*#+\s|[*_`]/g, '')).toLowerCase();
}

export function sectionsTitled(document: Document, title: string): TextSection[] {
  return sectionsOf(document).filter((section) =>
    [section.title, section.shownTitle].map(plainTitle).includes(plainTitle(title)),
  );
}
