import type { Range } from '../model/draft.js';
import type { InstructionComparison, Loss, TextPlace } from '../model/obligation.js';
import type { ReaderLoss } from '../model/reader.js';
import { splitPassages } from '../obligations/document/passages.js';
import { locator } from '../obligations/locate.js';

const sharesLines = ({ lines: a }: TextPlace, { lines: b }: TextPlace): boolean => a[0] <= b[1] && b[0] <= a[1];

/**
 * The built-in result with a reader's losses in it. A built-in loss that the reader does not confirm becomes a
 * suspect, unless it is a plain edit.
 */
export function withSecondOpinion(
  before: string,
  found: InstructionComparison,
  read: readonly ReaderLoss[],
): InstructionComparison {
  const placeOf = locator(before, splitPassages(before));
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
  const lost = read.map(({ kind, span, why }): Loss => {
    // Words that stand in several places were lost where the text changed.
    const places = occurrencesOf(span);
    const place =
      places.find((each) => found.changes.some((change) => sharesLines(each, change))) ??
      (places[0] as Range & TextPlace);
    const same = builtIn.filter(({ range }) => range && range.start < place.end && place.start < range.end);
    for (const { loss } of same) confirmed.add(loss);
    const change = found.changes.find((each) => sharesLines(place, each));
    const { sentence, nearest } = same[0]?.loss ?? { sentence: change?.before || span, nearest: change?.after ?? '' };
    return {
      kind,
      span,
      sentence,
      nearest,
      lines: place.lines,
      heading: place.heading,
      isPlain: false,
      by: 'reader',
      why,
    };
  });
  const unconfirmed = (losses: Loss[]): Loss[] => losses.filter((loss) => !confirmed.has(loss));
  return {
    ...found,
    lost: [...lost, ...unconfirmed(found.lost).filter(({ isPlain }) => isPlain)].sort(
      (a, b) => a.lines[0] - b.lines[0],
    ),
    suspected: unconfirmed([...found.lost.filter(({ isPlain }) => !isPlain), ...found.suspected]),
  };
}
