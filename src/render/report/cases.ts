import { contractNameOf, parseCaseId } from '../../model/case-id.js';
import type { CaseReport } from '../../model/schemas/report.js';
import { METRICS } from '../../model/sizes.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import { costPerUnit } from '../../rules/shared/budget.js';
import { abridged } from '../abridge.js';
import { type Block, type Blocks, badge, card, code, joined, muted, paragraph, type Section, strong } from '../page.js';
import { deltaCause, isUnchanged, tokenDelta, worstFirst } from '../summary.js';

const contractOf = ({ id }: CaseReport): string => contractNameOf(id);
const figure = (count: number | undefined): string => (count === undefined ? '-' : formatNumber(count));

export function caseTable(cases: readonly CaseReport[]): Block {
  const rows = cases.map((result) => [
    code(clip(result.id, 200)),
    badge(result.verdict),
    figure(result.base?.tokens),
    figure(result.candidate?.tokens),
    tokenDelta(result),
    muted(deltaCause(result)),
  ]);
  return {
    type: 'table',
    head: ['case', 'verdict', 'base', 'candidate', 'change', '(tokens)'],
    rows,
    numeric: [2, 3, 4],
  };
}

export function changesetBlocks({ changeset = [], changesetOmitted, findings }: CaseReport): Blocks {
  const json = (value: unknown) => value !== undefined && code(clip(JSON.stringify(value), 300));
  const rows = changeset.map(({ output, path, oldValue, value }) => {
    const named = findings.find((finding) => finding.path === path && finding.output === output)?.namedPath ?? path;
    return [code(clip(output ? `${output} ${named}` : named, 200)), json(oldValue), json(value)];
  });
  return [
    { type: 'table', head: ['Path', 'Baseline', 'Candidate'], rows },
    changesetOmitted ? paragraph(muted(`… ${counted(changesetOmitted, 'more change')}`)) : undefined,
  ];
}

const TITLES = { invalid: 'Invalid cases', fail: 'Failing cases', review: 'Cases to review', pass: 'Passing cases' };

/** Each case's outputs, sizes and call, for a browser. It lays out only what is unfolded. */
export function caseSections(cases: readonly CaseReport[], all: boolean): Section[] {
  const sorted = worstFirst(cases);
  // The cases share the page's rows, so that it opens quickly however many of them changed.
  const share = Math.max(14, Math.floor(6000 / cases.filter(({ display }) => display?.rows).length));
  // A contract's cases tend to fail alike, so one of them is enough to start with.
  const firsts = sorted.filter((result, at) => at === 0 || contractOf(result) !== contractOf(sorted[at - 1] ?? result));
  const unfolded = firsts.filter(({ verdict }) => verdict !== 'pass').slice(0, 3);
  const sections = Object.entries(TITLES).map(([id, title]) => ({
    id,
    title,
    blocks: sorted
      .filter(({ verdict }) => verdict === id)
      .map((result) => caseFold(result, unfolded.includes(result), all ? Number.POSITIVE_INFINITY : share)),
  }));
  const contracts = [...new Set(sorted.filter(({ display }) => display?.units !== undefined).map(contractOf))];
  const charts = contracts.map((name) =>
    unitChart(
      name,
      cases.filter((result) => contractOf(result) === name),
    ),
  );
  return [...sections, { id: 'units', title: 'Size against units', blocks: charts }].map((section) => ({
    ...section,
    only: ['html'],
  }));
}

function caseFold(result: CaseReport, isOpen: boolean, mostRows: number): Block {
  const { id, verdict, findings, base, candidate, receipt, display = {} } = result;
  const tokens = [...new Set([base, candidate].flatMap((sizes) => (sizes ? formatNumber(sizes.tokens) : [])))];
  const change = isUnchanged(result)
    ? 'unchanged'
    : [tokenDelta(result), deltaCause(result)].filter(Boolean).join(', ');
  const rules = [...new Set(findings.map(({ rule }) => rule))].join(', ');
  const rows = Object.entries({ baseline: base, candidate }).flatMap(([side, sizes]) =>
    sizes ? [[side, ...METRICS.map((metric) => formatNumber(sizes[metric]))]] : [],
  );
  const remarks = muted([change, rules].filter(Boolean).join(' · '));
  return {
    type: 'fold',
    id: `case-${id}`,
    isOpen,
    title: joined([badge(verdict), strong(id), tokens.length > 0 && `${tokens.join(' → ')} tokens`, remarks], ' '),
    blocks: [
      // A report that was saved without `display`, or an output too large to show, has only its changeset.
      ...(display.rows
        ? [{ type: 'sides' as const, rows: abridged(display.rows, mostRows) }]
        : changesetBlocks(result)),
      display.tree && card(strong("Where the candidate's tokens are"), { type: 'treemap', rows: display.tree }),
      { type: 'table', head: ['', ...METRICS], rows, numeric: [1, 2, 3, 4, 5] },
      receipt.argv && paragraph(code(receipt.argv.join(' '))),
    ],
  };
}

/** For a contract whose workloads differ in their units. */
function unitChart(name: string, cases: CaseReport[]): Block | undefined {
  const [base = [], candidate = []] = (['base', 'candidate'] as const).map((side) =>
    cases.flatMap(({ id, display, [side]: sizes }) =>
      sizes && display?.units !== undefined
        ? { workload: parseCaseId(id).workload ?? '', units: display.units, sizes }
        : [],
    ),
  );
  const [before, now] = [base, candidate].map((points) => figure(costPerUnit(points, 'tokens')?.cost));
  if (now === '-') return undefined;
  const series = Object.entries({ baseline: base, candidate }).map(([side, points]) => ({
    isBaseline: side === 'baseline',
    points: points.map(({ workload, units, sizes: { tokens } }) => ({
      x: units,
      y: tokens,
      label: `${workload}, ${side}: ${counted(tokens, 'token')} for ${counted(units, 'unit')}`,
    })),
  }));
  const was = before !== '-' && before !== now && `; baseline (dashed) ${before}`;
  return {
    type: 'chart',
    caption: [strong(name), ` ${now} tokens a unit`, was],
    units: { x: 'unit', y: 'token' },
    series,
  };
}
