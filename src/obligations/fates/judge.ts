import { purposeOf } from '../document/purpose.js';
import { findExemptions } from '../edits/exemptions.js';
import type { EditedText } from '../edits/revision.js';
import { type Evidence, gatherEvidence } from '../evidence.js';
import { append } from '../lists.js';
import type { Sentence } from '../read/model.js';
import { judgeBans, judgeReversal } from './bans.js';
import { judgeCuts, judgeExemption, judgeTrade } from './narrowed.js';
import { judgeRemoval } from './removed.js';
import { judgeEvidence, namedParts, type Weights } from './reworded.js';
import { LIKELY, LOST_FROM, overlaps, type SentenceCase, SUSPECTED_FROM, type Suspicion } from './suspicion.js';

/** A sentence that lost something, or may have. */
export interface SentenceLoss {
  sentence: Sentence;
  /** What it lost, in the order of the text. */
  parts: Suspicion[];
  score: number;
  isPlain: boolean;
  fate: 'removed' | 'exempted' | undefined;
  /** The candidate's sentence that stands for it. */
  nearest: Sentence | undefined;
}

const JUDGES = [judgeRemoval, judgeBans, judgeReversal, judgeCuts, judgeExemption, judgeTrade];
/** In a sentence that surely lost something, a part at somewhat less than even odds is named too. */
const NAMED_FROM = -0.5;
const MOST_PARTS = 4;
/** What may lie between two parts that are one loss, as in "same task" and "turn". */
const LIST_JOINT = /^[\s,/]*(?:(?:and|or)\s+)?$/;

/** Decides what became of each sentence of the baseline. */
export function judgeSentences(edited: EditedText, weights: Weights): SentenceLoss[] {
  const { before, after, edits } = edited;
  const evidenceOf = new Map<Sentence, Evidence[]>();
  for (const item of gatherEvidence(before.reading, after.reading)) append(evidenceOf, item.clause.sentence, item);
  const grants = findExemptions(edited);
  return before.reading.sentences.flatMap((sentence) => {
    const [edit, grant, evidence = []] = [edits.get(sentence), grants.get(sentence), evidenceOf.get(sentence)];
    if (!edit && !grant && evidence.length === 0) return [];
    const purpose = purposeOf(before.text, sentence.passage);
    return judgeSentence({ sentence, purpose, edit, grant, evidence, edited }, weights) ?? [];
  });
}

function judgeSentence(subject: SentenceCase, weights: Weights): SentenceLoss | undefined {
  const { sentence, edit, grant, evidence } = subject;
  const weighed = judgeEvidence(subject, weights);
  const others = JUDGES.flatMap((judge) => judge(subject, weighed));
  const all = [...weighed, ...others];
  const isOrphan = edit !== undefined && !edit.successor;
  // What may have gone to a linked file is not surely lost.
  const score = Math.min(
    Math.max(...all.map((part) => part.score)),
    isOrphan && edit.gap.pointsAway ? LIKELY : Infinity,
  );
  if (score < SUSPECTED_FROM) return undefined;

  const isLost = score >= LOST_FROM;
  const named = namedParts(weighed, isLost ? NAMED_FROM : SUSPECTED_FROM);
  const rough = others.filter((part) => part.score >= (isLost ? LOST_FROM : SUSPECTED_FROM));
  const nearest = grant ?? edit?.successor ?? evidence[0]?.nearest;
  return {
    sentence,
    parts: distinctParts([...named, ...rough.sort((a, b) => b.score - a.score)], subject.edited.before.text),
    score,
    isPlain: isLost && all.some(({ isPlain }) => isPlain),
    fate: grant ? 'exempted' : isOrphan && (!nearest || edit.gap.vacancy === 1) ? 'removed' : undefined,
    nearest: isOrphan && edit.gap.vacancy === 1 && !grant ? undefined : nearest,
  };
}

/** Of parts that overlap, the first is kept. */
function distinctParts(ranked: Suspicion[], text: string): Suspicion[] {
  const kept: Suspicion[] = [];
  for (const part of ranked) if (!kept.some((other) => overlaps(other, part))) kept.push(part);
  const joined: Suspicion[] = [];
  for (const part of kept.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last?.kind === part.kind && part.kind !== 'literal' && LIST_JOINT.test(text.slice(last.end, part.start))) {
      joined[joined.length - 1] = { ...last, end: part.end, score: Math.max(last.score, part.score) };
    } else joined.push(part);
  }
  const surest = joined.toSorted((a, b) => b.score - a.score).slice(0, MOST_PARTS);
  return joined.filter((part) => surest.includes(part));
}
