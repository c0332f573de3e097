import { conditionsOf } from '../counterpart.js';
import type { Passage } from '../document/model.js';
import { splitPassages } from '../document/passages.js';
import { append } from '../lists.js';
import type { ReadText, Sentence, Term } from '../read/model.js';
import { read } from '../read/read.js';
import { Echoes, stemsOf } from './echoes.js';
import { diffPassages, type Hunk, type SplitText } from './hunks.js';
import { facing, findSuccessors } from './pairs.js';
import type { HunkGap, SentenceEdit } from './sentence-edit.js';
import { swapIn } from './swaps.js';
import { diffWords, isRespelling, wordsOf } from './words.js';

/** Two versions of an instruction, read as far as they differ. */
export interface EditedText {
  before: SplitText & { reading: ReadText };
  after: SplitText & { reading: ReadText };
  hunks: Hunk[];
  twins: Map<Passage, Passage>;
  /** The passages of both sides that were read. */
  sentences: Map<Passage, Sentence>;
  /** The candidate's words. */
  echoes: Echoes;
  /** The stems of all that was added. */
  addedStems: Set<string>;
  /** The terms of all that was added, by key. */
  addedTerms: Map<string, Term[]>;
  /** It is more than a few sentences long. */
  isDocument: boolean;
  /** What became of each sentence of the baseline that is not there as it was. */
  edits: Map<Sentence, SentenceEdit>;
  /** The hunk that each new sentence of the candidate stands in. */
  gaps: Map<Sentence, HunkGap>;
}

/** How many unchanged passages are read on each side of a change. */
const CONTEXT = 2;
const MOST_ECHOES = 2;
const POINTER = /\b(?:read|see|follow|load|consult|refer to)\b.{0,80}?([\w./-]{1,200}\.(?:mdx?|txt|rst))\b/i;
const FEW_SENTENCES = 12;

export function readEdits(beforeText: string, afterText: string): EditedText {
  const before = { text: beforeText, passages: splitPassages(beforeText) };
  const after = { text: afterText, passages: splitPassages(afterText) };
  const { hunks, twins } = diffPassages(before, after);
  const echoes = new Echoes(after);
  const wanted = passagesToRead(before, after, twins);
  // A rule that was cut may be stated again anywhere.
  for (const passage of hunks.flatMap(({ removed }) => removed)) {
    for (const [echo] of echoes.closest(stemsOf(beforeText, passage), MOST_ECHOES)) wanted.add(echo);
  }
  addLeadIns(wanted, twins);
  const [was, is] = [before, after].map(({ text, passages }) =>
    read(
      text,
      passages.filter((passage) => wanted.has(passage)),
    ),
  ) as [ReadText, ReadText];
  const sentences = new Map([...was.sentences, ...is.sentences].map((sentence) => [sentence.passage, sentence]));
  const sentencesOf = (passages: Passage[]): Sentence[] => passages.flatMap((passage) => sentences.get(passage) ?? []);
  const sides = hunks.map((hunk) => ({ removed: sentencesOf(hunk.removed), added: sentencesOf(hunk.added) }));
  const successors = findSuccessors(sides);
  const gaps = new Map<Sentence, HunkGap>();
  const edits = sides.flatMap(({ removed, added }) => {
    const gap = gapOf(removed, added, successors, before.text, after.text);
    for (const sentence of added) gaps.set(sentence, gap);
    return removed.map((sentence, at) => {
      const nearby = added.slice(...facing(at, removed, added));
      return [sentence, { gap, nearby, ...editOf(sentence, successors.get(sentence)) }] as const;
    });
  });
  const addedTerms = new Map<string, Term[]>();
  for (const term of sides.flatMap(({ added }) => added.flatMap(({ terms }) => terms)))
    append(addedTerms, term.key, term);
  return {
    addedTerms,
    before: { ...before, reading: was },
    after: { ...after, reading: is },
    hunks,
    twins,
    sentences,
    echoes,
    addedStems: new Set(hunks.flatMap(({ added }) => added.flatMap((passage) => [...stemsOf(afterText, passage)]))),
    isDocument: before.passages.length > FEW_SENTENCES,
    edits: new Map(edits),
    gaps,
  };
}

