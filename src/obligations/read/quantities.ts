import { MULTIPLIERS, NUMBER_WORDS, PERIODS, UNITS, type Unit } from '../english/numbers.js';
import { wordSet } from '../english/words.js';
import { findCue } from './clauses.js';
import type { Bound, Term, Token } from './model.js';

const ONCE_COUNTS_BEFORE = wordSet(`per for and or then before after in at on with to if when only more a an each every
  but as by using via from unless so daily`);
const ONE_IS_PRONOUN_AFTER = wordSet(`the each this that which any every no new old next last first other another
  existing previous same`);
const ONE_IS_PRONOUN_BEFORE = wordSet(`of you that which up is has was with in on for from to and or if when before
  after unless until fails exists yourself by`);

/** Reads the number that starts at a token, with its multiplier and unit: "two hundred ms". */
export function readNumber(raw: Token[], at: number): [Token, number] | undefined {
  const first = raw[at];
  if (first?.type !== 'word' && first?.text !== '/') return undefined;
  const word = (offset: number): string => raw[at + offset]?.text ?? '';
  let unit = UNITS.get(PERIODS.get(first.text) ?? '');
  let value = unit ? 1 : leadingValue(first.text, word(-1), raw[at + 1]);
  if (value === undefined) return undefined;

  let length = 1;
  const units = NUMBER_WORDS.get(word(1)) ?? 0;
  if (NUMBER_WORDS.has(first.text) && value >= 20 && units >= 1 && units <= 9 && word(1) !== 'once') {
    value += units;
    length++;
  }
  if (`${word(length)} ${word(length + 1)} ${word(length + 2)}` === 'and a half') {
    value += 0.5;
    length += 3;
  }
  if (first.text === 'half' && /^an?$/.test(word(length))) length++;
  while (MULTIPLIERS.has(word(length))) value *= MULTIPLIERS.get(word(length++)) ?? 1;
  if (/^[ap]m$/.test(word(length))) value = (value % 12) + (word(length++) === 'pm' ? 12 : 0);
  if (!unit && first.text !== 'once') {
    unit = UNITS.get(word(length));
    if (unit) length++;
    // "2+ days", "2-30 kg" and "3 business days" take their unit from further on.
    else if (
      /^(?:\+|\d.*|business|working|calendar|full|more|consecutive)$/.test(word(length)) &&
      word(length + 1).length > 1
    )
      unit = UNITS.get(word(length + 1));
  }
  if (/^(?:x|×|times?|dollars?|usd)$/.test(word(length))) length++;
  return [numberToken(first, raw[at + length - 1] ?? first, value, unit), length];
}

function numberToken(first: Token, last: Token, value: number, unit: Unit | undefined): Token {
  const quantity = {
    value: Number((value * (unit?.factor ?? 1)).toPrecision(15)),
    dimension: unit?.dimension ?? 'count',
  } as const;
  const key = unit ? `${quantity.value} ${unit.dimension}` : String(quantity.value);
  return { ...first, type: 'number', key, quantity, end: last.end };
}

function leadingValue(word: string, previous: string, next: Token | undefined): number | undefined {
  if (previous === 'step') return undefined;
  if (/^\d/.test(word)) {
    const [hours = '', minutes = '0'] = word.replaceAll(',', '').split(':');
    return Number.parseFloat(hours) + Number(minutes) / 60;
  }
  const following = next?.text ?? '';
  if (word === 'one' && following === 'side') return undefined;
  // "The two" points at things already named.
  if (word === 'two' && /^(?:the|these|those)$/.test(previous) && next?.type !== 'word') return undefined;
  if (/^(?:an?|per|every|each|\/)$/.test(word)) {
    const measures = following.length > 2 && following !== 'second' && UNITS.has(following);
    return measures || (word === 'a' && MULTIPLIERS.has(following)) ? 1 : undefined;
  }
  if (word === 'once') {
    const counted = /^(?:exactly|than|most|least)$/.test(previous);
    const opens = /^(?:|[,;:.(]|and|but)$/.test(previous) && next?.type !== 'mark' && following !== 'per';
    return counted || (!opens && (!next || next.type === 'mark' || ONCE_COUNTS_BEFORE.has(following))) ? 1 : undefined;
  }
  if (word === 'one' && !/^(?:exactly|only|just|least|most|than|max)$/.test(previous) && !UNITS.has(following)) {
    const standsAlone = !next || next.type === 'mark' || ONE_IS_PRONOUN_BEFORE.has(following);
    if (standsAlone || ONE_IS_PRONOUN_AFTER.has(previous)) return undefined;
  }
  return NUMBER_WORDS.get(word);
}

/** Which way a number limits, after negation: "never more than 5" is at most 5. */
export function boundOf(term: Term): Bound {
  const { tokens, text, start } = term.clause.sentence;
  // "At least once an hour" caps the interval.
  const often = tokens[term.position - 1]?.text === 'once' && findCue(term.clause.tokens, 'atLeast');
  if (often && term.quantity?.dimension === 'time') return 'atMost';
  for (const offset of [-1, 1, -2, 2, -3, 3, -4, -5, -6]) {
    const near = tokens[term.position + offset];
    const between =
      offset < 0
        ? tokens.slice(term.position + offset + 1, term.position)
        : tokens.slice(term.position + 1, term.position + offset);
    if (!near?.cue || between.some((token) => token.quantity || token.cue === 'and' || /^[,;]$/.test(token.text)))
      continue;
    const trails =
      /^(?:or_|max|min|tops|at_|\+|limit|cap)/.test(near.text) && !tokens[term.position + offset + 1]?.quantity;
    if (offset > 0 && !trails) continue;
    // "At least every 5 minutes" caps the interval.
    if (near.cue === 'atLeast' && between.some((token) => token.text === 'every')) return 'atMost';
    // "No later than a day before" asks for at least a day.
    if (near.text === 'no_later_than' && tokens[term.position + 1]?.cue === 'before') return 'atLeast';
    if (near.cue === 'atMost' || near.cue === 'atLeast' || near.cue === 'roughly') return near.cue;
    if ((near.cue === 'above' || near.cue === 'below') && offset >= -2) {
      const forbidden = term.negated && term.clause.role === 'main';
      return (near.cue === 'above') === forbidden ? 'atMost' : 'atLeast';
    }
  }
  // The ends of a range: "100-500", "between 2 and 5".
  const dashAt = (offset: number): boolean => /[-–]/.test(text.charAt(offset - start));
  if (tokens[term.position + 1]?.quantity && dashAt(term.end)) return 'atLeast';
  if (tokens[term.position - 1]?.quantity && dashAt(term.start - 1)) return 'atMost';
  return tokens[term.position - 1]?.text === 'between'
    ? 'atLeast'
    : tokens[term.position - 3]?.text === 'between'
      ? 'atMost'
      : 'plain';
}
