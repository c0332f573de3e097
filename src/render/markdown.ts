import { clip, counted, oneLine } from '../model/wording.js';
import { ICONS, markdownBlock, markdownHtmlText, markdownRow, markdownText } from './markdown-escape.js';
import {
  type Block,
  type Blocks,
  countEntries,
  firstEntries,
  type Page,
  type PageOptions,
  type Phrase,
  present,
  quotedLines,
  type Section,
  sectionsFor,
  spansOf,
  strong,
} from './page.js';
import { visible } from './visible.js';
import { type WordRun, wordDiff } from './word-diff.js';

/** GitHub takes 65,536 characters. */
export const COMMENT_BYTES = 65_000;

const sizeOf = (text: string): number => Buffer.byteLength(text);
const paragraphs = (parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');

/** The page in at most `limit` bytes. Its head, its closing and the count of what is left out always stay. */
export function pageMarkdown(page: Page, { all = false, limit }: PageOptions = {}): string {
  const { title, verdict, summary, lead, closing } = page;
  const sections = sectionsFor(page, 'markdown');
  const head = paragraphs([
    `## ${markdownText(verdict ? `${ICONS[verdict]} ${title}: ${verdict}` : title)}`,
    summary && markdownText(`${clip(summary, 500)}.`),
    blocksMarkdown(lead, all),
  ]);
  const render = (countOf: (section: Section) => number): string => {
    const body = sections.map((section) => sectionMarkdown(section, countOf(section), all));
    return `${paragraphs([head, ...body, leftOutNote(sections, countOf), markdownText(closing && strong(closing))])}\n`;
  };
  const whole = render(countEntries);
  const most = limit ?? (all ? Number.POSITIVE_INFINITY : COMMENT_BYTES);
  if (sizeOf(whole) <= most) return whole;

  let room = most - sizeOf(render(() => 0));
  const counts = new Map<Section, number>();
  for (const section of sections.toSorted((a, b) => Number(b.isVital ?? false) - Number(a.isVital ?? false))) {
    const cost = (count: number): number => (count === 0 ? 0 : sizeOf(`\n\n${sectionMarkdown(section, count, all)}`));
    let [fits, tooMany] = [0, countEntries(section) + 1];
    while (tooMany - fits > 1) {
      const count = (fits + tooMany) >> 1;
      if (cost(count) <= room) fits = count;
      else tooMany = count;
    }
    counts.set(section, fits);
    room -= cost(fits);
  }
  return render((section) => counts.get(section) ?? 0);
}

function sectionMarkdown(section: Section, count: number, all: boolean): string {
  const body = count > 0 && blocksMarkdown(firstEntries(section, count), all);
  if (!body) return '';
  return section.isFolded
    ? `<details><summary>${markdownHtmlText(section.title)} (${countEntries(section)})</summary>\n\n${body}\n\n</details>`
    : `### ${markdownText(section.title)}\n\n${body}`;
}

function leftOutNote(sections: readonly Section[], countOf: (section: Section) => number): string {
  const counts = new Map<string, number>();
  for (const section of sections) {
    const [left, noun] = [countEntries(section) - countOf(section), section.noun ?? 'row'];
    if (left > 0) counts.set(noun, (counts.get(noun) ?? 0) + left);
  }
  const list = [...counts].map(([noun, count]) => counted(count, noun)).join(', ');
  return list && `_Left out for lack of room: ${list}. The JSON report has them all._`;
}

function blocksMarkdown(blocks: Blocks | undefined, all: boolean): string {
  return paragraphs(present(blocks).map((block) => blockMarkdown(block, all)));
}

function blockMarkdown(block: Block, all: boolean): string {
  const line = (phrase: Phrase): string => markdownText(phrase, all);
  switch (block.type) {
    case 'paragraph':
      return line(block.text);
    case 'list':
      return block.items.map((item) => `- ${line(item)}`).join('\n');
    case 'facts':
      return block.facts.map(([label, text]) => `- ${line([strong(`${label}:`), ' ', text])}`).join('\n');
    case 'quote':
      if (block.isProse) return `> ${line(block.text)}`;
      return block.text.trim() && markdownBlock(quotedLines(block.text, all).join('\n'));
    case 'diff': {
      const { before = '', after = '', byWord, most } = block;
      if (byWord) return sideBySide(before, after, all);
      const side = (text: string, mark: string): string[] =>
        quotedLines(text, all, most).map((quoted) => mark + quoted);
      const lines = [...side(before, '- '), ...side(after, '+ ')];
      return lines.length > 0 ? markdownBlock(lines.join('\n'), 'diff') : '';
    }
    case 'table': {
      const { rows, head = (rows[0] ?? []).map(() => ''), numeric = [] } = block;
      const [first, ...rest] = [head, ...rows].map((cells) => markdownRow(cells.map(line)));
      const rule = `|${head.map((_, column) => (numeric.includes(column) ? '--:' : '---')).join('|')}|`;
      return [first, rule, ...rest].join('\n');
    }
    case 'card': {
      const { title, where, blocks } = block;
      return paragraphs([line([title, spansOf(where).length > 0 && [' in ', where]]), blocksMarkdown(blocks, all)]);
    }
    default:
      return '';
  }
}

function sideBySide(before: string, after: string, all: boolean): string {
  const words = (text: string): string => oneLine(visible(text), all ? Number.POSITIVE_INFINITY : 4000);
  const runs = wordDiff(words(before), words(after));
  const cell = (changed: WordRun['is'], tag: string): string => {
    // Runs that meet once the other side's are gone are escaped together: `@` and `name` would join.
    let html = '';
    let same = '';
    for (const { text, is } of runs) {
      if (is === 'same') same += text;
      if (is !== changed) continue;
      html += `${markdownHtmlText(same)}<${tag}>${markdownHtmlText(text)}</${tag}>`;
      same = '';
    }
    return `<td>${html}${markdownHtmlText(same)}</td>`;
  };
  return `<table><tr><th>Baseline</th><th>Candidate</th></tr><tr>${cell('removed', 'del')}${cell('added', 'ins')}</tr></table>`;
}
