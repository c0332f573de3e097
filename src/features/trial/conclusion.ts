import type { Claims } from '../../model/schemas/trial-claims.js';
import type { Pair, Protocol } from '../../model/schemas/trial-result.js';
import { counted, formatNumber } from '../../model/wording.js';
import { validPairs } from './pairs.js';

const USAGE = {
  supported: 'reported usage fell in every pair',
  refuted: 'reported usage did not fall',
  inconclusive: 'the effect on cost is inconclusive',
  unmeasured: 'cost was not measured',
};

/** One sentence: the strongest claim that the data supports, and no more. */
export function conclusionOf(claims: Claims, pairs: readonly Pair[], protocol: Protocol): string {
  const valid = validPairs(pairs);
  const count =
    valid.length < pairs.length
      ? `${counted(valid.length, 'valid pair')} of ${formatNumber(pairs.length)}`
      : counted(pairs.length, 'pair');
  const opening = `In ${count} with ${participantsOf(protocol)},`;
  if (valid.length === 0) return `${opening} nothing is shown.`;
  if (valid.every(({ arms }) => arms.base.failure && arms.candidate.failure))
    return `${opening} neither output got an answer, so nothing is shown about them.`;
  if (valid.every(({ arms }) => arms.base.failure))
    return `${opening} the base's output never got an answer, so the two cannot be compared.`;
  const caveat =
    claims.authority.status === 'supported'
      ? ''
      : '; the sides differed in more than their output, so none of this can be put down to it';
  return `${opening} the candidate ${tokensClause(claims)}${qualityClause(claims)}${preferenceClause(valid)}; ${USAGE[claims.economics.status]}${caveat}${doubts(claims, valid)}.`;
}

/** Who answered, and who judged. */
export function participantsOf({ provenance, readerProvenance }: Protocol): string {
  const consumer = `a ${provenance} consumer`;
  const reader = `a ${readerProvenance} reader`;
  const noClaim = ', which supports no claim about a model';
  if (!readerProvenance) return provenance === 'live' ? consumer : consumer + noClaim;
  if (readerProvenance === 'scripted') return `${consumer} and ${reader}${noClaim}`;
  return provenance === 'live' ? `${consumer} and ${reader}` : `${reader} and ${consumer}${noClaim}`;
}

function preferenceClause(pairs: readonly Pair[]): string {
  const winners = pairs.flatMap(({ preferred }) => preferred?.winner ?? []);
  if (winners.length === 0) return '';
  const won = (side: string): number => winners.filter((winner) => winner === side).length;
  return `; the candidate's answer won ${formatNumber(won('candidate'))} of ${counted(winners.length, 'comparison')}, lost ${formatNumber(won('base'))} and tied ${formatNumber(won('tie'))}`;
}

/** What someone who sees "met every fact" would not guess. */
function doubts({ quality }: Claims, pairs: ReturnType<typeof validPairs>): string {
  if (quality.status !== 'supported') return '';
  const missed = pairs.filter(({ arms }) => arms.candidate.facts.some(({ critical, met }) => critical && !met)).length;
  return [
    missed > 0 ? `; but both outputs missed a critical fact in ${counted(missed, 'pair')}` : '',
    pairs.every(({ arms }) => arms.none.failure)
      ? '; the consumer never answered without an output, so that control shows little'
      : '',
  ].join('');
}

function tokensClause({ mechanism: { status, tokens, more, pairs } }: Claims): string {
  const percent = `${formatNumber((100 * Math.abs(tokens.candidate - tokens.base)) / Math.max(1, tokens.base))}%`;
  if (status === 'supported') return `showed ${percent} fewer tokens`;
  if (status === 'inconclusive') return `showed fewer tokens in total (more in ${more} of ${pairs})`;
  return more > 0 && tokens.candidate > tokens.base ? `saved no tokens (it showed ${percent} more)` : 'saved no tokens';
}

function qualityClause({ quality: { status, lost, gained, baseMet } }: Claims): string {
  if (status === 'refuted') return ' and missed a critical fact that the base met, so quality is refuted';
  if (lost > 0)
    return ` and missed ${formatNumber(lost)} of the ${counted(baseMet, 'fact')} that the base met, so quality is inconclusive`;
  if (status !== 'supported') return ' and met no fact that takes an output to meet, so quality is inconclusive';
  return ` and met every fact that the base met${gained > 0 ? `, plus ${formatNumber(gained)} that it missed` : ''}`;
}
