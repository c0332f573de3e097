import type { Range } from '../../model/draft.js';
import { conditionsOf } from '../counterpart.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Sentence } from '../read/model.js';
import { isOrder } from '../read/mood.js';
import { hostOf } from '../read/sequence.js';
import type { HunkGap, SentenceEdit } from './sentence-edit.js';
import type { WordEdit, WrittenWord } from './words.js';

const OPENS_CONDITION = /^(?:if|unless|except|hedge)$/;
const GUARDS = /^(?:if|unless|except)$/;
/** Conditions with no "if": "for large changes, ...", "in batch mode, ...", "Linux only: ...". */
const OPENING_LIMIT =
  /^\W*(?:for (?!each|every|all|any|example|instance)[^,`]+[^s]s,|in [\w -]+ mode,|[\w -]+ only\W*:)/i;
const CLOSING_LIMIT = /^\((?:(?:skip|omit) (?:for|if|when|on)\b|optional\)|[\w -]+ only\))|^ by default\W*$/i;
const ASKS_WHETHER = /\b(?:see|check|determine|verify|know|which is|ask(?: them| the \w+| user)?) $/i;
const HOLDS_ANYWAY = /^(?:when|once) (?:you(?: are|'re| have)? )?(?:done|finish|ready|complete)/i;

/** Whether a sentence kept its words and gained a condition. */
export function gainsCondition(sentence: Sentence, successor: Sentence, { wordEdits, gap }: SentenceEdit): boolean {
  const hadCondition = sentence.clauses.some(({ role, implied }) => role === 'if' && !implied);
  if (wordEdits.some((edit) => qualifiesCount(edit, hadCondition))) return true;
  // Where other words went, the condition may be theirs in a new place.
  if (wordEdits.flatMap(({ gone }) => gone).length > 2) return false;
  const isInserted = (edit: WordEdit): boolean =>
    addsCondition(edit, successor, gap) || (hadCondition && addsConjunct(edit, successor));
  return wordEdits.some((edit) => edit.gone.length === 0 && isInserted(edit));
}

/** However the sentence was reworded, a step that it had now hangs on a condition of new words. */
export function guardsOldStep(sentence: Sentence, successor: Sentence, gap: HunkGap): boolean {
  const isKept = ({ terms }: Clause): boolean =>
    terms.filter(({ key }) => successor.terms.some((term) => term.key === key)).length * 2 >= terms.length;
  const guards = (own: Sentence): number =>
    [own, own.leadIn ?? []]
      .flat()
      .flatMap(conditionsOf)
      .filter(({ role }) => GUARDS.test(role)).length;
  const gainsOne = gap.gainsConditions && guards(successor) > guards(sentence);
  const saysAlways = ({ text }: Sentence): boolean => /\balways\b/i.test(text);
  const isMoreGuarded = gainsOne || (saysAlways(sentence) && !saysAlways(successor));
  if (!isMoreGuarded || findCue(successor.tokens, 'otherwise')) return false;
  return successor.clauses.some((condition) => {
    // In parentheses, a condition may bring a rule of its own.
    const isFree = isStatedCondition(condition) && !joinedBy(condition, '(');
    const host = isFree && limits(condition, gap) ? hostOf(condition) : undefined;
    const verb = host?.terms[0];
    // A second "suggest" is a new step beside the old one.
    if (!verb || !isOrder(host) || successor.terms.find(({ key }) => key === verb.key) !== verb) return false;
    return sentence.clauses.some(
      (own) => isOrder(own) && own.terms[0]?.key === verb.key && own.negated === host.negated && isKept(own),
    );
  });
}

/** Whether a line such as "If the plan is risky:" is new above a rule that had no condition. */
export function gainsLeadIn(sentence: Sentence, { leadIn }: Sentence, gap: HunkGap): boolean {
  if (!leadIn?.text.match(/:\W*$/) || !gap.gainsConditions) return false;
  const wasFree = [sentence, sentence.leadIn ?? []].flat().flatMap(conditionsOf).length === 0;
  return (
    wasFree &&
    leadIn.clauses.every(({ role }) => role !== 'main') &&
    leadIn.clauses.some((own) => isStatedCondition(own) && limits(own, gap))
  );
}

function isStatedCondition({ role, implied, terms }: Clause): boolean {
  return GUARDS.test(role) && !implied && terms.length > 0;
}

/** A condition limits nothing if it only moved here, asks a question ("see if it ran") or holds anyway. */
function limits({ sentence, tokens: [opener], terms }: Clause, { removedStems }: HunkGap): boolean {
  const at = (opener?.start ?? 0) - sentence.start;
  const isOld = terms.length > 0 && terms.filter(({ key }) => removedStems.has(key)).length > 0.7 * terms.length;
  const namesPlace = opener?.cue === 'if' && /^(?:on|for|in|in_case|where)$/.test(opener.text);
  return (
    !isOld &&
    !namesPlace &&
    !ASKS_WHETHER.test(sentence.text.slice(0, at)) &&
    !HOLDS_ANYWAY.test(sentence.text.slice(at))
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
function addsCondition(edit: WordEdit, successor: Sentence, gap: HunkGap): boolean {
  const [first, second] = edit.put.flatMap((word) => word.tokens);
  if (first?.cue === 'otherwise') return !second && !edit.previous;
  const opener = first?.cue === 'only' ? second : first;
  const inserted = insertedClauses(edit, successor);
  const [opening] = inserted;
  const putText = successor.text.slice(Math.max(0, (first?.start ?? 0) - successor.start - 1));
  if (edit.previous ? CLOSING_LIMIT.test(putText) : OPENING_LIMIT.test(successor.text) && inserted.length === 1)
    return true;
  // "Never delete it" became "never delete it without asking".
  if (first?.cue === 'without') return opening !== undefined && hostOf(opening)?.negated === true;
  // "(If it fails, retry)" is a new rule of its own.
  const bringsRule =
    inserted.some(({ role, imperative }) => role === 'main' && imperative) || /^\(if [^()]*, [a-z]+ /i.test(putText);
  return OPENS_CONDITION.test(opener?.cue ?? '') && !bringsRule && opening !== undefined && limits(opening, gap);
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
