import type { Passage } from '../document/model.js';
import { splitPassages } from '../document/passages.js';
import { FOREIGN } from '../english/words.js';
import { splitClauses } from './clauses.js';
import type { ReadText, Sentence, Term, Token } from './model.js';
import { markMood } from './mood.js';
import { findOrderings } from './sequence.js';
import { markStance } from './stance.js';
import { tokenize } from './tokens.js';

/** Reads an instruction, or some of its passages, into sentences, clauses and terms, each with the part it plays. */
export function read(text: string, passages = splitPassages(text)): ReadText {
  const sentenceOf = new Map<Passage | undefined, Sentence>();
  const terms: Term[] = [];
  let previous: Sentence | undefined;
  for (const passage of passages) {
    const { start, end, block, opensItem } = passage;
    const tokens = tokenize(text, passage);
    const sentence: Sentence = {
      start,
      end,
      passage,
      form: block.form,
      opensItem,
      index: sentenceOf.size,
      leadIn: sentenceOf.get(passage.leadIn),
      previousStep: sentenceOf.get(passage.previousStep),
      text: text.slice(start, end),
      tokens,
      clauses: [],
      terms: [],
      foreign: isForeign(tokens),
    };
    sentence.clauses = splitClauses(sentence);
    addTerms(sentence, terms);
    markStance(sentence, previous);
    markMood(sentence);
    sentenceOf.set(passage, sentence);
    previous = sentence;
  }
  const sentences = [...sentenceOf.values()];
  return { text, sentences, terms, orderings: findOrderings(sentences) };
}

function addTerms(sentence: Sentence, terms: Term[]): void {
  let position = 0;
  for (const clause of sentence.clauses) {
    for (const token of clause.tokens) {
      if (token.type !== 'word' && token.type !== 'literal' && token.type !== 'number') continue;
      position = sentence.tokens.indexOf(token, position);
      const { type, text, key, start, end, cue, quantity, code, quoted } = token;
      const term: Term = {
        type,
        text,
        key,
        start,
        end,
        cue,
        quantity,
        code,
        quoted,
        clause,
        index: terms.length,
        position,
        negated: false,
      };
      for (const list of [clause.terms, sentence.terms, terms]) list.push(term);
    }
  }
}

function isForeign(tokens: Token[]): boolean {
  const words = tokens.filter((token) => token.type === 'word' && !token.quoted);
  const foreign = words.filter((word) => FOREIGN.has(word.text) || /[^ -~]/.test(word.text)).length;
  if (foreign === 0) return false;
  const english = tokens.filter(
    (token) => (token.type === 'glue' || token.type === 'cue') && /^[a-z]{3}/.test(token.text),
  ).length;
  return foreign > english && foreign * 6 >= words.length;
}
