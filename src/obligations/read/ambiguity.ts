import type { Cue } from '../english/cues.js';
import { isVerb } from '../english/meaning.js';
import { entries } from '../english/stem.js';
import { DETERMINERS } from '../english/words.js';
import { append } from '../lists.js';
import type { Token } from './model.js';

interface Place {
  token: Token;
  previous: Token | undefined;
  /** The few tokens before it. */
  earlier: Token[];
  next: Token | undefined;
  afterNext: Token | undefined;
  opensClause: boolean;
  afterDeterminer: boolean;
  hyphenated: boolean;
}

type Job = Cue | 'word' | 'glue';

const is = (token: Token | undefined, words: RegExp): boolean => token !== undefined && words.test(token.text);
const endsPhrase = (next: Token | undefined): boolean => !next || next.type === 'mark';

/** Words whose job depends on their neighbours: the words, the other job, and when they have it. */
const AMBIGUOUS: [string, Job, (place: Place) => unknown][] = [
  [
    '>',
    'arrow',
    ({ previous, next, afterNext }) => previous?.type === 'word' && next?.type === 'word' && !afterNext?.quantity,
  ],
  ['&', 'next', ({ next }) => next?.text === '&'],
  ['+', 'atLeast', ({ previous, token }) => previous?.quantity && previous.end === token.start],
  ['should', 'if', ({ opensClause, next }) => opensClause && is(next, /^(?:the|an?|you|it|any|they|this)$/)],
  ['should', 'if', ({ previous, next }) => !previous && next?.type === 'word' && !isVerb(next.key)],
  ['on where provided', 'if', ({ opensClause, next }) => opensClause && next?.type !== 'mark'],
  ['first', 'word', ({ afterDeterminer, next }) => afterDeterminer || next?.quantity],
  ['next', 'next', ({ opensClause }) => opensClause],
  [
    'next second third last later',
    'next',
    ({ afterDeterminer, previous, next }) =>
      !afterDeterminer && previous?.text !== 'same' && (endsPhrase(next) || next?.cue),
  ],
  ['else', 'otherwise', ({ opensClause }) => opensClause],
  ['just', 'glue', ({ next }) => is(next, /^(?:before|after|as)$/)],
  [
    'just',
    'only',
    ({ opensClause, previous }) =>
      !opensClause && !is(previous, /^(?:is|are|please|can|you|otherwise|then|simply|\w+ally)$/),
  ],
  ['so', 'glue', ({ previous }) => is(previous, /^(?:do|doing|if|did|say|like|be|is|are)$/)],
  ['so', 'and', ({ next }) => is(next, /^(?:if|when|before|after|once|unless)$/)],
  ['otherwise', 'glue', ({ previous }) => is(previous, /^(?:will|would|could|might|can|may)$/)],
  ['again', 'glue', ({ previous, next }) => !previous && next?.text === ','],
  ['not', 'word', ({ afterDeterminer, previous }) => afterDeterminer && !is(previous, /^(?:this|that|these|those)$/)],
  ['subject_to', 'word', ({ previous, next }) => previous?.type === 'word' && !DETERMINERS.has(next?.text ?? '')],
  ['imperative', 'word', ({ previous }) => !is(previous, /^(?:is|it's|absolutely)$/)],
  ['pending', 'until', ({ next }) => DETERMINERS.has(next?.text ?? '')],
  ['minus', 'except', ({ next }) => DETERMINERS.has(next?.text ?? '')],
  ['moment', 'after', ({ previous, next }) => previous?.text === 'the' && is(next, /^(?:the|an?|you|it|they|any)$/)],
  [
    'but',
    'except',
    ({ previous, earlier }) => previous?.type === 'word' && earlier.slice(-3).some(({ cue }) => cue === 'every'),
  ],
  [
    'convenient practical practicable feasible easy possible reasonable sensible',
    'hedge',
    ({ earlier, next }) =>
      (endsPhrase(next) || next?.text === 'to') &&
      earlier.slice(-4).some(({ text }) => /^(?:if|when|where|whenever|wherever|far)$/.test(text)) &&
      earlier.slice(-2).every(({ type }) => type !== 'word'),
  ],
  ['even', 'even', ({ previous, next }) => previous?.text === ',' && next?.type !== 'mark'],
  ['once', 'glue', ({ previous }) => is(previous, /^(?:we|i)$/)],
  ['your_call your_choice', 'word', ({ next }) => next?.type === 'word'],
  ['important', 'some', ({ previous, next }) => is(previous, /^(?:more|most)$/) && next?.type === 'word'],
  ['possible', 'may', ({ previous, next }) => !previous && next?.type === 'word'],
  [
    'requirement',
    'must',
    ({ earlier }) => /\b(?:is|it's) an?(?: \w+)?$/.test(earlier.map(({ text }) => text).join(' ')),
  ],
  ['allowed permitted acceptable', 'word', ({ next }) => is(next, /^(?:values?|types?|formats?|options?)$/)],
  [
    'optional suggested recommended preferred',
    'word',
    ({ previous, next, afterDeterminer }) => afterDeterminer || (previous?.type === 'word' && next?.type === 'word'),
  ],
  ['exception exceptions', 'word', ({ opensClause }) => !opensClause],
  ['required allowed fine', 'word', ({ afterDeterminer }) => afterDeterminer],
  [
    'essential mandatory',
    'word',
    ({ previous, next }) => previous?.text === 'non' || (previous && next?.type === 'word'),
  ],
  [
    'alone',
    'only',
    ({ previous, earlier }) => previous && !earlier.some(({ text }) => /^(?:le[af]|let|trav|work|liv)/.test(text)),
  ],
  ['same', 'glue', ({ next }) => is(next, /^(?:goes|applies|holds|is)$/)],
  ['suggest suggests', 'should', ({ previous }) => is(previous, /^(?:we|i|i'd|we'd|would)$/)],
  ['try', 'should', ({ next }) => is(next, /\w{3}ing$/)],
  [
    'suggestion suggestions recommendation recommendations guidance guidelines advisory advice welcome nice',
    'should',
    ({ earlier, next }) => endsPhrase(next) && earlier.slice(-3).some((word) => /^(?:is|are|be|as)$/.test(word.text)),
  ],
  // "It is polite to ask" and "running it can be useful" praise what was demanded.
  [
    'useful polite courteous smart beneficial prudent good nice ideal best better valuable great considerate worthwhile',
    'should',
    ({ earlier, next }) =>
      /(?:^| )(?:is|it's|are|be)(?: (?:a|an|often|usually|always|generally|also|very))*$/.test(
        earlier.map(({ text }) => text).join(' '),
      ) &&
      (earlier.some(({ text }, at) => text === "it's" || text === 'it' || (at === 0 && text.endsWith('ing'))) ||
        is(next, /^(?:precaution|choice|option|addition|thing|touch|step)$/)) &&
      !earlier.some(({ cue }) => cue === 'if' || cue === 'until' || cue === 'after'),
  ],
  ['around about', 'roughly', ({ next }) => next?.quantity && !/^(?:an?|one|each|every)$/.test(next.text)],
  ['for_context', 'glue', ({ opensClause }) => !opensClause],
  ['background rationale', 'word', ({ next, opensClause }) => !opensClause || next?.type !== 'mark'],
  [
    'tips suggestions recommendations hints pointers ideas',
    'should',
    ({ earlier, next }) =>
      earlier.every(({ text }) => /^(?:some|a_few|here|are|optional)$/.test(text)) &&
      (!next || is(next, /^(?::|for|on|when)$/)),
  ],
  ['requirements', 'must', ({ previous, next }) => !previous && (!next || is(next, /^(?::|for)$/))],
  [
    'as',
    'why',
    ({ previous, next, afterNext }) =>
      previous?.text === ',' &&
      (DETERMINERS.has(next?.text ?? '') ||
        next?.text === 'people' ||
        is(afterNext, /^(?:is|are|can|may|will|often)$/)),
  ],
  ['as_it as_they as_these', 'glue', ({ previous }) => previous?.type === 'word'],
  [
    'since',
    'glue',
    ({ previous }) => is(previous, /^ha(?:s|ve|d)$/) || (previous?.type === 'word' && is(previous, /(?:ed|s)$/)),
  ],
  ['following', 'after', ({ next, afterDeterminer }) => !afterDeterminer && next?.cue === 'every'],
  ['following', 'word', ({ next }) => next?.type === 'word'],
  ['like', 'example', ({ previous }) => is(previous, /^(?:[,(]|something|anything)$/)],
  ['go_ahead', 'word', ({ afterDeterminer, previous }) => afterDeterminer || previous?.type === 'word'],
  ['go_on', 'glue', ({ next }) => !endsPhrase(next)],
  ['main', 'some', ({ previous, next }) => previous?.text === 'the' && is(next, /s$/)],
  ['most', 'glue', ({ afterDeterminer }) => afterDeterminer],
  [
    'pre',
    'word',
    ({ previous, next, afterNext }) => !isVerb(next?.key ?? '') || (previous && afterNext?.type === 'word'),
  ],
  [
    'example examples',
    'word',
    ({ previous, next, afterDeterminer }) =>
      afterDeterminer || previous?.type === 'word' || is(next, /^(?:in|for|must)$/),
  ],
  ['post', 'after', ({ hyphenated, next }) => hyphenated && isVerb(next?.key ?? '')],
  ['no', 'glue', ({ previous, next }) => next?.text === '.' && previous?.type === 'word'],
  ['opt', 'may', ({ next }) => next?.text === '.'],
  [
    'note tip warning reminder rule rules step steps',
    'word',
    ({ previous, next }) => !is(next, /^(?::|\d+)$/) && !next?.quantity && (previous || !endsPhrase(next)),
  ],
  [
    'important critical crucial vital',
    'word',
    ({ previous, next }) => previous?.text !== 'is' && previous && next?.type === 'word',
  ],
  ['exactly precisely', 'glue', ({ next }) => next?.quantity],
  ['time', 'word', ({ previous }) => previous?.text === 'the'],
  ['why', 'word', ({ next }) => next?.type !== 'word'],
];

const READINGS = new Map<string, typeof AMBIGUOUS>();
for (const reading of AMBIGUOUS) for (const word of entries(reading[0])) append(READINGS, word, reading);

const SIZE_CUES = new Set<Cue | undefined>(['atMost', 'atLeast', 'above', 'below', 'roughly']);
const PREFIX_CUES = /^(?:no|non|not|pre|max|min|all|per)$/;

export function disambiguate(text: string, tokens: Token[]): void {
  for (const [at, token] of tokens.entries()) {
    const job =
      token.type !== 'literal' && (token.cue || READINGS.has(token.text)) && otherJob(text, tokens, token, at);
    if (!job) continue;
    token.type = job === 'word' || job === 'glue' ? job : 'cue';
    token.cue = job === 'word' || job === 'glue' ? undefined : job;
  }
}

function otherJob(text: string, tokens: Token[], token: Token, at: number): Job | undefined {
  const previous = tokens[at - 1];
  const place: Place = {
    token,
    previous,
    earlier: tokens.slice(Math.max(0, at - 8), at),
    next: tokens[at + 1],
    afterNext: tokens[at + 2],
    opensClause: !previous || previous.type === 'mark' || previous.cue === 'and' || previous.cue === 'but',
    afterDeterminer: DETERMINERS.has(previous?.text ?? ''),
    hyphenated: /^-\w/.test(text.slice(token.end, token.end + 2)),
  };
  // A cue in quotation marks or in a compound ("fine-tune") is only a word.
  if (token.cue && (token.quoted || (place.hyphenated && !PREFIX_CUES.test(token.text)))) return 'word';
  const job = READINGS.get(token.text)?.find(([, , applies]) => applies(place))?.[1];
  if (job || !SIZE_CUES.has(token.cue) || tokens.slice(Math.max(0, at - 3), at + 7).some((near) => near.quantity))
    return job;
  // With no number in reach, "over" and "under" compare nothing.
  return /^(?:limit|cap|max|min|exceed)/.test(token.text) ? 'word' : 'glue';
}
