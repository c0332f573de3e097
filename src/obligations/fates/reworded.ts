import type { Range } from '../../model/draft.js';
import { isAside } from '../document/purpose.js';
import { stemsOf } from '../edits/echoes.js';
import type { SentenceEdit } from '../edits/sentence-edit.js';
import type { WordEdit } from '../edits/words.js';
import type { Evidence } from '../evidence.js';
import type { Sentence } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import { DISCOUNTS, LOST_FROM, overlaps, type SentenceCase, SUSPECTED_FROM, type Suspicion } from './suspicion.js';

/** Log-odds of a loss, by feature. `npm run bench:obligations -- --fit` writes them. */
export type Weights = Readonly<Record<string, number>>;

export interface WeighedEvidence extends Suspicion {
  /** The score by the sentence alone, whatever text it stands in. */
  weight: number;
  isWholeClause: boolean;
}

/** A lost ban costs most, so it is called a little under even odds. */
const BAN_LEAN = 0.25;
/** Tests that find words missing. The others find that what is left asks less. */
const MISSING_WORDS = new Set(['clause', 'words', 'literal', 'actor', 'escape']);
/** Tests of a clause's stance, which a swap in the clause does not explain. */
const STANCE = new Set(['polarity', 'modality', 'softened', 'escape']);
/** More than any weight makes up for. */
const DISMISSED = 10;

/** Weighs what the comparison of clauses found. */
export function judgeEvidence(subject: SentenceCase, weights: Weights): WeighedEvidence[] {
  return subject.evidence.flatMap((item) => {
    if (isExplained(item, subject)) return [];
    const { kind, test, span, clause, features, certain, foreign } = item;
    const sum = features.reduce(
      (total, feature) => total + (weights[feature] ?? 0),
      kind === 'prohibition' ? BAN_LEAN : 0,
    );
    const weight = foreign ? foreignScore(item, subject) : certain ? Math.max(sum, LOST_FROM) : sum;
    const isPlain = certain && !foreign && bindsPlainly(item, subject, sum);
    const score = foreign ? weight : Math.max(sum - doubtOf(item, subject), isPlain ? LOST_FROM : -Infinity);
    const whole = rangeOf(clause);
    const isWholeClause = test === 'clause' || (test === 'cut' && span.start === whole.start && span.end === whole.end);
    return { kind, start: span.start, end: span.end, score, isPlain, weight, isWholeClause };
  });
}

/**
 * What the weighed evidence adds to a rougher score of the same words. It knows a rewording from a cut, so where it
 * found nothing, it speaks against a loss.
 */
export function supportFor(range: Range, weighed: WeighedEvidence[]): number {
  const weights = weighed.flatMap((item) => (overlaps(item, range) ? item.weight : []));
  return 0.3 * Math.min(2, Math.max(-2, ...weights));
}

/** The evidence that names what a sentence lost, the best first. A lost clause speaks for the number or flag in it. */
export function namedParts(weighed: WeighedEvidence[], floor: number): Suspicion[] {
  const rank = ({ weight, isWholeClause }: WeighedEvidence): number =>
    weight + (isWholeClause && weight >= LOST_FROM ? 100 : 0);
  return weighed.filter(({ weight }) => weight >= floor).sort((a, b) => rank(b) - rank(a));
}

/** Whether the only edits there are swaps, or changes of spelling. */
function isExplained({ span, test }: Evidence, { edit }: SentenceCase): boolean {
  if (!edit?.successor || test.startsWith('order')) return false;
  const { wordEdits, swaps, isRespelled } = edit;
  if (wordEdits.length === 0) return isRespelled || test === 'literal';
  if (isOnlySwapped(wordEdits, swaps)) return true;
  const gone = wordEdits.flatMap((own) => own.gone.filter((word) => overlaps(word, span)));
  return !STANCE.has(test) && gone.length > 0 && gone.every((word) => swaps.some((swap) => swap.gone.includes(word)));
}

