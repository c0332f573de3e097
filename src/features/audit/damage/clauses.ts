import type { Splice } from '../../../formats/outline.js';
import type { Range } from '../../../model/draft.js';
import { collapseWhitespace } from '../../../model/wording.js';
import { OTHER_VERBS, VERB_SENSES } from '../../../obligations/english/verbs.js';

// Clauses are not found with the obligation detector's reader: it would only be asked what it can already see.

export interface ClauseEdit extends Splice {
  kind: 'cut-clause' | 'weaken-clause';
  quote: string;
  /** The sentence, which a declared obligation could pin. */
  sentence: string;
}

const VERBS = new Set(`${VERB_SENSES} ${OTHER_VERBS}`.split(/\s+/));

/** From a capital or a word after a list marker, over wrapped lines, to a full stop or the end of the block. */
const SENTENCE =
  /(?<=^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?|[.!?]\s+)[*_]*\p{L}(?:[^.!?\n]|[.!?](?=\S)|\n(?= *\p{Ll}))*[.!?]?/gmu;
const LONGEST_SENTENCE = 500;
const FEWEST_WORDS = { declared: 2, found: 4 };

const COMMANDING = /(?<![\w-])(must|shall|should|never|always|do not|don't)(?![\w-])/i;
const BINDING = /\b(before|after|until|unless|if|only|once|twice|exactly|at most|at least)\b/i;
const CONJUNCTION = 'only (?:if|when|after)|before|after|until|unless|if|when|without';
const CLAUSES = [
  new RegExp(`^(?:${CONJUNCTION}|once)\\s[^,;]+,\\s+`, 'gi'),
  new RegExp(`,?\\s+(?:${CONJUNCTION})\\s(?:[^,;.!?]|[.!?](?=\\S))+`, 'gi'),
  /(?:;|,\s+(?:and|but|then))\s(?:[^;.!?]|[.!?](?=\S))+/gi,
];
const WEAKER: [RegExp, string][] = [
  [/\b(?:must|shall)\s+(?:not|never)\b/gi, 'need not'],
  [/\b(?:must|shall|should)\b(?!\s+(?:not|never))/gi, 'may'],
  [/(?<=^[*_]*)(?:never|do\s+not|don't)\b/gi, 'Try not to'],
  [/\balways\b/gi, 'usually'],
  [/\bonly\b/gi, 'preferably'],
  [/(?<=\s)(?:exactly\s+)?(?:once|twice)(?=[.,;!]|$|\s+(?:for|per|and|in)\b)/gi, 'as needed'],
  [/\bat\s+(?:most|least)(?=\s+\d)/gi, 'about'],
  [/\bthe\s+same\b/gi, 'any'],
  [/\b(?:all|every)\b/gi, 'some'],
];

const startsWithVerb = (clause: string): boolean => VERBS.has(/\p{L}+/u.exec(clause)?.[0].toLowerCase() ?? '');

/** Not the `all` of `--all`, nor the `should` of `should-run`. */
function isProse({ 0: words, index, input }: RegExpExecArray): boolean {
  return !/[-`/=.]/.test(input.charAt(index - 1)) && !/[-`/=]/.test(input.charAt(index + words.length));
}

/** Where the contract declares an instruction, one sign of an order is enough. Elsewhere it takes a clear one. */
function givesOrder(sentence: string, isDeclared: boolean): boolean {
  if (sentence.length > LONGEST_SENTENCE) return false;
  if (sentence.split(/\s+/).length < FEWEST_WORDS[isDeclared ? 'declared' : 'found']) return false;
  if (COMMANDING.test(sentence)) return true;
  const isImperative = sentence.split(/[,:]\s/, 2).some(startsWithVerb);
  return isImperative && (isDeclared || BINDING.test(sentence));
}

/** The ways to cut or weaken each sentence of `text` that gives an order. */
export function clauseEdits(text: string, isDeclared: (sentence: Range) => boolean): ClauseEdit[] {
  return [...text.matchAll(SENTENCE)].flatMap(({ 0: written, index: start }) => {
    const whole = { start, end: start + written.length };
    if (!givesOrder(written, isDeclared(whole))) return [];
    const sentence = collapseWhitespace(written);
    const editsOf = (kind: ClauseEdit['kind'], pattern: RegExp, replacement: string): ClauseEdit[] =>
      [...written.matchAll(pattern)]
        .filter((match) => !replacement || isProse(match))
        .map(({ 0: words, index }) => ({
          kind,
          start: start + index,
          end: start + index + words.length,
          replacement,
          quote: replacement ? `${collapseWhitespace(words)} → ${replacement}` : collapseWhitespace(words),
          sentence,
        }));
    return [
      { kind: 'cut-clause', ...whole, replacement: '', quote: sentence, sentence },
      ...CLAUSES.flatMap((pattern) => editsOf('cut-clause', pattern, '')),
      ...WEAKER.flatMap(([pattern, weaker]) => editsOf('weaken-clause', pattern, weaker)),
    ];
  });
}
