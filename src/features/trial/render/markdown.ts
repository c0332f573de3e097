import { clip } from '../../../model/wording.js';
import { COMMENT_BYTES, type MarkdownOptions } from '../../../render/markdown.js';
import { markdownBlock, markdownMessage, markdownRow, markdownText } from '../../../render/markdown-escape.js';
import { shortener } from '../../../render/markdown-finding.js';
import { fitPage, type Section } from '../../../render/markdown-fit.js';
import type { TrialOutcome } from '../trial.js';
import { outlineOf, type Part, type Table } from './outline.js';

export function renderMarkdown(outcome: TrialOutcome, { all = false }: MarkdownOptions): string {
  const { title, subtitle, parts, closing } = outlineOf(outcome);
  const head = `## ${markdownText(title)}\n\n${markdownText(clip(subtitle, 500))}.`;
  const end = `\n**${markdownText(closing)}**\n`;
  const limit = all ? Number.POSITIVE_INFINITY : COMMENT_BYTES - Buffer.byteLength(end);
  return (
    fitPage(
      head,
      parts.map((part) => sectionOf(part, all)),
      limit,
    ) + end
  );
}

function sectionOf({ title, table, misses = [], notes = [] }: Part, all: boolean): Section {
  const shorten = shortener(all);
  const blocks = [
    ...misses.map(({ summary, quote }) =>
      [markdownText(shorten(summary, 1000)), ...(quote ? [markdownBlock(shorten(quote, 1000))] : [])].join('\n\n'),
    ),
    ...notes.map((note) => markdownMessage(shorten(note, 2000))),
  ];
  // Pairs and misses grow with the repeats, and must not crowd out what they add up to.
  const isVital = title !== 'Pairs' && title !== 'Misses';
  if (!table) return { title, noun: 'remark', entries: blocks, isVital };
  const rows = table.rows.map((cells) => markdownRow(cells.map(markdownText)));
  const entries = [...rows, ...blocks.map((block) => `\n${block}`)];
  return { title, noun: 'row', entries, lines: { header: headerOf(table) }, isVital };
}

function headerOf({ head, numeric }: Table): string {
  return `${markdownRow(head)}\n|${head.map((_, column) => (numeric.includes(column) ? '--:' : '---')).join('|')}|`;
}
