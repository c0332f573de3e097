import type { Passage } from '../document/model.js';
import { CUE_OF } from '../english/cues.js';
import { PHRASES } from '../english/meaning.js';
import { stem } from '../english/stem.js';
import { DETERMINERS, FILLER, GLUE, wordSet } from '../english/words.js';
import { disambiguate } from './ambiguity.js';
import type { Token } from './model.js';
import { readNumber } from './quantities.js';
import { scan } from './scan.js';

/** Every start of a phrase that more words can follow. */
const OPENERS = new Set(
  [...CUE_OF.keys(), ...FILLER, ...PHRASES].flatMap((phrase) =>
    [...phrase.matchAll(/_/g)].map(({ index }) => phrase.slice(0, index)),
  ),
);

const PARTICLES = wordSet('down off on out up back over away know');
const LONGEST_OBJECT = 4;

/** The tokens of a passage, with phrases joined, numbers read and cues told from content. */
export function tokenize(text: string, passage: Passage): Token[] {
  const raw = scan(text, passage);
  const stems = raw.map((token) =>
    token.type === 'word' ? stem(token.text.endsWith("'s") ? token.text.slice(0, -2) : token.text) : token.key,
  );
  const tokens: Token[] = [];
  for (let at = 0; at < raw.length; ) {
    const [token, length] = readPhrase(raw, stems, at) ??
      readNumber(raw, at) ?? [readWord(raw[at] as Token, stems[at] ?? ''), 1];
    tokens.push(token);
    at += length;
  }
  disambiguate(text, tokens);
  joinParticles(tokens);
  unmarkPreferences(tokens);
  return tokens;
}

function readPhrase(raw: Token[], stems: string[], at: number): [Token, number] | undefined {
  const first = raw[at];
  if (first?.type !== 'word') return undefined;
  let found: [Token, number] | undefined;
  let text = first.text;
  let key = stems[at] ?? text;
  for (let length = 2; OPENERS.has(text) || OPENERS.has(key); length++) {
    const next = raw[at + length - 1];
    if (next?.type !== 'word' || (text === 'read' && /^(?:from|the)$/.test(raw[at + 2]?.text ?? ''))) break;
    // "Roll it back" is "roll back".
    if (length === 2 && /^(?:it|them)$/.test(next.text)) continue;
    text += `_${next.text}`;
    key += `_${stems[at + length - 1]}`;
    // "Before you start" means "first", but "before you start the pump" names a step.
    if (/^before_you_/.test(text) && raw[at + length]?.type !== 'mark') break;
    const cue = CUE_OF.get(text);
    const type = cue ? 'cue' : FILLER.has(text) ? 'glue' : PHRASES.has(key) ? 'word' : undefined;
    if (type) found = [{ ...first, type, text, key, cue, end: next.end }, length];
  }
  return found;
}

/** "Shut the tunnel down" is "shut down", and "let the user know" is "let know". */
function joinParticles(tokens: Token[]): void {
  for (let at = 1; at < tokens.length; at++) {
    const particle = tokens[at] as Token;
    if (!PARTICLES.has(particle.text)) continue;
    const next = tokens[at + 1];
    // With an object of its own, it is a preposition.
    if (particle.text !== 'know' && next && (next.type === 'word' || DETERMINERS.has(next.text))) continue;
    const reach = tokens.slice(Math.max(0, at - LONGEST_OBJECT - 1), at);
    const clause = reach.slice(reach.findLastIndex(({ type, cue }) => type === 'mark' || (cue && cue !== 'every')) + 1);
    const verb = clause.find(({ key }) => PHRASES.has(`${key}_${particle.key}`));
    if (!verb) continue;
    Object.assign(verb, { type: 'word', key: `${verb.key}_${particle.key}` });
    Object.assign(particle, { type: 'glue', cue: undefined });
  }
}

/** In "use A (preferred) or B" the choice is free, and the duty is not. */
function unmarkPreferences(tokens: Token[]): void {
  for (const [at, token] of tokens.entries()) {
    const ranks = token.cue === 'should' && tokens[at - 1]?.text === '(' && tokens[at + 2]?.cue === 'or';
    if (ranks) Object.assign(token, { type: 'glue', cue: undefined });
  }
}

function readWord(token: Token, stem: string): Token {
  if (token.type === 'literal') return token;
  token.key = stem;
  token.cue = token.text === 'once' ? 'after' : CUE_OF.get(token.text);
  if (token.cue) token.type = 'cue';
  else if (GLUE.has(token.text) || /^\d+$/.test(token.text)) token.type = 'glue';
  return token;
}
