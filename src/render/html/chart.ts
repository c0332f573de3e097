import { counted, formatNumber } from '../../model/wording.js';
import type { Chart } from '../page.js';
import { html, type Markup } from './markup.js';

export function chart({ units, series, isWide }: Chart): Markup {
  const [left, top, right, bottom] = isWide ? [52, 10, 890, 220] : [52, 10, 280, 120];
  const all = series.flatMap(({ points }) => points);
  const most = (axis: 'x' | 'y'): number => all.reduce((largest, point) => Math.max(largest, point[axis]), 1);
  const [mostX, mostY] = [most('x'), most('y')];
  const atX = (x: number): number => Math.round(left + ((right - left) * x) / mostX);
  const atY = (y: number): number => Math.round(bottom - ((bottom - top) * y) / mostY);
  const lines = series.map(({ isBaseline, points }) => {
    const path = points.toSorted((a, b) => a.x - b.x).map(({ x, y }) => `${atX(x)},${atY(y)}`);
    const dots = points.map(
      ({ x, y, label }) => html`<circle cx="${atX(x)}" cy="${atY(y)}" r="3"><title>${label}</title></circle>`,
    );
    return html`<g class="${isBaseline ? 'baseline' : 'candidate'}"><polyline points="${path.join(' ')}"/>${dots}</g>`;
  });
  const label = (x: number, y: number, text: string): Markup => html`<text x="${x}" y="${y}">${text}</text>`;
  return html`<svg viewBox="0 0 ${right + 10} ${bottom + 20}" role="img" aria-label="${units.y}s against ${units.x}s"><path d="M${left} ${top}V${bottom}H${right}"/>${[
    label(left - 5, top + 4, formatNumber(mostY)),
    label(left - 5, top + 18, `${units.y}s`),
    label(left - 5, bottom + 14, '0'),
    label(right, bottom + 14, counted(mostX, units.x)),
    lines,
  ]}</svg>`;
}
