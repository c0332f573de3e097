import type { Range } from '../model/draft.js';
import type { InstructionComparison, Loss } from '../model/obligation.js';
import { splitPassages } from './document/passages.js';
import type { Evidence } from './evidence.js';
import { append } from './lists.js';
import { locator } from './locate.js';
import type { Sentence } from './read/model.js';
import { rangeOf } from './read/sequence.js';

/** Log-odds of a loss, by feature. `npm run bench:obligations -- --fit` writes them. */
export type Weights = Readonly<Record<string, number>>;

/** A little under even odds: in cross-validation, that leaves the most room on both sides. */
const LOST_FROM = -0.2;
const SUSPECTED_FROM = -2.5;
const MOST_PER_SENTENCE = 4;
/** What may lie between two spans that are one loss, as in "same task" and "turn". */
const LIST_JOINT = /^[\s,/]*(?:(?:and|or)\s+)?$/;

interface Finding extends Evidence {
  score: number;
}

function scoreOf(evidence: Evidence, weights: Weights): number {
  const score = evidence.features.reduce((sum, feature) => sum + (weights[feature] ?? 0), 0);
  if (!evidence.foreign) return evidence.certain ? Math.max(score, LOST_FROM) : score;
  const checkable =
    evidence.test === 'literal' ||
    (evidence.kind === 'count' &&
      /\d/.test(evidence.clause.sentence.text.charAt(evidence.span.start - evidence.clause.sentence.start)));
  return checkable && evidence.clear ? Math.max(score, LOST_FROM) : SUSPECTED_FROM;
}

/** Scores the evidence and keeps one loss for each cause, in the order of the text. */
export function weigh(
  before: string,
  evidence: Evidence[],
  weights: Weights,
): Pick<InstructionComparison, 'lost' | 'suspected'> {
  const placeOf = locator(before, splitPassages(before));
  const bySentence = new Map<Sentence, Finding[]>();
  for (const item of evidence) {
    const score = scoreOf(item, weights);
    if (score >= SUSPECTED_FROM) append(bySentence, item.clause.sentence, { ...item, score });
  }
  const findings = [...bySentence.values()]
    .flatMap((list) =>
      joinLists(before, withoutOverlaps(list))
        .sort((a, b) => b.score - a.score)
        .slice(0, MOST_PER_SENTENCE),
    )
    .sort((a, b) => a.span.start - b.span.start);
  const toLoss = ({ kind, span, clause, nearest, certain }: Finding): Loss => ({
    ...placeOf(span),
    isPlain: certain,
    kind,
    span: quote(before, span),
    sentence: clause.sentence.text,
    nearest: nearest?.text ?? '',
  });
  return {
    lost: findings.filter(isLost).map(toLoss),
    suspected: findings.filter((finding) => !isLost(finding)).map(toLoss),
  };
}

/** A span that ends or starts inside quotation marks takes the mark that it lacks. */
function quote(text: string, { start, end }: Range): string {
  const span = text.slice(start, end);
  const open = ['`', '"'].find((mark) => span.split(mark).length % 2 === 0);
  if (open && text.charAt(end) === open) return span + open;
  return open && text.charAt(start - 1) === open ? open + span : span;
}

function isLost({ score }: Finding): boolean {
  return score >= LOST_FROM;
}

/** A lost clause speaks for the number or flag in it; otherwise the stronger evidence wins. */
function withoutOverlaps(findings: Finding[]): Finding[] {
  const isWhole = ({ test, span, clause }: Finding): boolean =>
    test === 'clause' || (test === 'cut' && span.end - span.start === rangeOf(clause).end - rangeOf(clause).start);
  const rank = (finding: Finding): number => finding.score + (isWhole(finding) && isLost(finding) ? 100 : 0);
  const kept: Finding[] = [];
  for (const finding of findings.toSorted((a, b) => rank(b) - rank(a))) {
    if (!kept.some((other) => overlap(other.span, finding.span))) kept.push(finding);
  }
  return kept.sort((a, b) => a.span.start - b.span.start);
}

function overlap(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

function joinLists(before: string, findings: Finding[]): Finding[] {
  const isDrop = ({ test }: Finding): boolean => test === 'clause' || test === 'words';
  const joined: Finding[] = [];
  for (const finding of findings) {
    const last = joined.at(-1);
    if (
      last &&
      isDrop(last) &&
      finding.test === 'clause' &&
      last.kind === finding.kind &&
      LIST_JOINT.test(before.slice(last.span.end, finding.span.start))
    ) {
      joined[joined.length - 1] = {
        ...last,
        span: { start: last.span.start, end: finding.span.end },
        score: Math.max(last.score, finding.score),
      };
    } else joined.push(finding);
  }
  return joined;
}
