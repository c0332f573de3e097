import { contractNameOf } from '../../model/case-id.js';
import type { SizeRow } from '../../model/schemas/explanation.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import {
  type Block,
  type Blocks,
  card,
  code,
  list,
  moreWithAll,
  muted,
  type Page,
  type PageOptions,
  type Phrase,
  paragraph,
  strong,
} from '../../render/page.js';
import { describeRedundancy, encodingName } from '../../render/report/budget.js';
import { problemCards } from '../../render/report/finding.js';
import { baselineName, signed } from '../../render/summary.js';
import type { CaseExplanation, Explanation } from './explanation.js';
import type { UnitCost } from './headroom.js';

const BAR_WIDTH = 20;
const NAME_WIDTH = 52;
const MOST_CASES = 20;

export function explanationPage(explanation: Explanation, { all = false }: PageOptions = {}): Page {
  const { cases, errors, perUnit } = explanation;
  const largest = cases.toSorted((a, b) => b.sizes.tokens - a.sizes.tokens);
  const isAbridged = !all && cases.length > 1;
  const contracts = new Set((all ? largest : largest.slice(0, MOST_CASES)).map(({ id }) => contractNameOf(id)));
  const units = perUnit.filter(({ contract }) => contracts.has(contract)).map(unitLine);
  const sections = [
    { title: 'Cases', noun: 'case', most: MOST_CASES, blocks: [cases.length > 1 && overview(largest)] },
    ...(isAbridged ? largest.slice(0, 1) : cases).map((explained) => ({
      title: titleOf(explained),
      blocks: caseCards(explained, baselineName(explanation)),
    })),
    { title: 'Units', blocks: [units.length > 0 && card(strong('Cost of a unit'), list(units))] },
    {
      title: 'Other cases',
      blocks: [isAbridged && paragraph(muted('That is the largest case. Name another, or see each with --all.'))],
    },
    { title: 'Could not be explained', blocks: problemCards(errors), isVital: true },
  ];
  return { title: 'Where the tokens are', sections: sections.map((section) => ({ ...section, isUntitled: true })) };
}

const titleOf = ({ id, output }: Pick<CaseExplanation, 'id' | 'output'>): string => (output ? `${id} (${output})` : id);

const share = (part: number, whole: number): string => `${Math.round((100 * part) / Math.max(1, whole))}%`;

function overview(cases: CaseExplanation[]): Block {
  const rows = cases.map(({ id, output, sizes, growth, redundancy }) => [
    code(titleOf({ id, output })),
    formatNumber(sizes.tokens),
    growth ? signed(growth.change) : 'new',
    formatNumber(redundancy.saves),
  ]);
  return { type: 'table', head: ['case', 'tokens', 'change', 'redundant'], rows, numeric: [1, 2, 3] };
}

function caseCards(explained: CaseExplanation, baseline: string): Blocks {
  const { sizes, tokenizer, broken, tree, limits } = explained;
  const figures = `${counted(sizes.tokens, 'token')} (${tokenizer}), ${counted(sizes.bytes, 'byte')}, ${counted(sizes.lines, 'line')}`;
  const rows = limits.map(({ key, metric, limit, measured, headroom }) => [
    key,
    `${key === 'growth' ? signed(measured) : formatNumber(measured)} of ${formatNumber(limit)} ${metric}`,
    roomText(headroom),
  ]);
  const note = broken && paragraph(`${broken} It is read as text.`);
  return [
    card(strong(`${titleOf(explained)}: ${figures}`), note, { type: 'treemap', rows: tree }, treeTable(tree)),
    toolsCard(explained),
    growthCard(explained, baseline),
    redundancyCard(explained),
    encodingsCard(explained),
    rows.length > 0 && card(strong('Headroom'), { type: 'table', rows }),
  ];
}

function toolsCard({ tools }: CaseExplanation): Block | undefined {
  if (!tools) return undefined;
  const rows = tools.dearest.map(({ name, tokens, description, inputSchema }) => [
    code(clip(name, NAME_WIDTH)),
    ...[tokens, description, inputSchema].map(formatNumber),
  ]);
  const head = ['tool', 'tokens', 'description', 'input schema'];
  return card(strong('Tools'), { type: 'table', head, rows, numeric: [1, 2, 3] }, moreWithAll(tools.omitted, 'tool'));
}

function roomText(headroom: number): string {
  return headroom < 0 ? `${formatNumber(-headroom)} over` : `${formatNumber(headroom)} left`;
}

/** Below each row that has rows below it, one more holds the rest, so that they add up. */
function treeTable(rows: SizeRow[]): Block {
  const total = rows[0]?.tokens ?? 0;
  const cells = (name: string, depth: number, tokens: number, remark = ''): Phrase[] => [
    code(clip('  '.repeat(depth) + name, NAME_WIDTH)),
    formatNumber(tokens),
    share(tokens, total),
    '█'.repeat(Math.round((BAR_WIDTH * tokens) / Math.max(1, total))) || '▏',
    muted(remark),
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
        name + (items === undefined ? '' : ` ×${formatNumber(items)}`),
        depth,
        tokens,
        protectedBy && `protected: ${protectedBy}`,
      ),
      ...rests.map(({ more, own, depth: above }) =>
        cells(more ? `(${formatNumber(more)} more)` : '(the rest)', above + 1, own),
      ),
    ];
  });
  return { type: 'table', rows: table, numeric: [1, 2] };
}

function growthCard({ growth }: CaseExplanation, baseline: string): Block | undefined {
  if (!growth) return undefined;
  const rows = growth.paths.map(({ path, change, note }) => [signed(change), [code(path), note && ` (${note})`]]);
  const change = rows.length > 0 ? `${signed(growth.change)} tokens` : 'no path changed its size';
  return card(
    strong(`Against ${baseline}: ${change}`),
    { type: 'table', rows, numeric: [0] },
    moreWithAll(growth.omitted, 'path'),
  );
}

function redundancyCard({ redundancy: { saves, entries, omitted }, sizes }: CaseExplanation): Block {
  if (entries.length === 0) return card(strong('Redundancy: none found'));
  const rows = entries.map((entry) => [
    formatNumber(entry.saves),
    entry.protectedBy
      ? muted(`keep (protected: ${entry.protectedBy}): ${describeRedundancy(entry)}`)
      : describeRedundancy(entry),
  ]);
  return card(
    strong(`Redundancy: ${counted(saves, 'token')} (${share(saves, sizes.tokens)}) could go; each alone saves`),
    { type: 'table', rows, numeric: [0] },
    moreWithAll(omitted, 'saving'),
  );
}

function encodingsCard({ encodings }: CaseExplanation): Block | false {
  const rows = encodings.map(({ format, size, saves }) => [encodingName(format), formatNumber(size), signed(-saves)]);
  return rows.length > 0 && card(strong('The same value in tokens, as'), { type: 'table', rows, numeric: [1, 2] });
}

function unitLine({ contract, unit, metric, cost, from, to, limit, headroom = 0 }: UnitCost): string {
  const [first, last] = [from, to].map(({ workload, units }) => `${workload} (${formatNumber(units)})`);
  const room = limit === undefined ? '' : `; perUnit allows ${formatNumber(limit)}, ${roomText(headroom)}`;
  return `${contract}${unit ? `, ${unit}` : ''}: ${formatNumber(cost)} ${metric} between ${first} and ${last}${room}`;
}
