import { collapseWhitespace } from '../../model/wording.js';

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n(?=\s*(?:#.*\s+)*[\w-]+:)[\s\S]*?\n---[ \t]*(?=\r?\n|$)/;
/** Comments and struck-out words. A code span comes first, so that one quoted in it is left alone. */
const COMMENT = /`[^`\n]{1,400}`|<!--(?:(?!<!--)[\s\S])*?-->|(?<!~)~~(?=\S)[^~\n]+(?<=\S)~~(?!~)/g;

/** The text with its front matter and comments blanked out. Every other character keeps its offset. */
export function withoutMetadata(text: string): string {
  const blank = (part: string): string => part.replace(/[^\n]/g, ' ');
  return text.replace(FRONT_MATTER, blank).replace(COMMENT, (part) => (part.startsWith('`') ? part : blank(part)));
}

/** The lines of the front matter and the comments. */
export function metadataLines(text: string): string[] {
  const parts = [
    FRONT_MATTER.exec(text)?.[0] ?? '',
    ...(text.match(COMMENT) ?? []).filter((part) => part.startsWith('<')),
  ];
  return parts.flatMap((part) => part.split('\n').map(collapseWhitespace)).filter(Boolean);
}

/** A line that opens or closes an XML-style element, such as `<rules>` or `<action if="late">Call</action>`. */
export interface TagLine {
  name: string;
  closes: boolean;
  /** The line holds nothing else, so the element is a section of the document. */
  standsAlone: boolean;
  /** How many characters at each end of the line are markup. Attributes are not: they may state a condition. */
  lead: number;
  trail: number;
}

/** Reads the tags of one text. A name that is never closed is a placeholder, such as `<file>`, and no tag. */
export function tagReader(text: string): (line: string) => TagLine | undefined {
  const closed = new Set(Array.from(text.matchAll(/<\/([A-Za-z][\w-]*)>/g), ([, name]) => name));
  return (line) => {
    const [tag, slash, name = '', attributes = ''] = /^<(\/?)([A-Za-z][\w-]*)( [^<>]*)?>/.exec(line) ?? [];
    if (!tag || !closed.has(name)) return undefined;
    const standsAlone = tag === line;
    const closing = line.endsWith(`</${name}>`) ? name.length + 3 : 0;
    return {
      name,
      closes: slash === '/',
      standsAlone,
      lead: attributes ? name.length + 2 : tag.length,
      trail: standsAlone ? 1 : closing,
    };
  };
}
