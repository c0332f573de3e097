import type { SizeRow } from '../../model/schemas/explanation.js';
import { counted, formatNumber } from '../../model/wording.js';
import { type Content, html, type Markup } from './markup.js';

interface Tile extends Pick<SizeRow, 'name' | 'path' | 'tokens' | 'protectedBy'> {
  children: Tile[];
}

/** The shape that the map has on a wide screen, which decides the direction of each split. */
const SIZE = { width: 1200, height: 180 };

/** Text is wider than it is high, so a tile should be too. */
const BEST_ASPECT = 2.5;

/** A tile needs this much room to show the tiles in it. */
const LEAST_NESTING = { width: 90, height: 56 };

const HUES = [212, 32, 150, 280, 350, 185, 55];

export function treemap(rows: readonly SizeRow[]): Content {
  const root = nested(rows);
  if (!root || root.tokens === 0) return undefined;
  const tiles = root.children.length > 0 ? root.children : [root];
  // A tile that fills most of the map would give it all one colour.
  const coloured = (tile: Tile): Tile[] => [
    tile,
    ...(tile.tokens > root.tokens / 2 ? tile.children.flatMap(coloured) : []),
  ];
  const hues = new Map(tiles.flatMap(coloured).map((tile, index) => [tile, HUES[index % HUES.length]]));

  const draw = (tile: Tile, width: number, height: number): Markup => {
    const { name, path, tokens, protectedBy, children } = tile;
    const hasRoom = children.length > 0 && width >= LEAST_NESTING.width && height >= LEAST_NESTING.height;
    const title = `${path}: ${counted(tokens, 'token')}${protectedBy ? `, protected by ${protectedBy}` : ''}`;
    return html`<div class="tile${protectedBy && ' protected'}" title="${title}" style="flex:${tokens}${hues.has(tile) && `;--hue:${hues.get(tile)}`}"><span>${name} <i>${formatNumber(tokens)}</i></span>${hasRoom && split(children, width, height - 20)}</div>`;
  };
  // Halves the tiles by weight, across the longer side, until each stands alone.
  const split = (some: Tile[], width: number, height: number): Markup => {
    if (some.length === 1) return draw(some[0] as Tile, width, height);
    const total = weightOf(some);
    const half = Math.max(
      1,
      some.findIndex((_, index) => weightOf(some.slice(0, index + 1)) > total / 2),
    );
    const isAcross = width > BEST_ASPECT * height;
    const halves = [some.slice(0, half), some.slice(half)].map((part) => {
      const share = weightOf(part) / total;
      return isAcross ? split(part, width * share, height) : split(part, width, height * share);
    });
    return html`<div class="${isAcross ? 'across' : 'down'}" style="flex:${total}">${halves}</div>`;
  };
  const legend =
    rows.some(({ protectedBy }) => protectedBy) &&
    html`<p class="muted">◆ is, or holds, what the contract protects.</p>`;
  return html`<div class="treemap">${split(tiles, SIZE.width, SIZE.height)}</div>${legend}`;
}

function weightOf(tiles: readonly Tile[]): number {
  return tiles.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** A row's own tokens become a tile beside those of the rows below it. */
function nested([row, ...rest]: readonly SizeRow[]): Tile | undefined {
  if (!row) return undefined;
  const end = rest.findIndex(({ depth }) => depth <= row.depth);
  const below = end < 0 ? rest : rest.slice(0, end);
  const children = below.flatMap(({ depth }, index) =>
    depth === row.depth + 1 ? (nested(below.slice(index)) ?? []) : [],
  );
  const name = row.more ? `${formatNumber(row.more)} more` : 'the rest';
  if (children.length > 0) children.push({ name, path: `${row.path}, ${name}`, tokens: row.own, children: [] });
  return { ...row, children: children.filter(({ tokens }) => tokens > 0) };
}
