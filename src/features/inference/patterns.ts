import type { Range } from '../../model/draft.js';
import { escapeRegExp } from '../../model/wording.js';
import type { CutLine, Piece } from './pieces.js';
import type { Noted } from './proposal.js';
import { type Circumstances, couldBeMeasured, SELF_EVIDENT, shapesOf } from './shapes.js';

/** More would not be read, and each is tried on every line. */
const MOST_PATTERNS = 40;
/** One pattern that masks more places than this beats one for each label. */
const MOST_LABELS = 6;
const MOST_CONTEXT = 16;

/** A pattern for a stretch of a line, whatever its volatile pieces hold. */
export function patternOf(pieces: Piece[]): string {
  const parts = pieces.map(({ versions, reason }) => {
    const [text = ''] = versions;
    if (reason) return shapesOf(versions)[0] ?? '.*';
    return text.trim() === '' && versions.some((space) => space !== ' ') ? String.raw`[ \t]+` : escapeRegExp(text);
  });
  return parts.join('');
}

const isWord = ({ versions: [text = ''], reason }: Piece): boolean => !reason && /\p{L}/u.test(text);

/** Patterns that find a value of `shape` by the words around it, the shortest first. */
function* byLabel(before: Piece[], shape: string, after: Piece[]): Generator<string> {
  if (SELF_EVIDENT.includes(shape)) yield shape;
  const near = before.slice(-MOST_CONTEXT);
  for (let from = near.length - 1; from >= 0; from--) {
    if (isWord(near[from] as Piece)) yield `${patternOf(near.slice(from))}(${shape})`;
  }
  const lead = `${near.length < before.length ? '' : '^'}${patternOf(near)}(${shape})`;
  if (near.some(isWord)) yield lead;
  for (const [to, piece] of after.slice(0, MOST_CONTEXT).entries()) {
    if (isWord(piece)) yield lead + patternOf(after.slice(0, to + 1));
  }
  if (after.length <= MOST_CONTEXT) yield `${lead}${patternOf(after)}$`;
}

/** Patterns that find it by its place in the line, for a table in which every row has another label. */
function* byColumn(before: Piece[], shape: string, after: Piece[]): Generator<string> {
  if (after.length <= 1) yield `${patternOf(before.slice(-1))}(${shape})${patternOf(after)}$`;
  const lead = before.map(({ versions }) => versions[0]).join('');
  const columns = lead.trimStart().split(/\s+/);
  yield String.raw`^[ \t]*(?:\S+[ \t]+){${columns.length - 1}}${escapeRegExp(columns.at(-1) ?? '')}(${shape})`;
}

function rangesOf(expression: RegExp, text: string): Range[] {
  return Array.from(text.matchAll(expression), ({ indices = [] }) => {
    const [start, end] = indices[1] ?? indices[0] ?? [0, 0];
    return { start, end };
  });
}

/** The pieces that `pattern` masks, or nothing if it would also hide something stable. */
function piecesMaskedBy(pattern: string, lines: CutLine[], circumstances: Circumstances): Piece[] {
  const expression = new RegExp(pattern, 'dg');
  const masked: Piece[] = [];
  for (const { versions, pieces } of lines) {
    for (const { start, end } of rangesOf(expression, versions[0] as string)) {
      const piece = pieces.find((other) => other.start === start && other.end === end);
      // A short duration is often the same in a few runs by chance.
      if (!piece || !(piece.reason || couldBeMeasured(piece.versions[0] as string, circumstances))) return [];
      const isShown = (text: string, run: number): boolean =>
        !rangesOf(expression, text).some((range) => text.slice(range.start, range.end) === piece.versions[run]);
      if (piece.versions.length === 1 || !versions.some(isShown)) masked.push(piece);
    }
  }
  return masked;
}

/** Patterns that mask the volatile pieces of `lines` and nothing else, and the lines for which there is none. */
export function inferPatterns(
  lines: CutLine[],
  circumstances: Circumstances,
): { patterns: Noted<{ pattern: string }>[]; unmasked: Set<CutLine> } {
  const patterns: Noted<{ pattern: string }>[] = [];
  const unmasked = new Set<CutLine>();
  const [masked, tried] = [new Set<Piece>(), new Map<string, Piece[]>()];
  const volatileLines = lines.filter(({ pieces }) => pieces.some(({ reason }) => reason));
  const maskedBy = (pattern: string): Piece[] => {
    if (!tried.has(pattern)) tried.set(pattern, piecesMaskedBy(pattern, lines, circumstances));
    return tried.get(pattern) as Piece[];
  };
  const mask = ({ pieces }: CutLine, piece: Piece): boolean => {
    if (patterns.length + unmasked.size >= MOST_PATTERNS) return false;
    const index = pieces.indexOf(piece);
    const [before, after, shapes] = [pieces.slice(0, index), pieces.slice(index + 1), shapesOf(piece.versions)];
    const fits = (pattern: string): boolean => maskedBy(pattern).includes(piece);
    const general = shapes
      .slice(0, volatileLines.length > MOST_LABELS ? 1 : 0)
      .flatMap((shape) => [...byLabel(before, shape, after), ...byColumn(before, shape, after)]);
    const pattern =
      general.find((other) => maskedBy(other).length > MOST_LABELS && fits(other)) ??
      shapes.flatMap((shape) => [...byLabel(before, shape, after)]).find(fits);
    if (pattern === undefined) return false;
    for (const covered of maskedBy(pattern)) masked.add(covered);
    patterns.push({ value: { pattern }, note: piece.reason });
    return true;
  };
  for (const line of volatileLines) {
    for (const piece of line.pieces) if (piece.reason && !masked.has(piece) && !mask(line, piece)) unmasked.add(line);
  }
  return { patterns, unmasked };
}
