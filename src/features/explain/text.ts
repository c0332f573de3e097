import type { SizeRow } from '../../model/schemas/explanation.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import { describeRedundancy } from '../../render/budget-review.js';
import { alignColumns, type Paint, painter } from '../../render/paint.js';
import { baselineName, groupProblems, signed } from '../../render/summary.js';
import { problemLines, type TextOptions } from '../../render/text.js';
import { plainLine } from '../../render/visible.js';
import type { CaseExplanation, Explanation, UnitCost } from './explanation.js';

const BAR_WIDTH = 20;
const NAME_WIDTH = 52;
const MOST_CASES = 20;

export function renderExplanation(explanation: Explanation, { color = false, all = false }: TextOptions = {}): string {
  const paint = painter(color);
  const { cases, errors, perUnit } = explanation;
  const largest = cases.toSorted((a, b) => b.sizes.tokens - a.sizes.tokens);
  const isAbridged = !all && cases.length > 1;
  const listed = all ? largest : largest.slice(0, MOST_CASES);
  const contracts = new Set(listed.map(({ id }) => id.split('/')[0]));
  const blocks = [
    cases.length > 1 ? [...overview(listed, paint), ...leftOut(cases.length - listed.length, 'case', paint)] : [],
    ...(isAbridged ? largest.slice(0, 1) : cases).flatMap((known) =>
      caseBlocks(known, baselineName(explanation), paint),
    ),
    titled('Cost of a unit', perUnit.filter(({ contract }) => contracts.has(contract)).map(unitLine), paint),
    isAbridged ? [paint('dim', 'That is the largest case. Name another, or see each with --all.')] : [],
    ...groupProblems(errors).map((group) => problemLines(paint('magenta', 'ERROR'), group)),
  ];
  return `${blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

const share = (part: number, whole: number): string => `${Math.round((100 * part) / Math.max(1, whole))}%`;

function titled(title: string, lines: string[], paint: Paint): string[] {
  return lines.length > 0 ? [paint('bold', plainLine(title)), ...lines.map((line) => `  ${line}`)] : [];
}

function leftOut(count: number, noun: string, paint: Paint): string[] {
  return count > 0 ? [paint('dim', `… ${counted(count, `more ${noun}`)} (--all shows them)`)] : [];
}

function overview(cases: CaseExplanation[], paint: Paint): string[] {
  const rows = cases.map(({ id, sizes, growth, redundancy }) => [
    plainLine(id),
    formatNumber(sizes.tokens),
    growth ? signed(growth.change) : 'new',
    formatNumber(redundancy.saves),
  ]);
  return alignColumns([['case', 'tokens', 'change', 'redundant'], ...rows], [1, 2, 3], (cell, row) =>
    row === 0 ? paint('dim', cell) : cell,
  );
}

function caseBlocks(known: CaseExplanation, baseline: string, paint: Paint): string[][] {
  const { id, sizes, tokenizer, broken, tree, limits } = known;
  const figures = `${counted(sizes.tokens, 'token')} (${tokenizer}), ${counted(sizes.bytes, 'byte')}, ${counted(sizes.lines, 'line')}`;
  const rooms = limits.map(({ key, metric, limit, measured, headroom }) => [
    key,
    `${key === 'growth' ? signed(measured) : formatNumber(measured)} of ${formatNumber(limit)} ${metric}`,
    roomText(headroom),
  ]);
  return [
    titled(
      `${id}: ${figures}`,
      [...(broken ? [plainLine(`${broken} It is read as text.`)] : []), ...treeLines(tree, paint)],
      paint,
    ),
    growthLines(known, baseline, paint),
    redundancyLines(known, paint),
    titled('Headroom', alignColumns(rooms, []), paint),
  ];
}

function roomText(headroom: number): string {
  return headroom < 0 ? `${formatNumber(-headroom)} over` : `${formatNumber(headroom)} left`;
}

/** Below each row that has rows below it, one more holds the rest, so that they add up. */
function treeLines(rows: SizeRow[], paint: Paint): string[] {
  const total = rows[0]?.tokens ?? 0;
  const cells = (name: string, depth: number, tokens: number, remark = ''): string[] => [
    clip('  '.repeat(depth) + name, NAME_WIDTH),
    formatNumber(tokens),
    share(tokens, total),
    '█'.repeat(Math.round((BAR_WIDTH * tokens) / Math.max(1, total))) || '▏',
    remark,
  ];
  const open: SizeRow[] = [];
  const table = rows.flatMap((row, index) => {
    const { name, depth, tokens, items, protectedBy } = row;
    const nextDepth = rows[index + 1]?.depth ?? 0;
    if (nextDepth > depth) open.push(row);
    const rests = open
      .splice(nextDepth)
      .reverse()
      .filter(({ own }) => own > 0);
    return [
      cells(
        plainLine(name) + (items === undefined ? '' : ` ×${formatNumber(items)}`),
        depth,
        tokens,
        protectedBy && `protected: ${protectedBy}`,
      ),
      ...rests.map(({ more, own, depth: above }) =>
        cells(more ? `(${formatNumber(more)} more)` : '(the rest)', above + 1, own),
      ),
    ];
  });
  return alignColumns(table, [1, 2], (cell, _, column) =>
    column < 3 ? cell : paint(column === 3 ? 'cyan' : 'dim', cell),
  );
}

function growthLines({ growth }: CaseExplanation, baseline: string, paint: Paint): string[] {
  if (!growth) return [];
  if (growth.paths.length === 0) return [paint('bold', plainLine(`Against ${baseline}: no path changed its size`))];
  const rows = growth.paths.map(({ path, change, note }) => [
    signed(change),
    plainLine(note ? `${path} (${note})` : path),
  ]);
  const lines = alignColumns(rows, [0], (cell, _, column) =>
    column === 0 ? paint(cell.startsWith('-') ? 'green' : 'red', cell) : cell,
  );
  return titled(
    `Against ${baseline}: ${signed(growth.change)} tokens`,
    [...lines, ...leftOut(growth.omitted, 'path', paint)],
    paint,
  );
}

function redundancyLines({ redundancy: { saves, entries, omitted }, sizes }: CaseExplanation, paint: Paint): string[] {
  if (entries.length === 0) return [paint('bold', 'Redundancy: none found')];
  const rows = entries.map((entry) => [
    formatNumber(entry.saves),
    plainLine((entry.protectedBy ? `keep (protected: ${entry.protectedBy}): ` : '') + describeRedundancy(entry)),
  ]);
  const lines = alignColumns(rows, [0], (cell, row) => (entries[row]?.protectedBy ? paint('dim', cell) : cell));
  return titled(
    `Redundancy: ${counted(saves, 'token')} (${share(saves, sizes.tokens)}) could go; each alone saves`,
    [...lines, ...leftOut(omitted, 'saving', paint)],
    paint,
  );
}

function unitLine({ contract, metric, cost, from, to, limit, headroom = 0 }: UnitCost): string {
  const [first, last] = [from, to].map(({ workload, units }) => `${workload} (${formatNumber(units)})`);
  const room = limit === undefined ? '' : `; perUnit allows ${formatNumber(limit)}, ${roomText(headroom)}`;
  return plainLine(`${contract}: ${formatNumber(cost)} ${metric} between ${first} and ${last}${room}`);
}
