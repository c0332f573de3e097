import { clip, counted } from '../../../model/wording.js';
import { alignColumns, OUTCOME_STYLE, type Paint, painter } from '../../../render/paint.js';
import type { TextOptions } from '../../../render/text.js';
import { plain, plainLine } from '../../../render/visible.js';
import type { TrialOutcome } from '../trial.js';
import { type Miss, outlineOf, type Table, toneOf } from './outline.js';

const MOST_QUOTED_LINES = 6;

export function renderText(outcome: TrialOutcome, { color = false, all = false }: TextOptions): string {
  const paint = painter(color);
  const { title, subtitle, parts, next, closing } = outlineOf(outcome);
  const blocks = [
    [`${paint('bold', title)}: ${plainLine(subtitle)}`],
    ...parts.map(({ title: heading, table, misses = [], notes = [] }) => [
      paint('bold', heading),
      ...(table ? tableLines(table, paint) : []),
      ...misses.flatMap((miss) => missLines(miss, paint, all)),
      ...notes.map(plainLine),
    ]),
    next.map((line) => paint('dim', plainLine(line))),
    [paint('bold', plainLine(closing))],
  ];
  const written = blocks.filter(({ length }) => length > 0).map((lines) => lines.join('\n'));
  return `${written.join('\n\n')}\n`;
}

function tableLines(table: Table, paint: Paint): string[] {
  const rows = [table.head, ...table.rows].map((cells) => cells.map(plainLine));
  return alignColumns(rows, table.numeric, (cell, row, column) => {
    const tone = row === 0 ? 'note' : toneOf(table, column, cell);
    return tone ? paint(OUTCOME_STYLE[tone], cell) : cell;
  });
}

function missLines({ summary, quote }: Miss, paint: Paint, all: boolean): string[] {
  const lines = plain(quote)
    .split('\n')
    .filter((line) => line.trim() !== '');
  const shown = all ? lines : lines.slice(0, MOST_QUOTED_LINES).map((line) => clip(line, 300));
  const rest =
    lines.length > shown.length ? [`… ${counted(lines.length - shown.length, 'more line')} (--all shows them)`] : [];
  return [plainLine(clip(summary, 1000)), ...[...shown, ...rest].map((line) => paint('dim', `  | ${line}`))];
}
