import { OBLIGATION_KINDS } from '../../src/model/obligation.js';
import { type Pair, touchesLabel } from './pairs.js';

/** The spans that a detector reports as lost. */
export type Detector = (pair: Pair) => string[];

export interface Outcome {
  pair: Pair;
  spans: string[];
}

export function judge(pairs: Pair[], detect: Detector): Outcome[] {
  return pairs.map((pair) => ({ pair, spans: detect(pair) }));
}

export function summarize(outcomes: Outcome[]): string {
  const labelled = (label: Pair['label']): Outcome[] => outcomes.filter(({ pair }) => pair.label === label);
  return `recall ${share(labelled('lossy'), isFailed)}, false alarms ${share(labelled('faithful'), isFailed)}`;
}

/** For each kind: the pairs with such a loss that fail, and those in which a reported span touches that loss. */
export function summarizeKinds(outcomes: Outcome[]): string[] {
  return OBLIGATION_KINDS.map((kind) => {
    const ofKind = outcomes
      .map(({ pair, spans }) => ({ spans, pair: { ...pair, lost: pair.lost.filter((loss) => loss.kind === kind) } }))
      .filter(({ pair }) => pair.lost.length > 0);
    return `${kind.padEnd(13)} recall ${share(ofKind, isFailed).padEnd(17)} located ${share(ofKind, isLocated)}`;
  });
}

function isFailed({ spans }: Outcome): boolean {
  return spans.length > 0;
}

function isLocated({ pair, spans }: Outcome): boolean {
  return spans.some((span) => touchesLabel(pair, pair.before.indexOf(span), pair.before.indexOf(span) + span.length));
}

function share(outcomes: Outcome[], counts: (outcome: Outcome) => boolean): string {
  const count = outcomes.filter(counts).length;
  return outcomes.length === 0
    ? 'n/a'
    : `${((100 * count) / outcomes.length).toFixed(1)}% (${count}/${outcomes.length})`;
}
