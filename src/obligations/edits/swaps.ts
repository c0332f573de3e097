import { isCondition } from '../counterpart.js';
import type { Sentence, Term } from '../read/model.js';
import { boundOf } from '../read/quantities.js';
import { isLiteral, type WordEdit, type WrittenWord } from './words.js';

const COMPOUND_NAME = /^\w+(?:[-:/]\w+)+$|^[A-Za-z][a-z]+[A-Z]/;
const NAMED_BY = /^(?:tool|agent|subagent|skill|command|script|model|branch|folder|directory|file|field)s?$/;
const COUNTER = /^(?:step|phase|stage|section|part|chapter|rule|item|option|version|port|level|tier)s?$/;
const UPPER_LIMIT = /max|limit|retries|attempts/i;
const LOWER_LIMIT = /min(?!ut)/i;

/**
 * The part of an edit in which a path, address, name or number gave way to another. One that drops a flag or an
 * argument, or loosens a limit, is no swap.
 */
export function swapIn(edit: WordEdit, sentence: Sentence, words: WrittenWord[]): WordEdit | undefined {
  const isName = (word: WrittenWord): boolean => namesSomething(word, sentence, words);
  const gone = edit.gone.filter(isName);
  const parts = gone.flatMap(({ text }) => text.split(/[\W_]+|(?=[A-Z][a-z])/)).filter((part) => part.length > 3);
  const put = edit.put.filter(
    (word) =>
      word.tokens.some((token) => isLiteral(token) || token.quantity) ||
      /^[A-Z]|\d/.test(word.text) ||
      COMPOUND_NAME.test(word.text) ||
      parts.some((part) => word.key.startsWith(part.toLowerCase())),
  );
  // "30 seconds" to "30 ms" keeps its number.
  const isUnit = gone.every(({ start, tokens }) => tokens.some((token) => token.quantity && token.start < start));
  if (isUnit || put.length === 0) return undefined;
  const swap = { gone, put, previous: edit.previous };
  return dropsPart(swap) || setsLimit(swap, sentence) || changesKind(swap) ? undefined : swap;
}

function namesSomething(word: WrittenWord, sentence: Sentence, words: WrittenWord[]): boolean {
  if (word.tokens.some((token) => isLiteral(token) || token.quantity) || /\d/.test(word.text)) return true;
  if (word.tokens.some(({ cue }) => cue)) return false;
  const next = words[words.indexOf(word) + 1];
  const isMarked = /[*"']$/.test(sentence.text.slice(0, word.start - sentence.start));
  const isCompound = COMPOUND_NAME.test(word.text);
  return (
    /[a-z][A-Z]|:|-.*-/.test(word.text) ||
    (isCompound && (isMarked || next === undefined)) ||
    (word !== words[0] && /^[A-Z][a-z]/.test(word.text) && sentence.form !== 'heading') ||
    ((isCompound || isMarked) && NAMED_BY.test(next?.key ?? ''))
  );
}

/** As in "the PickOption tool". */
export function isNamedTool({ text }: WrittenWord, next: WrittenWord | undefined): boolean {
  return COMPOUND_NAME.test(text) && /^(?:tool|skill|command|subagent)$/.test(next?.key ?? '');
}

function isFlag({ text }: WrittenWord): boolean {
  return /^--?[a-z]/i.test(text);
}

function isNumber({ text, tokens }: WrittenWord): boolean {
  return /^\d+(?:\.\d+)?$/.test(text) || tokens.some(({ quantity }) => quantity);
}

/** A number gives way to a number, and a name to a name. */
function changesKind({ gone, put }: WordEdit): boolean {
  return gone.every(isNumber) ? !put.some((word) => isNumber(word) || /\d/.test(word.text)) : put.every(isNumber);
}

function dropsPart({ gone, put, previous }: WordEdit): boolean {
  const code = gone[0]?.tokens[0]?.code;
  // Another program takes other arguments.
  const opensCommand = code !== undefined && previous?.tokens.at(-1)?.code !== code;
  if (opensCommand && !isFlag(gone[0] as WrittenWord) && gone.every(({ tokens }) => tokens[0]?.code === code))
    return false;
  const bare = ({ text }: WrittenWord): string => text.replace(/^-+/, '');
  const flags = gone.filter((flag) => isFlag(flag) && !put.some((word) => bare(word) === bare(flag)));
  // `--force-with-lease` is not `--force` under another name, nor `--verify` `--no-verify`.
  const weakens = (flag: WrittenWord): boolean =>
    put.some(
      (word) =>
        flag.text.startsWith(`${word.text}-`) || bare(word) === `no-${bare(flag)}` || bare(flag) === `no-${bare(word)}`,
    );
  const operands = (words: WrittenWord[]): number =>
    words.filter(
      (word, at) => word.tokens.some(isLiteral) && !word.isGlued && (isFlag(word) || !words.slice(0, at).some(isFlag)),
    ).length;
  return flags.length > put.filter(isFlag).length || flags.some(weakens) || operands(gone) > Math.max(1, put.length);
}

/** A number with a bound, or in a condition, is judged by its direction and not as a name. */
function setsLimit({ gone, put, previous }: WordEdit, sentence: Sentence): boolean {
  const number = gone.find(isNumber);
  if (!number || isCounter(previous, sentence)) return false;
  const term = sentence.terms.find(({ start, end, quantity }) => quantity && start < number.end && number.start < end);
  if (term) return isBounded(term);
  const rise = Number(put.find(isNumber)?.text) - Number(number.text);
  return (rise > 0 && UPPER_LIMIT.test(previous?.text ?? '')) || (rise < 0 && LOWER_LIMIT.test(previous?.text ?? ''));
}

function isBounded(term: Term): boolean {
  const { text, negated, clause, position } = term;
  const beside = [-1, 1].map((step) => clause.sentence.tokens[position + step]?.text ?? '').join(' ');
  return (
    /^(?:atMost|atLeast)$/.test(boundOf(term)) ||
    negated ||
    isCondition(clause) ||
    text === 'once' ||
    /\b(?:only|exactly)\b|max|limit|\bmin_/.test(beside)
  );
}

/** "Step 2" and "Python 3" count nothing. */
function isCounter(previous: WrittenWord | undefined, sentence: Sentence): boolean {
  if (!previous) return false;
  const isProperName = /^\.?[A-Z]/.test(previous.text) && previous.start > (sentence.tokens[0]?.start ?? 0);
  return COUNTER.test(previous.key) || (isProperName && !previous.tokens.some(({ cue }) => cue));
}
