import type { CaseReport } from '../../model/schemas/report.js';
import { counted, formatNumber } from '../../model/wording.js';
import { costPerUnit, type UnitPoint } from '../../rules/shared/budget.js';
import { html, type Markup } from './markup.js';

const PLOT = { left: 52, right: 280, top: 10, bottom: 120 };

/** A chart for each contract whose workloads differ in their units. */
export function unitCharts(cases: readonly CaseReport[]): Markup[] {
  const contracts = new Map<string, Record<'base' | 'candidate', UnitPoint[]>>();
  for (const known of cases) {
    const [name = '', workload = ''] = known.id.split('/');
    const units = known.display?.units;
    const points = contracts.get(name) ?? { base: [], candidate: [] };
    contracts.set(name, points);
    for (const side of ['base', 'candidate'] as const) {
      const sizes = known[side];
      if (sizes && units !== undefined) points[side].push({ workload, units, sizes });
    }
  }
  return [...contracts].flatMap(([name, { base, candidate }]) => chart(name, base, candidate) ?? []);
}

function chart(name: string, base: UnitPoint[], candidate: UnitPoint[]): Markup | undefined {
  const [before, now] = [costPerUnit(base, 'tokens'), costPerUnit(candidate, 'tokens')];
  if (!now) return undefined;
  const tokensOf = ({ sizes }: UnitPoint): number => sizes.tokens ?? 0;
  const points = [...base, ...candidate];
  const [mostUnits, mostTokens] = [Math.max(...points.map(({ units }) => units)), Math.max(1, ...points.map(tokensOf))];
  const { left, right, top, bottom } = PLOT;
  const x = ({ units }: UnitPoint): number => Math.round(left + ((right - left) * units) / mostUnits);
  const y = (point: UnitPoint): number => Math.round(bottom - ((bottom - top) * tokensOf(point)) / mostTokens);
  const series = (side: string, some: UnitPoint[]): Markup => {
    const line = some.toSorted((a, b) => a.units - b.units).map((point) => `${x(point)},${y(point)}`);
    const dots = some.map(
      (point) =>
        html`<circle cx="${x(point)}" cy="${y(point)}" r="3"><title>${point.workload}, ${side}: ${counted(tokensOf(point), 'token')} for ${counted(point.units, 'unit')}</title></circle>`,
    );
    return html`<g class="${side}"><polyline points="${line.join(' ')}"/>${dots}</g>`;
  };
  const label = (atX: number, atY: number, text: string): Markup => html`<text x="${atX}" y="${atY}">${text}</text>`;
  const was =
    before &&
    formatNumber(before.cost) !== formatNumber(now.cost) &&
    `; baseline (dashed) ${formatNumber(before.cost)}`;
  return html`<figure><svg viewBox="0 0 290 140" role="img" aria-label="Tokens against units for ${name}"><path d="M${left} ${top}V${bottom}H${right}"/>${[
    label(left - 5, top + 4, formatNumber(mostTokens)),
    label(left - 5, top + 18, 'tokens'),
    label(left - 5, bottom + 14, '0'),
    label(right, bottom + 14, counted(mostUnits, 'unit')),
    series('baseline', base),
    series('candidate', candidate),
  ]}</svg><figcaption><b>${name}</b> ${formatNumber(now.cost)} tokens a unit${was}</figcaption></figure>\n`;
}
