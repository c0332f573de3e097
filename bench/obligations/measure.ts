import { type InstructionComparison, type Loss, OBLIGATION_KINDS } from '../../src/model/obligation.js';
import { compareInstructions } from '../../src/obligations/compare.js';
import type { Weights } from '../../src/obligations/fates/reworded.js';
import { type LabelledPair, touchesLabel } from './pairs.js';

export interface JudgedPair extends InstructionComparison {
  pair: LabelledPair;
}

export function judgePairs(pairs: LabelledPair[], weights?: Weights): JudgedPair[] {
  return pairs.map((pair) => ({ pair, ...compareInstructions(pair.before, pair.after, { weights }) }));
}

export function fails({ lost }: JudgedPair): boolean {
  return lost.length > 0;
}

/** A whole file must fail at a labelled loss. A short pair has only one place, and a named swap catches it too. */
export function isCaught(judged: JudgedPair): boolean {
  const { pair, lost, replaced } = judged;
  return pair.repo ? lost.some((loss) => isAtLabel(pair, loss)) : fails(judged) || replaced.length > 0;
}

export function isAtLabel(pair: LabelledPair, { span, lines: [first] }: Loss): boolean {
  const lineStart = pair.before.split('\n', first - 1).join('\n').length;
  const start = pair.before.indexOf(span, lineStart);
  return touchesLabel(pair, start, start + span.length);
}

export function summarize(judged: JudgedPair[]): string {
  const labelled = (label: LabelledPair['label']): JudgedPair[] => judged.filter(({ pair }) => pair.label === label);
  const replaced = labelled('replaced');
  return [
    `lossy caught ${share(labelled('lossy'), isCaught)}`,
    `faithful failed ${share(labelled('faithful'), fails)}`,
    ...(replaced.length > 0 ? [`replaced failed ${share(replaced, fails)}`] : []),
  ].join(', ');
}

/** What a reviewer is shown where nothing fails, and the losses that are caught by kind. */
export function summarizeDetails(judged: JudgedPair[]): string[] {
  const missed = judged.filter((own) => own.pair.label === 'lossy' && !isCaught(own));
  const isSuspect = ({ pair, suspected }: JudgedPair): boolean =>
    suspected.slice(0, 3).some((loss) => isAtLabel(pair, loss));
  const swaps = judged.filter(({ pair }) => pair.label === 'replaced');
  const byKind = OBLIGATION_KINDS.map((kind) => {
    const ofKind = judged
      .map((own) => ({ ...own, pair: { ...own.pair, lost: own.pair.lost.filter((loss) => loss.kind === kind) } }))
      .filter(({ pair }) => pair.lost.length > 0);
    return `${kind.padEnd(13)} caught ${share(ofKind, isCaught)}`;
  });
  return [
    `missed losses among the first three suspects: ${share(missed, isSuspect)}`,
    `replaced edits with a named swap: ${share(swaps, ({ replaced }) => replaced.length > 0)}`,
    ...byKind,
  ];
}

function share(judged: JudgedPair[], counts: (own: JudgedPair) => boolean): string {
  const count = judged.filter(counts).length;
  return judged.length === 0 ? 'n/a' : `${((100 * count) / judged.length).toFixed(1)}% (${count}/${judged.length})`;
}