export function isOnlySwapped(wordEdits: WordEdit[], swaps: WordEdit[]): boolean {
  const size = (edits: WordEdit[]): number => edits.reduce((sum, { gone, put }) => sum + gone.length + put.length, 0);
  return swaps.length > 0 && size(swaps) === size(wordEdits);
}

/** Whether an edit that leaves no doubt was made to something that bound the reader. */
function bindsPlainly(
  { test, clause }: Evidence,
  { purpose, edit, edited, sentence }: SentenceCase,
  sum: number,
): boolean {
  if (isAside(purpose) || (purpose === 'data' && !edit)) return false;
  if (!edited.isDocument) return true;
  if (clause.mood === 'descriptive' || DISCOUNTS[purpose] > DISCOUNTS.template) return false;
  // A row of a table is a record, unless it is worded as an order.
  if (sentence.form === 'row' && !sentence.clauses.some(({ imperative }) => imperative)) return false;
  if (!edit) return STANCE.has(test);
  if (!edit.successor) return test === 'cut' && sentence.terms.length > 1;
  return test === 'cut' || sum > LOST_FROM;
}

/** Only a literal or a figure can be missed in another language. */
function foreignScore({ test, kind, clear, span }: Evidence, { edited, purpose }: SentenceCase): number {
  const isCheckable = test === 'literal' || (kind === 'count' && /\d/.test(edited.before.text.charAt(span.start)));
  return isCheckable && clear && !isAside(purpose) ? LOST_FROM : SUSPECTED_FROM;
}

function doubtOf(item: Evidence, subject: SentenceCase): number {
  const { purpose, edit, edited } = subject;
  if (isAside(purpose)) return DISMISSED;
  if (!edit && (purpose === 'data' || purpose === 'sample' || keepsLeadIn(subject))) return DISMISSED;
  return edited.isDocument ? doubtInDocument(item, subject) : doubtInNote(item, subject);
}

/** The weights were fitted on texts like this one: a few sentences, nearly all of them rules. */
function doubtInNote({ test, clause }: Evidence, { purpose, edit, sentence }: SentenceCase): number {
  if (purpose === 'template' && clause.mood !== 'directive') return 4;
  if (test === 'words' && swapsPlainWords(sentence, edit)) return 2;
  if (test !== 'words' || sentence.clauses.some(({ mood }) => mood === 'directive')) return 0;
  const isReworded = edit?.wordEdits.every(({ put }) => put.length > 0);
  return isReworded || sentence.clauses.every(({ mood }) => mood === 'descriptive') ? 2.2 : 0;
}

/** A word or two gave way to others where no "only", "if" or number sets a rule, as in what a tool says it does. */
function swapsPlainWords({ tokens }: Sentence, edit: SentenceEdit | undefined): boolean {
  const [only, another] = edit?.wordEdits ?? [];
  const setsRule = tokens.some(({ cue, quantity }) => quantity || (cue && cue !== 'and' && cue !== 'or'));
  return only !== undefined && !another && only.put.length > 0 && only.gone.length <= 2 && !setsRule;
}

/** Most of a document is not rules, and what one of its sentences loses is often said in another. */
function doubtInDocument({ test, clause }: Evidence, { purpose, edit }: SentenceCase): number {
  const isLooselyPaired = !edit?.successor || edit.swaps.length > 0;
  const byMood = { directive: 0, fragment: 1, descriptive: 3 }[clause.mood];
  return (MISSING_WORDS.has(test) ? 6.5 : 0.5) + (isLooselyPaired ? 4 : 0) + byMood + 2 * DISCOUNTS[purpose];
}

/** The items of a list are as bound as before if the words that introduced them still stand. */
function keepsLeadIn({ sentence, edited }: SentenceCase): boolean {
  const newLeadIn = edited.twins.get(sentence.passage)?.leadIn;
  if (!sentence.leadIn || (newLeadIn && newLeadIn.block.form !== 'heading')) return false;
  const stems = stemsOf(edited.before.text, sentence.leadIn);
  const [[echo, share] = []] = edited.echoes.closest(stems, 1);
  return (
    stems.size > 2 && echo !== undefined && share !== undefined && share > 0.9 && edited.edits.has(sentence.leadIn)
  );
}
