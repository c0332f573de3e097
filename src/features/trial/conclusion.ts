import type { Claims } from '../../model/schemas/trial-claims.js';
import type { Pair, Protocol } from '../../model/schemas/trial-result.js';
import { counted, formatNumber } from '../../model/wording.js';
import { validPairs } from './pairs.js';

const CONSUMER = {
  live: 'a live consumer',
  scripted: 'a scripted consumer, which supports no claim about a model',
};

const USAGE = {
  supported: 'reported usage fell in every pair',
  refuted: 'reported usage did not fall',
  inconclusive: 'the effect on cost is inconclusive',
  unmeasured: 'cost was not measured',
};

/** One sentence: the strongest claim that the data supports, and no more. */
export function conclusionOf(claims: Claims, pairs: readonly Pair[], provenance: Protocol['provenance']): string {
  const valid = validPairs(pairs);
  const count =
    valid.length < pairs.length
      ? `${counted(valid.length, 'valid pair')} of ${formatNumber(pairs.length)}`
      : counted(pairs.length, 'pair');
  const opening = `In ${count} with ${CONSUMER[provenance]},`;
  if (valid.every(({ arms }) => arms.base.failure && arms.candidate.failure))
    return `${opening} neither output got an answer, so nothing is shown about them.`;
  if (valid.every(({ arms }) => arms.base.failure))
    return `${opening} the base's output never got an answer, so the two cannot be compared.`;
  const caveat =
    claims.authority.status === 'supported'
      ? ''
      : '; the sides differed in more than their output, so none of this can be put down to it';
  return `${opening} the candidate ${tokensClause(claims)}${qualityClause(claims)}; ${USAGE[claims.economics.status]}${caveat}${doubts(claims, valid)}.`;
}

/** What a reader who sees "met every fact" would not guess. */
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
