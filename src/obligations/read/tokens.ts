import { CUE_OF } from '../english/cues.js';
import { isVerb, PHRASES } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import { AUXILIARIES, DETERMINERS, FILLER, PREPOSITIONS, PRONOUNS } from '../english/words.js';
import type { Passage, Token } from './model.js';
import { readNumber } from './quantities.js';
import { scan } from './scan.js';

const LONGEST_PHRASE = 4;
const SIZE_CUES = new Set(['atMost', 'atLeast', 'above', 'below', 'roughly']);
const GLUE = new Set([...FILLER, ...DETERMINERS, ...PRONOUNS, ...PREPOSITIONS, ...AUXILIARIES, 'one']);
const OPENERS = new Set([...CUE_OF.keys(), ...FILLER, ...PHRASES].map((phrase) => phrase.split('_')[0]));
const STEMS = new Map<string, string>();
const MOST_STEMS_KEPT = 20_000;

/** The tokens of a passage, with phrases joined, numbers read and cues told from content. */
export function tokenize(text: string, passage: Passage): Token[] {
  const raw = scan(text, passage);
  const stems = raw.map((token) => (token.type === 'word' ? stemOf(token.text.replace(/'s$/, '')) : token.key));
  const tokens: Token[] = [];
  for (let at = 0; at < raw.length; ) {
    const [token, length] = readPhrase(raw, stems, at) ??
      readNumber(raw, at) ?? [readWord(raw[at] as Token, stems[at] ?? ''), 1];
    tokens.push(token);
    at += length;
  }
  for (const [at, token] of tokens.entries()) disambiguate(text, token, tokens, at);
  return tokens;
}

function stemOf(word: string): string {
  if (STEMS.size > MOST_STEMS_KEPT) STEMS.clear();
  const known = STEMS.get(word) ?? stem(word);
  STEMS.set(word, known);
  return known;
}

function readPhrase(raw: Token[], stems: string[], at: number): [Token, number] | undefined {
  const first = raw[at];
  if (first?.type !== 'word' || !(OPENERS.has(first.text) || OPENERS.has(stems[at] ?? ''))) return undefined;
  let found: [Token, number] | undefined;
  let text = first.text;
  let key = stems[at] ?? text;
  for (let length = 2; length <= LONGEST_PHRASE; length++) {
    const next = raw[at + length - 1];
    if (next?.type !== 'word' || (text === 'read' && /^(?:from|the)$/.test(raw[at + 2]?.text ?? ''))) break;
    // "Roll it back" is "roll back".
    if (length === 2 && /^(?:it|them)$/.test(next.text)) continue;
    text += `_${next.text}`;
    key += `_${stems[at + length - 1]}`;
    const cue = CUE_OF.get(text);
    const type = cue ? 'cue' : FILLER.has(text) ? 'glue' : PHRASES.has(key) ? 'word' : undefined;
    if (type) found = [{ ...first, type, text, key, cue, end: next.end }, length];
  }
  return found;
}

function readWord(token: Token, stem: string): Token {
  if (token.type === 'literal') return token;
  token.key = stem;
  token.cue = token.text === 'once' ? 'after' : CUE_OF.get(token.text);
  if (token.cue) token.type = 'cue';
  else if (GLUE.has(token.text) || /^\d+$/.test(token.text)) token.type = 'glue';
  return token;
}

/** Settles the words whose job depends on their neighbours. */
function disambiguate(text: string, token: Token, tokens: Token[], at: number): void {
  const previous = tokens[at - 1];
  const next = tokens[at + 1];
  const opensClause = !previous || previous.type === 'mark' || previous.cue === 'and' || previous.cue === 'but';
  const afterDeterminer = DETERMINERS.has(previous?.text ?? '');
  const become = (type: Token['type'], cue?: Token['cue']): void => void Object.assign(token, { type, cue });

  const compound =
    text.charAt(token.end) === '-' &&
    /\w/.test(text.charAt(token.end + 1)) &&
    !/^(?:no|non|not|pre|max|min|all|per)$/.test(token.text);
  if ((token.quoted || compound) && token.type === 'cue') become('word');
  else if (token.text === '>' && previous?.type === 'word' && next?.type === 'word' && !tokens[at + 2]?.quantity)
    become('cue', 'arrow');
  else if (token.text === '&' && next?.text === '&') become('cue', 'next');
  else if (token.text === '+' && previous?.quantity && previous.end === token.start) become('cue', 'atLeast');
  else if (SIZE_CUES.has(token.cue ?? '') && !tokens.slice(Math.max(0, at - 3), at + 7).some((near) => near.quantity)) {
    become(/^(?:limit|cap|max|min|exceed)/.test(token.text) ? 'word' : 'glue');
  } else if (
    token.text === 'should' &&
    opensClause &&
    ((at === 0 && next?.type === 'word' && !isVerb(next.key)) ||
      /^(?:the|an?|you|it|any|they|this)$/.test(next?.text ?? ''))
  ) {
    become('cue', 'if');
  } else if (/^(?:on|where|provided)$/.test(token.text) && opensClause && next?.type !== 'mark') {
    become('cue', 'if');
  } else if (token.text === 'first' && (afterDeterminer || next?.quantity)) become('word');
  else if (/^(?:next|second|third|last|later)$/.test(token.text) && !afterDeterminer) {
    if (!next || next.type === 'mark' || next.cue || (opensClause && token.text === 'next')) become('cue', 'next');
  } else if (token.text === 'else' && opensClause) become('cue', 'otherwise');
  else if (token.text === 'just' && !opensClause) become('cue', 'only');
  else if (token.text === 'so' && /^(?:do|doing|if|did|say)$/.test(previous?.text ?? '')) become('glue');
  else if (/^exceptions?$/.test(token.text) && !opensClause) become('word');
  else if (/^(?:required|allowed|optional|recommended|preferred|fine)$/.test(token.text) && afterDeterminer)
    become('word');
  else if (token.text === 'as' && previous?.text === ',' && DETERMINERS.has(next?.text ?? '')) become('cue', 'why');
  else if (token.text === 'following' && next?.type === 'word') become('word');
  else if (token.text === 'like' && /^[,(]$/.test(previous?.text ?? '')) become('cue', 'example');
  else if (token.text === 'go_ahead' && (afterDeterminer || previous?.type === 'word')) become('word');
  else if (token.text === 'main' && previous?.text === 'the' && next?.text.endsWith('s')) become('cue', 'some');
  else if (token.text === 'pre' && (!isVerb(next?.key ?? '') || tokens[at + 2]?.type === 'word')) become('word');
  else if (token.text === 'post' && text.charAt(token.end) === '-' && isVerb(next?.key ?? '')) become('cue', 'after');
  else if (token.text === 'no' && next?.text === '.' && previous?.type === 'word') become('glue');
  else if (
    /^(?:since|as_it|as_they|as_these)$/.test(token.text) &&
    previous?.type === 'word' &&
    (token.text !== 'since' || /(?:ed|s)$/.test(previous.text))
  )
    become('glue');
  else if (token.text === 'opt' && next?.text === '.') become('cue', 'may');
  else if (
    /^(?:note|tip|warning|reminder|rule|step)s?$/.test(token.text) &&
    next?.text !== ':' &&
    !next?.quantity &&
    (previous || next?.type !== 'mark')
  )
    become('word');
  else if (token.text === 'go_on' && next && next.type !== 'mark') become('glue');
  else if (
    (token.text === 'time' && previous?.text === 'the') ||
    (token.text === 'why' && (!next || next.type !== 'word'))
  )
    become('word');
  else if (token.text === 'most' && afterDeterminer) become('glue');
}
