import { diffArrays } from 'diff';
import type { Passage } from '../document/model.js';

/** A run of passages that left the baseline, and those that took their place. Either may be empty. */
export interface Hunk {
  removed: Passage[];
  added: Passage[];
  /** The baseline's passages on either side, which are unchanged. */
  previous: Passage | undefined;
  next: Passage | undefined;
}

export interface PassageDiff {
  hunks: Hunk[];
  /** From each unchanged passage of the baseline to the candidate's. */
  twins: Map<Passage, Passage>;
}

export interface SplitText {
  text: string;
  passages: Passage[];
}

/** Past this many moves, a text counts as rewritten throughout. */
const MOST_MOVES = 1000;

/** Finds the passages that changed or moved. Rewrapping, list markers and emphasis are no change. */
export function diffPassages(before: SplitText, after: SplitText): PassageDiff {
  const twins = pairTwins(before, after);
  const taken = new Set(twins.values());
  const hunks: Hunk[] = [];
  let [from, to] = [0, 0];
  while (from < before.passages.length || to < after.passages.length) {
    const [start, otherStart] = [from, to];
    while (from < before.passages.length && !twins.has(before.passages[from] as Passage)) from++;
    while (to < after.passages.length && !taken.has(after.passages[to] as Passage)) to++;
    if (from > start || to > otherStart) {
      hunks.push({
        removed: before.passages.slice(start, from),
        added: after.passages.slice(otherStart, to),
        previous: before.passages[start - 1],
        next: before.passages[from],
      });
    }
    from++;
    to++;
  }
  return { hunks, twins };
}

/** What a passage says, whatever its wrapping and emphasis. */
export function wordingOf(text: string, { start, end }: Passage): string {
  return text
    .slice(start, end)
    .replace(/\*\*|\n\s*> /g, (mark) => (mark === '**' ? '' : ' '))
    .replace(/\s+/g, ' ');
}

function pairTwins(before: SplitText, after: SplitText): Map<Passage, Passage> {
  const keyed = ({ text, passages }: SplitText): { passage: Passage; key: string }[] =>
    passages.map((passage) => ({ passage, key: wordingOf(text, passage) }));
  const sides = [keyed(before), keyed(after)];
  const keys = sides.map((side) => new Set(side.map(({ key }) => key)));
  // The diff is slow in the number of differences, so it sees only what both sides have.
  const [left = [], right = []] = sides.map((side, at) => side.filter(({ key }) => keys[1 - at]?.has(key)));
  const runs = diffArrays(left, right, { comparator: (a, b) => a.key === b.key, maxEditLength: MOST_MOVES }) ?? [];
  const twins = new Map<Passage, Passage>();
  let [from, to] = [0, 0];
  for (const { added, removed, count } of runs) {
    for (let at = 0; at < count && !added && !removed; at++) {
      twins.set(left[from + at]?.passage as Passage, right[to + at]?.passage as Passage);
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return twins;
}
