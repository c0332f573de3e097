import { withoutShared } from '../compare/multiset.js';
import type { Range } from '../model/draft.js';
import type { InstructionComparison, MovedText, TextChange, TextPlace } from '../model/obligation.js';
import { ancestry } from './document/blocks.js';
import { metadataLines } from './document/markup.js';
import type { Passage } from './document/model.js';
import { type EditedText, readEdits } from './edits/revision.js';
import { judgeSentences, type SentenceLoss } from './fates/judge.js';
import { isOnlySwapped, type Weights } from './fates/reworded.js';
import { LOST_FROM } from './fates/suspicion.js';
import { groupLosses, groupSwaps, lossOf, sectionsLeft } from './findings.js';
import { append } from './lists.js';
import { locator } from './locate.js';
import { type Elsewhere, sayingOf } from './moved.js';
import type { Sentence } from './read/model.js';
import { spanOf } from './signal.js';
import WEIGHTS from './weights.json' with { type: 'json' };

/** With the one for its other edits, an instruction gets about 25 findings at most. */
const MOST_FINDINGS = 24;
const FEWEST_LOSSES = 10;
const MOST_SUSPECTS = 20;

/** Finds what `after` drops, weakens, replaces or moves of the obligations of `before`. */
export function compareInstructions(
  before: string,
  after: string,
  { elsewhere, weights = WEIGHTS }: { elsewhere?: Elsewhere; weights?: Weights } = {},
): InstructionComparison {
  const edited = readEdits(before, after);
  const locate = locator(before, edited.before.passages);
  const destinations = findMoves(edited, elsewhere);
  const judged = judgeSentences(edited, weights).filter(({ sentence }) => !destinations.has(sentence));
  const lost = judged.filter(({ score }) => score >= LOST_FROM);
  const headings = headingsOfRemoved(edited, lost);
  const suspected = judged
    .filter(({ score, sentence }) => score < LOST_FROM && !headings.has(sentence.passage))
    .sort((a, b) => b.score - a.score);
  const replaced = groupSwaps(edited, locate);
  const moved = groupMoves(destinations, locate);
  const room = Math.max(FEWEST_LOSSES, MOST_FINDINGS - replaced.length - moved.length);
  return {
    changes: changesOf(edited, locate),
    lost: groupLosses(lost, edited, room).map((group) => lossOf(group, before, locate)),
    suspected: suspected.slice(0, MOST_SUSPECTS).map((loss) => lossOf([loss], before, locate)),
    replaced,
    moved,
    rest: restOf(edited, lost, destinations, headings),
  };
}

function changesOf({ before, after, hunks }: EditedText, locate: (range: Range) => TextPlace): TextChange[] {
  const quote = (text: string, { start, end }: Range): string => text.slice(start, end);
  return hunks.map(({ removed, added, previous, next }) => ({
    ...locate(removed.length > 0 ? spanOf(removed) : (previous ?? next ?? spanOf([]))),
    before: quote(before.text, spanOf(removed)),
    after: quote(after.text, spanOf(added)),
  }));
}

/** Where each sentence that left stands now. One that was edited in its place has not moved. */
function findMoves({ before, edits }: EditedText, elsewhere: Elsewhere | undefined): Map<Sentence, string> {
  const destinations = new Map<Sentence, string>();
  for (const [sentence, { successor }] of edits) {
    const to =
      successor || sentence.terms.length === 0 ? undefined : elsewhere?.(sayingOf(before.text, sentence.passage));
    if (to !== undefined) destinations.set(sentence, to);
  }
  return destinations;
}

function groupMoves(destinations: Map<Sentence, string>, locate: (range: Range) => TextPlace): MovedText[] {
  const byDestination = new Map<string, Sentence[]>();
  for (const [sentence, to] of destinations) append(byDestination, to, sentence);
  return [...byDestination].map(([to, sentences]) => ({
    to,
    sentences: sentences.map(({ text }) => text),
    ...locate(spanOf(sentences)),
  }));
}

/** The finding for a removed section answers for its heading too. */
function headingsOfRemoved(edited: EditedText, lost: SentenceLoss[]): Set<Passage> {
  const isLeft = sectionsLeft(edited);
  const withLoss = new Set(lost.flatMap(({ sentence }) => ancestry(sentence.passage.block.section)));
  return new Set(
    edited.before.passages.filter(
      ({ block: { form, section } }) => form === 'heading' && section && withLoss.has(section) && !isLeft.has(section),
    ),
  );
}

function restOf(
  edited: EditedText,
  lost: SentenceLoss[],
  destinations: Map<Sentence, string>,
  headings: Set<Passage>,
): InstructionComparison['rest'] {
  const { before, after, hunks, edits } = edited;
  const swapped = [...edits].filter(([, { wordEdits, swaps }]) => isOnlySwapped(wordEdits, swaps));
  const told = new Set(
    [
      ...lost.flatMap(({ sentence, nearest }) => [sentence, nearest]),
      ...swapped.flatMap(([sentence, { successor }]) => [sentence, successor]),
      ...destinations.keys(),
    ].map((sentence) => sentence?.passage),
  );
  for (const heading of headings) told.add(heading);
  const [oldNotes, newNotes] = withoutShared(metadataLines(before.text), metadataLines(after.text), (line) => line);
  const untold = (text: string, passages: Passage[]): string[] =>
    passages.filter((passage) => !told.has(passage)).map(({ start, end }) => text.slice(start, end));
  return {
    before: [...oldNotes, ...hunks.flatMap(({ removed }) => untold(before.text, removed))].join('\n'),
    after: [...newNotes, ...hunks.flatMap(({ added }) => untold(after.text, added))].join('\n'),
  };
}
