import { FRACTIONS, MULTIPLIERS, NUMBER_WORDS, PERIODS, UNITS, type Unit } from '../english/numbers.js';
import { wordSet } from '../english/words.js';
import { findCue } from './clauses.js';
import type { Bound, Term, Token } from './model.js';

const ONCE_COUNTS_BEFORE = wordSet(`per for and or then before after in at on with to if when only more a an each every
  but as by using via from unless so daily`);
const ONE_IS_PRONOUN_AFTER = wordSet(`the each this that which any every no new old next last first other another
  existing previous same`);
const ONE_IS_PRONOUN_BEFORE = wordSet(`of you that which up is has was with in on for from to and or if when before
  after unless until fails exists yourself by`);

const OPENS_NUMBER = new Set([...NUMBER_WORDS.keys(), ...PERIODS.keys(), ...wordSet('half a an per every each /')]);
const DIGIT = /^\d/;

/** The words from a token on, by their distance from it. */
type Words = (offset: number) => string;

/** Reads the number that starts at a token, with its multiplier and unit: "two hundred ms". */
export function readNumber(raw: Token[], at: number): [Token, number] | undefined {
  const first = raw[at];
  if (first?.type !== 'word' && first?.text !== '/') return undefined;
  if (!OPENS_NUMBER.has(first.text) && !DIGIT.test(first.text)) return undefined;
  const word: Words = (offset) => raw[at + offset]?.text.replace(/'s$/, '') ?? '';
  const period = UNITS.get(PERIODS.get(first.text) ?? '');
  if (period) return [numberToken(first, first, 1, period), 1];
  const fraction = readFraction(word);
  const leading = fraction ? undefined : leadingValue(first.text, word, raw[at + 1]);
  const amount = fraction ?? (leading === undefined ? undefined : readAmount(leading, word));
  if (!amount) return undefined;

  let [value, length] = amount;
  if (/^[ap]\.?m$/.test(word(length))) value = (value % 12) + (word(length++).startsWith('p') ? 12 : 0);
  let unit = first.text === 'once' ? undefined : UNITS.get(word(length));
  if (unit) {
    length++;
    if (saysAndAHalf(word, length)) [value, length] = [value + 0.5, length + 3];
  } else if (fraction) [value, unit] = [value * 100, UNITS.get('%')];
  else if (first.text !== 'once') unit = unitFurtherOn(word, length);
  if (/^(?:x|×|times?|dollars?|usd)$/.test(word(length))) length++;
  return [numberToken(first, raw[at + length - 1] ?? first, value, unit), length];
}

/** "Half", "a fifth of" and "three quarters of an", with the number of words that they take. */
function readFraction(word: Words): [number, number] | undefined {
  const parts = word(0) === 'half' ? 2 : FRACTIONS.get(word(1).replace(/s$/, ''));
  const share = /^(?:a|half)$/.test(word(0)) ? 1 : NUMBER_WORDS.get(word(0));
  if (!parts || !share) return undefined;
  const length = word(0) === 'half' ? 1 : 2;
  // "A third attempt" and "twice a quarter" are no fractions.
  if (length === 2 && parts > 2 && !/^(?:of|full)$/.test(word(2))) return undefined;
  const article = word(length) === 'of' ? length + 1 : length;
  const measures = /^an?$/.test(word(article)) && UNITS.has(word(article + 1));
  return [share / parts, measures ? article + 1 : length];
}

/** The rest of "twenty five", "one hundred and ten" and "two and a half million". */
function readAmount(leading: number, word: Words): [number, number] {
  let [value, length] = withOnes(leading, word, 0);
  if (saysAndAHalf(word, length)) [value, length] = [value + 0.5, length + 3];
  const unmultiplied = length;
  while (MULTIPLIERS.has(word(length))) value *= MULTIPLIERS.get(word(length++)) ?? 1;
  const from = word(length) === 'and' ? length + 1 : length;
  const rest = length > unmultiplied && value >= 100 ? NUMBER_WORDS.get(word(from)) : undefined;
  if (rest === undefined || /^(?:once|twice|single)$/.test(word(from))) return [value, length];
  const [added, end] = withOnes(rest, word, from);
  return word(end) === 'hundred' ? [value + added * 100, end + 1] : [value + added, end];
}

function withOnes(tens: number, word: Words, at: number): [number, number] {
  const ones = NUMBER_WORDS.has(word(at)) && tens >= 20 && word(at + 1) !== 'once' && NUMBER_WORDS.get(word(at + 1));
  return ones && ones <= 9 ? [tens + ones, at + 2] : [tens, at + 1];
}

function saysAndAHalf(word: Words, at: number): boolean {
  return word(at) === 'and' && word(at + 1) === 'a' && word(at + 2) === 'half';
}

/** "2+ days", "2-30 kg" and "3 business days". */
function unitFurtherOn(word: Words, at: number): Unit | undefined {
  const [between, name] = [word(at), word(at + 1)];
  const describes =
    /^[a-z]{4,}[^s]$|^idle$/.test(between) && name.endsWith('s') && UNITS.get(name)?.dimension === 'time';
  const leads = describes || /^(?:\+|\d.*|business|working|calendar|full|more|consecutive|continuous)$/.test(between);
  return leads && name.length > 1 ? UNITS.get(name) : undefined;
}

function numberToken(first: Token, last: Token, value: number, unit: Unit | undefined): Token {
  const quantity = {
    value: Number((value * (unit?.factor ?? 1)).toPrecision(15)),
    dimension: unit?.dimension ?? 'count',
  } as const;
  const key = unit ? `${quantity.value} ${unit.dimension}` : String(quantity.value);
  return { ...first, type: 'number', key, quantity, end: last.end };
}

function leadingValue(word: string, words: Words, next: Token | undefined): number | undefined {
  const [previous, following] = [words(-1), words(1)];
  if (previous === 'step') return undefined;
  if (/^\d/.test(word)) {
    const [hours = '', minutes = '0'] = word.replaceAll(',', '').split(':');
    return Number.parseFloat(hours) + Number(minutes) / 60;
  }
  if (word === 'one' && following === 'side') return undefined;
  // "The two" points at things already named.
  if (word === 'two' && /^(?:the|these|those)$/.test(previous) && next?.type !== 'word') return undefined;
  if (/^(?:an?|per|every|each|\/)$/.test(word)) {
    // "A second" is more often a second thing than a time.
    const timed = word !== 'a' || /^(?:least|most|than|for|within|under|over|once|twice)$/.test(previous);
    const named = following === 'second' ? timed || !/^[a-z]/.test(words(2)) : following.length > 2 || word === '/';
    const measures = named && UNITS.has(following === 'full' ? words(2) : following);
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
  // "Under 10 s and 500 rows".
  const sibling =
    term.start === term.clause.tokens[0]?.start && term.clause.continues?.terms.findLast(({ quantity }) => quantity);
  if (sibling && tokens[sibling.position - 1]?.cue) return boundOf(sibling);
  // The ends of a range: "100-500", "between 2 and 5".
  const dashAt = (offset: number): boolean => /[-–]/.test(text.charAt(offset - start));
  const spans = (step: number): boolean =>
    tokens[term.position + step]?.text === 'to' &&
    tokens[term.position + 2 * step]?.quantity !== undefined &&
    !tokens.some(({ text }) => text === 'from');
  if (spans(1) || spans(-1)) return spans(1) ? 'atLeast' : 'atMost';
  if (tokens[term.position + 1]?.quantity && dashAt(term.end)) return 'atLeast';
  if (tokens[term.position - 1]?.quantity && dashAt(term.start - 1)) return 'atMost';
  return tokens[term.position - 1]?.text === 'between'
    ? 'atLeast'
    : tokens[term.position - 3]?.text === 'between'
      ? 'atMost'
      : 'plain';
}
