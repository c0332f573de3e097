import { clip, collapseWhitespace, counted } from '../model/wording.js';
import {
  type Block,
  type Blocks,
  countEntries,
  firstEntries,
  muted,
  type Page,
  type PageOptions,
  type Phrase,
  present,
  quotedLines,
  type Section,
  sectionsFor,
  spansOf,
  strong,
  type Table,
} from './page.js';
import { plain, plainLine } from './visible.js';
import { type WordRun, wordDiff } from './word-diff.js';

const COLOURS = { strong: 1, muted: 2, note: 2, fail: 31, pass: 32, review: 33, invalid: 35, label: 36 };

type Style = keyof typeof COLOURS;

function paint(style: string, text: string, { color }: PageOptions): string {
  return color && text !== '' && style in COLOURS ? `\x1b[${COLOURS[style as Style]}m${text}\x1b[0m` : text;
}

export function pageText(page: Page, options: PageOptions = {}): string {
  const { title, verdict, summary, lead = [], closing } = page;
  const opening = verdict
    ? `${paint('strong', paint(verdict, verdict.toUpperCase(), options), options)} ${lineOf(summary, options)}`
    : lineOf([strong(title), ': ', summary], options);
  const head = [...(summary ? [opening] : []), ...textLines(lead, options)];
  const body = sectionsFor(page, 'text').map((section) => sectionLines(section, options));
  const parts = [...(verdict ? [...body, head] : [head, ...body]), [lineOf(closing && strong(closing), options)]];
  return `${parts.flatMap((lines) => lines.join('\n').replace(/^\n/, '') || []).join('\n\n')}\n`;
}

function sectionLines(section: Section, options: PageOptions): string[] {
  const { title, isUntitled, noun = 'entry', most = Number.POSITIVE_INFINITY } = section;
  const count = countEntries(section);
  const left = options.all ? 0 : Math.max(0, count - most);
  const lines = firstEntries(section, count - left).flatMap((block) => [
    ...(block.type === 'card' ? [''] : []),
    ...blockLines(block, options),
  ]);
  if (left > 0)
    lines.push(lineOf(muted(`… ${counted(left, `more ${noun}`)}; see them with --all or --json.`), options));
  return isUntitled || lines.length === 0 ? lines : [lineOf(strong(title), options), ...lines];
}

export function textLines(blocks: Blocks, options: PageOptions = {}): string[] {
  return present(blocks).flatMap((block) => blockLines(block, options));
}

/** Two harmless spans could join into a runner's command, so the whole line is looked at again. */
function lineOf(phrase: Phrase, options: PageOptions): string {
  const spans = spansOf(phrase, options.all);
  const line = plainLine(spans.map(({ text }) => text).join(''));
  const parts = spans.map(({ text }) => plainLine(text));
  if (parts.join('') !== line) return line;
  return spans.map((span, index) => paint('tone' in span ? span.tone : span.as, parts[index] ?? '', options)).join('');
}

function blockLines(block: Block, options: PageOptions): string[] {
  const quote = (text: string | undefined, mark: string, style: Style, most?: number): string[] =>
    quotedLines(plain(text ?? ''), options.all ?? false, most).map((line) => paint(style, `${mark} ${line}`, options));
  switch (block.type) {
    case 'paragraph':
      return [lineOf(block.text, options)];
    case 'list':
      return block.items.map((item) => lineOf(item, options));
    case 'facts':
      return block.facts.map(
        ([label, text]) => `${paint('label', plainLine(`${label}:`), options)} ${lineOf(text, options)}`,
      );
    case 'quote':
      return quote(block.text, '|', 'muted');
    case 'diff': {
      const { before = '', after = '', byWord, most } = block;
      const sides = [...quote(before, '-', 'fail', most), ...quote(after, '+', 'pass', most)];
      const runs = byWord ? wordDiff(collapseWhitespace(before), collapseWhitespace(after)) : [];
      const kept = runs.reduce((sum, { text, is }) => sum + (is === 'same' ? text.length : 0), 0);
      // Between texts with little in common, marks are harder to read than the texts.
      if (!byWord || (kept < Math.min(before.length, after.length) / 2 && !options.all)) return sides;
      return [...sides, `~ ${inlineDiff(runs, options)}`];
    }
    case 'table':
      return tableLines(block, options);
    case 'card': {
      const { tone = 'note', label, title, where, blocks } = block;
      const body = [paint('muted', lineOf(where, { all: options.all }), options), ...textLines(blocks, options)];
      const heading = [paint(tone, label?.toUpperCase() ?? '', options), lineOf(title, options)];
      return [heading.filter(Boolean).join(' '), ...body.filter(Boolean).map((line) => `  ${line}`)];
    }
    default:
      return [];
  }
}

function tableLines({ head, rows, numeric = [] }: Table, options: PageOptions): string[] {
  const table = head ? [head.map(muted), ...rows] : rows;
  // Colour codes have no width.
  const widthOf = (cell: Phrase): number => lineOf(cell, { all: options.all }).length;
  const widths = (table[0] ?? []).map((_, column) =>
    table.reduce((most, row) => Math.max(most, widthOf(row[column])), 0),
  );
  const padded = (cell: Phrase, column: number): string => {
    const padding = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
    return numeric.includes(column) ? padding + lineOf(cell, options) : lineOf(cell, options) + padding;
  };
  return table.map((cells) => cells.map(padded).join('  ').trimEnd());
}

/** As `git diff --word-diff` writes it, with long unchanged stretches cut. */
function inlineDiff(runs: WordRun[], options: PageOptions): string {
  let room = options.all ? Number.POSITIVE_INFINITY : 800;
  const parts = runs.map(({ text, is }) => {
    if (room <= 0) return '';
    const words = plainLine(
      is === 'same' && text.length > 70 ? `${text.slice(0, 30)} … ${text.slice(-30)}` : clip(text, room),
    );
    room -= words.length;
    const end = room <= 0 ? ' …' : '';
    if (is === 'same') return words + end;
    return (is === 'removed' ? paint('fail', `[-${words}-]`, options) : paint('pass', `{+${words}+}`, options)) + end;
  });
  // Two harmless runs could join into a runner's command.
  return parts.join('').replaceAll('##[', '## [');
}