/** The changed passages of both sides, their neighbours, and what stands under a changed lead-in. */
function passagesToRead(before: SplitText, after: SplitText, twins: Map<Passage, Passage>): Set<Passage> {
  const kept = new Set([...twins].flat());
  const wanted = new Set<Passage>();
  for (const { passages } of [before, after]) {
    for (const [at, passage] of passages.entries()) {
      if (kept.has(passage)) continue;
      for (const near of passages.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1)) wanted.add(near);
    }
  }
  for (const [passage, twin] of twins) {
    if ((passage.leadIn && (twins.get(passage.leadIn) ?? passage.leadIn)) !== twin.leadIn) wanted.add(passage);
  }
  return wanted;
}

/** A passage is read with its lead-in, and an unchanged one on both sides. */
function addLeadIns(wanted: Set<Passage>, twins: Map<Passage, Passage>): void {
  const originals = new Map([...twins].map(([passage, twin]) => [twin, passage]));
  for (const passage of wanted) {
    for (const other of [passage.leadIn, twins.get(passage), originals.get(passage)]) if (other) wanted.add(other);
  }
}

function gapOf(
  removed: Sentence[],
  added: Sentence[],
  successors: Map<Sentence, Sentence>,
  baseline: string,
  text: string,
): HunkGap {
  const length = (sentences: Sentence[]): number => sentences.reduce((sum, { start, end }) => sum + end - start, 0);
  const orphans = removed.filter((sentence) => !successors.has(sentence));
  // A successor that grew may have taken an orphan in.
  const paired = removed.filter((sentence) => successors.has(sentence));
  const taken = new Set(paired.flatMap((sentence) => successors.get(sentence) ?? []));
  const growth = Math.max(0, length([...taken]) - length(paired));
  const filled = length(added.filter((sentence) => !taken.has(sentence))) + growth;
  // A pointer that only got a new address took no text with it.
  const renamed = new Set(paired.filter(({ text: own }) => POINTER.test(own)).map((own) => successors.get(own)));
  const stemsIn = (source: string, sentences: Sentence[]): Set<string> =>
    new Set(sentences.flatMap((sentence) => [...stemsOf(source, sentence)]));
  const [removedStems, addedStems] = [stemsIn(baseline, removed), stemsIn(text, added)];
  return {
    orphans: orphans.length,
    vacancy: Math.max(0, 1 - filled / Math.max(1, length(orphans))),
    hasNewSentence: added.some((sentence) => !taken.has(sentence)),
    removedStems,
    addedStems,
    hasNewWords: [...addedStems].some((word) => !removedStems.has(word)),
    gainsConditions: added.flatMap(conditionsOf).length > removed.flatMap(conditionsOf).length,
    pointsAway:
      filled * 2 < length(orphans) + 100 &&
      added.some((sentence) => {
        const file = renamed.has(sentence) ? undefined : POINTER.exec(sentence.text)?.[1];
        return file !== undefined && !baseline.includes(file);
      }),
  };
}

function editOf(sentence: Sentence, successor: Sentence | undefined): Omit<SentenceEdit, 'gap' | 'nearby'> {
  if (!successor) return { successor, wordEdits: [], swaps: [], isRespelled: false };
  const [words, newWords] = [wordsOf(sentence), wordsOf(successor)];
  const all = diffWords(words, newWords);
  const wordEdits = all.filter((edit) => !isRespelling(edit, sentence));
  const swaps = wordEdits
    .flatMap((edit) => swapIn(edit, sentence, words) ?? [])
    // Two names that trade places, as in `cp b a`, are both still there.
    .filter(({ gone }) => !gone.every(({ text }) => count(newWords, text) >= count(words, text)));
  return { successor, wordEdits, swaps, isRespelled: all.length > wordEdits.length };
}

function count(words: { text: string }[], wanted: string): number {
  return words.filter(({ text }) => text === wanted).length;
}
