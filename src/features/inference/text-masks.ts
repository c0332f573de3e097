import { escapeRegExp } from '../../model/wording.js';
import { inferPatterns, patternOf } from './patterns.js';
import { type CutLine, cutLine, linesAround, pairLines } from './pieces.js';
import type { Masks, Runs } from './proposal.js';
import { type Circumstances, isDate, REASONS, shapesOf } from './shapes.js';

/** The masks for a text or Markdown output. */
export function textMasks(samples: Runs<string>[], circumstances: Circumstances): Masks {
  const cut = (paired: string[][]): CutLine[] => paired.map((versions) => cutLine(versions, '', circumstances));
  const stretches = new Set<string>();
  const lines = samples.flatMap(({ outputs }) => {
    const paired = pairLines(outputs);
    if (paired) return cut(paired);
    const around = linesAround(outputs);
    const [above, below] = [cut(around.above), cut(around.below)];
    stretches.add(stretchBetween(above, below));
    return [...above, ...below];
  });
  const { patterns, unmasked } = inferPatterns(lines, circumstances);
  const wholeLines = new Set([...unmasked].map(wholeLine));
  const fixedDate = lines
    .flatMap(({ pieces }) => pieces)
    .find(({ reason, versions }) => !reason && isDate(versions[0] as string));
  return {
    volatile: [
      ...patterns,
      ...[...wholeLines].map((pattern) => ({ value: { pattern }, note: REASONS.differs })),
      ...[...stretches].map((pattern) => ({ value: { pattern }, note: 'the number of these lines differs' })),
    ],
    suggested: shapesOf(fixedDate?.versions ?? [''])
      .slice(0, 1)
      .map((pattern) => ({ value: { pattern }, note: 'a date that was the same in every run' })),
    warnings:
      stretches.size + wholeLines.size > 0
        ? ['Some lines differ too much between runs for a narrow mask, so they are not compared. Read the masks.']
        : [],
  };
}

/** Found by the lines next to it or, where those recur, by the count of the lines around it. */
function stretchBetween(above: CutLine[], below: CutLine[]): string {
  const isUnique = (line: CutLine | undefined): line is CutLine =>
    [...above, ...below].filter(({ versions }) => versions[0] === line?.versions[0]).length === 1 &&
    /\p{L}/u.test(line?.versions[0] ?? '');
  const lastLines = (count: number): string => (count > 0 ? String.raw`(?:^.*\n?){${count}}\z` : String.raw`\z`);
  const [last, next] = [above.at(-1), below[0]];
  // An empty match masks nothing, so the stretch takes in one character that is always there.
  if (!last) return next ? String.raw`\A((?s:.*?)^.).*\n?${lastLines(below.length - 1)}` : '(?s).+';
  const start = isUnique(last) ? `^${patternOf(last.pieces)}` : String.raw`\A(?:.*\n){${above.length - 1}}.*`;
  return `${start}$((?s:.*?))${isUnique(next) ? `^${patternOf(next.pieces)}$` : lastLines(below.length)}`;
}

/** For a line that no narrow pattern fits: all of it after its stable start. */
function wholeLine({ versions: [text = ''], pieces }: CutLine): string {
  const start = text.slice(0, pieces.find(({ reason }) => reason)?.start);
  return start.trim() ? `^${escapeRegExp(start)}(.*)` : `^${patternOf(pieces)}$`;
}
