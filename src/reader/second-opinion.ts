import type { Range } from '../model/draft.js';
import type { InstructionComparison, Loss, TextPlace } from '../model/obligation.js';
import type { ReaderLoss } from '../model/reader.js';
import { collapseWhitespace } from '../model/wording.js';
import { splitPassages } from '../obligations/document/passages.js';
import { locator } from '../obligations/locate.js';

const sharesLines = ({ lines: a }: TextPlace, { lines: b }: TextPlace): boolean => a[0] <= b[1] && b[0] <= a[1];
const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

/**
 * The built-in result with a reader's losses in it. A built-in loss that the reader does not confirm becomes a
 * suspect, unless it is a plain edit.
 */
export function withSecondOpinion(
  before: string,
  found: InstructionComparison,
  read: readonly ReaderLoss[],
): InstructionComparison {
  const passages = splitPassages(before);
  const placeOf = locator(before, passages);
  const passagesIn = (range: Range): number => passages.filter((passage) => overlaps(passage, range)).length;
  const occurrencesOf = (span: string): (Range & TextPlace)[] => {
    const ranges: Range[] = [];
    for (let start = before.indexOf(span); span && start >= 0; start = before.indexOf(span, start + span.length))
      ranges.push({ start, end: start + span.length });
    return ranges.map((range) => ({ ...range, ...placeOf(range) }));
  };
  const builtIn = [...found.lost, ...found.suspected].map((loss) => ({
    loss,
    range: occurrencesOf(loss.span).find((place) => sharesLines(place, loss)),
  }));

  const confirmed = new Set<Loss>();
  const lost = read.flatMap(({ kind, span, why }): Loss[] => {
    // Words that stand in several places were lost where the text changed.
    const places = occurrencesOf(span);
    const place =
      places.find((each) => found.changes.some((change) => sharesLines(each, change))) ??
      (places[0] as Range & TextPlace);
    const same = builtIn.filter(({ range }) => range && overlaps(range, place));
    // One rule of a lost section confirms the section. In its place, it would hide the other rules.
    const sections = same.filter(({ range }) => range && passagesIn(range) > passagesIn(place));
    const untold = sections.filter(({ loss }) => !confirmed.has(loss));
    for (const { loss } of same) confirmed.add(loss);
    if (sections.length > 0) return untold.map(({ loss }) => ({ ...loss, by: 'reader', why }));

    const change = found.changes.find((each) => sharesLines(place, each));
    const { sentence, nearest } = same[0]?.loss ?? { sentence: change?.before || span, nearest: change?.after ?? '' };
    const { lines, heading } = place;
    return [{ kind, span, sentence, nearest, lines, heading, isPlain: false, by: 'reader', why }];
  });
  const unconfirmed = (losses: Loss[]): Loss[] => losses.filter((loss) => !confirmed.has(loss));
  return {
    ...found,
    lost: [...lost, ...unconfirmed(found.lost).filter(({ isPlain }) => isPlain)].sort(
      (a, b) => a.lines[0] - b.lines[0],
    ),
    suspected: unconfirmed([...found.lost.filter(({ isPlain }) => !isPlain), ...found.suspected]),
    rest: {
      before: withoutLines(
        found.rest.before,
        lost.map(({ sentence }) => sentence),
      ),
      after: withoutLines(
        found.rest.after,
        lost.map(({ nearest }) => nearest),
      ),
    },
  };
}

/** A sentence that is a loss's evidence is not one of the instruction's other edits. */
function withoutLines(text: string, told: readonly string[]): string {
  const known = new Set(told.map(collapseWhitespace));
  return text
    .split('\n')
    .filter((line) => !known.has(collapseWhitespace(line)))
    .join('\n');
}
