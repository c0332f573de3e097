import { GLUE } from '../english/words.js';
import type { Sentence } from '../read/model.js';

/** How far from its own place in the hunk a sentence's successor is looked for. */
const REACH = 25;
const LEAST_LIKENESS = 0.45;

/** A sentence in another hunk has to be closer. */
const LEAST_LIKENESS_ELSEWHERE = 0.6;

/** Finds, for each removed sentence, the added one that it became: in its own hunk or, failing that, in any. */
export function findSuccessors(hunks: { removed: Sentence[]; added: Sentence[] }[]): Map<Sentence, Sentence> {
  const inPlace = new Map(hunks.flatMap(({ removed, added }) => [...pair(removed, added, LEAST_LIKENESS)]));
  const taken = new Set(inPlace.values());
  const moved = pair(
    hunks.flatMap(({ removed }) => removed.filter((sentence) => !inPlace.has(sentence))),
    hunks.flatMap(({ added }) => added.filter((sentence) => !taken.has(sentence))),
    LEAST_LIKENESS_ELSEWHERE,
  );
  return new Map([...inPlace, ...moved]);
}

/** The stretch of the added sentences that lies across from one removed sentence. */
export function facing(at: number, removed: Sentence[], added: Sentence[]): [number, number] {
  const expected = Math.round((at * added.length) / removed.length);
  return [Math.max(0, expected - REACH), expected + REACH];
}

function pair(removed: Sentence[], added: Sentence[], least: number): Map<Sentence, Sentence> {
  const addedPieces = added.map(piecesOf);
  const proposals = removed.flatMap((sentence, at) => {
    const pieces = piecesOf(sentence);
    const expected = Math.round((at * added.length) / removed.length);
    const [from, to] = facing(at, removed, added);
    return added.slice(from, to).flatMap((other, offset) => {
      const likeness = likenessOf(pieces, addedPieces[from + offset] ?? new Set());
      // One line of code for another is a swap, however little they share.
      const inPlace = removed.length === added.length && from + offset === at && isBare(sentence) && isBare(other);
      const score = Math.max(likeness, inPlace ? LEAST_LIKENESS : 0);
      return score < least ? [] : { sentence, other, score: score - Math.abs(from + offset - expected) / 1000 };
    });
  });
  const successors = new Map<Sentence, Sentence>();
  const taken = new Set<Sentence>();
  for (const { sentence, other } of proposals.sort((a, b) => b.score - a.score)) {
    if (successors.has(sentence) || taken.has(other)) continue;
    successors.set(sentence, other);
    taken.add(other);
  }
  return successors;
}

function isBare({ terms }: Sentence): boolean {
  return terms.length > 0 && terms.filter(({ type }) => type !== 'literal').length <= terms.length / 2;
}

function piecesOf({ text }: Sentence): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.filter((piece) => !GLUE.has(piece)),
  );
}

/** The share of their words that two sentences have in common. One that only grew or shrank counts as close. */
function likenessOf(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const piece of a) if (b.has(piece)) shared++;
  return shared === 0 ? 0 : (shared / Math.min(a.size, b.size) + shared / Math.max(a.size, b.size)) / 2;
}
