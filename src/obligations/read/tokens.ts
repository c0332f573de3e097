import { CUE_OF } from '../english/cues.js';
import { PHRASES } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import { AUXILIARIES, DETERMINERS, FILLER, PREPOSITIONS, PRONOUNS } from '../english/words.js';
import { disambiguate } from './ambiguity.js';
import type { Passage, Token } from './model.js';
import { readNumber } from './quantities.js';
import { scan } from './scan.js';

const LONGEST_PHRASE = 4;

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
  disambiguate(text, tokens);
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
