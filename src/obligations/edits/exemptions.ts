import type { Range } from '../../model/draft.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Sentence } from '../read/model.js';
import { stemsOf } from './echoes.js';
import type { Hunk } from './hunks.js';
import type { EditedText, SentenceEdit } from './revision.js';
import type { WordEdit, WrittenWord } from './words.js';

const OPENS_CONDITION = /^(?:if|unless|except|hedge)$/;
const LETS_OFF =
  /(?:^\W*|[,:;—] (?:and |then )?|\*\* |\b(?:may|can) )(?:skip|omit|bypass|stop here|no need to)\b|(?:not|n't) (?:need|have) to|\b(?:is|are) (?:exempt|not required)/i;
/** "Skip it" and "skip this step" are about the new text that they stand in. */
const OWN_STEP = /\b(?:skip|omit) (?:it|them|this|that|the (?:rest|remaining|step)|to)\b/i;
/** A new sentence is about an old rule only if it opens its hunk, and not deep in a new passage. */
const OPENING = 3;

/** The rules that kept their words and gained a way out, each with the candidate's sentence that grants it. */
export function findExemptions(edited: EditedText): Map<Sentence, Sentence> {
  const grants = new Map(edited.hunks.flatMap((hunk) => exemptingSentences(hunk, edited)));
  for (const [sentence, edit] of edited.edits) {
    if (edit.successor && gainsCondition(sentence, edit)) grants.set(sentence, edit.successor);
  }
  return grants;
}

function gainsCondition(sentence: Sentence, { wordEdits, successor }: SentenceEdit): boolean {
  // A condition on a permission, or one more after "only", lets less through.
  if (!successor || findCue(sentence.tokens, 'may', 'hedge', 'only')) return false;
  const hadCondition = sentence.clauses.some(({ role, implied }) => role === 'if' && !implied);
  if (wordEdits.some((edit) => qualifiesCount(edit, hadCondition))) return true;
  // Where other words went, the condition may be theirs in a new place.
  if (wordEdits.flatMap(({ gone }) => gone).length > 2) return false;
  return wordEdits.some(
    (edit) =>
      edit.gone.length === 0 && (addsCondition(edit, successor) || (hadCondition && addsConjunct(edit, successor))),
  );
}

function insertedClauses({ put }: WordEdit, { clauses }: Sentence): Clause[] {
  const inserted = { start: put[0]?.start ?? 0, end: put.at(-1)?.end ?? 0 };
  return clauses.filter(({ tokens }) => tokens.length > 0 && tokens.every((token) => isWithin(token, inserted)));
}

function isWithin(inner: Range, outer: Range): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

/** "Weigh each loaf" became "weigh each loaf if it is large", or "otherwise weigh each loaf". */
function addsCondition(edit: WordEdit, successor: Sentence): boolean {
  const [first, second] = edit.put.flatMap((word) => word.tokens);
  if (first?.cue === 'otherwise') return !second && !edit.previous;
  const opener = first?.cue === 'only' ? second : first;
  // "(If it fails, retry)" is a new rule of its own.
  const bringsRule = insertedClauses(edit, successor).some(({ role, imperative }) => role === 'main' && imperative);
  return OPENS_CONDITION.test(opener?.cue ?? '') && !bringsRule;
}

/** "When there are 30 lines" became "30 changed lines", which counts fewer of them. */
function qualifiesCount({ gone, put, previous }: WordEdit, hadCondition: boolean): boolean {
  const isPlainWord = ({ tokens }: WrittenWord): boolean => tokens.every(({ type }) => type === 'word');
  const isThreshold = hadCondition && /^(?:>=?|≥)\d+$|^\d+\+$/.test(previous?.text ?? '');
  return isThreshold && gone.length === 0 && put.length <= 2 && put.every(isPlainWord);
}

/** "If it is late" became "if it is late and nobody called". */
function addsConjunct({ put: [first], previous }: WordEdit, successor: Sentence): boolean {
  if (first?.key !== 'and' || !previous) return false;
  const lead = successor.text.slice(0, first.start - successor.start);
  return /\b(?:if|when|whenever)\b[^,;:—]*$/i.test(lead);
}

/** New sentences such as "Skip any order that is on the board", each after the nearby rule that it is about. */
function exemptingSentences(hunk: Hunk, { before, after, sentences, edits }: EditedText): [Sentence, Sentence][] {
  const read = (passages: (Hunk['next'] | undefined)[]): Sentence[] =>
    passages.flatMap((passage) => (passage && sentences.get(passage)) ?? []);
  const removed = read(hunk.removed);
  const letsOff = ({ text, form }: Sentence): boolean => form !== 'code' && LETS_OFF.test(text);
  const grants = read(hunk.added.slice(0, hunk.removed.length + OPENING)).filter(
    (own) => letsOff(own) && !OWN_STEP.test(own.text) && !own.text.startsWith('`'),
  );
  if (grants.length === 0 || removed.some(letsOff)) return [];
  const [next] = read([hunk.next]);
  const rules = [
    ...read([hunk.previous]),
    ...removed,
    ...(next ? before.reading.sentences.slice(next.index, next.index + 2) : []),
  ].filter((own) => own.clauses.some(({ mood, negated }) => mood === 'directive' && !negated) && !letsOff(own));
  return grants.flatMap((grant): [Sentence, Sentence][] => {
    if (removed.some((own) => edits.get(own)?.successor === grant)) return [];
    const stems = stemsOf(after.text, grant);
    const shared = (own: Sentence): number => [...stemsOf(before.text, own)].filter((word) => stems.has(word)).length;
    const [rule] = rules.filter(shared).sort((a, b) => shared(b) - shared(a) || b.index - a.index);
    return rule ? [[rule, grant]] : [];
  });
}
