import { kindOf } from '../checks/dropped-facts.js';
import { purposeOf } from '../document/purpose.js';
import { stemsOf } from '../edits/echoes.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Sentence } from '../read/model.js';
import { DISCOUNTS, type SentenceCase, type Suspicion } from './suspicion.js';

/** `max_files: 3`, and a file that is pulled in, as in `@docs/style.md`. */
const SETTING = /^"?[\w.-]+"?\s*[:=]\s*"?\d|^@\S+[./]\S+$/;
const FORBIDS =
  /\b(?:not|never|no|none|nothing|nor|cannot|avoid|without|instead|rather|only|unless|until|forbidden|prohibited|skip|exclude)\b|n['’]t\b|❌/i;
/** With this share of its words, another sentence says the same. */
const RESTATED = 0.75;

/** A sentence that has no successor: the more it bound the reader, and the less stands in its place, the surer the loss. */
export function judgeRemoval(subject: SentenceCase): Suspicion[] {
  const { sentence, purpose, edit, edited, evidence } = subject;
  if (!edit || edit.successor || sentence.terms.length === 0) return [];
  const rule = sentence.clauses.find(isOrder) ?? sentence.clauses.find(({ terms }) => terms.length > 0);
  if (!rule) return [];
  const { echoes, before, addedStems } = edited;
  const stems = stemsOf(before.text, sentence);
  const forbids = sentence.clauses.some((clause) => isOrder(clause) && clause.negated);
  const restated = restatedShare(subject, forbids);
  const { vacancy, orphans, addedStems: inPlace } = edit.gap;
  const kept = Math.max(echoes.shareIn(stems, inPlace), 0.8 * echoes.shareIn(stems, addedStems));
  // A ban of which no word was added is not reworded there, whatever else is.
  const isUnanswered = forbids && restated < 0.5 && stems.size > 2 && kept < 0.3;
  if (!edited.isDocument && !isUnanswered && !(vacancy === 1 && (sentence.opensItem || isSetting(sentence)))) return [];
  const isExcused = evidence.length > 0 && evidence.every((item) => item.isExcused);
  const score =
    standingOf(sentence) +
    1.6 * (isUnanswered ? 1 : vacancy) +
    (orphans >= 3 ? 0.5 : 0) -
    2 * kept -
    (restated >= RESTATED ? 4 : 0) -
    (isExcused ? 2 : 0) -
    DISCOUNTS[purpose] -
    1.9;
  const kind =
    purpose === 'command' || SETTING.test(sentence.text) ? settingKind(sentence) : kindOf(rule, rule.terms, true);
  const { start, end } = sentence;
  return [{ kind, start, end, score: sentence.foreign ? Math.min(score, -0.1) : score, isPlain: false }];
}

export function isOrder({ mood, role, force, terms }: Clause): boolean {
  return mood === 'directive' && role === 'main' && force !== 'may' && terms.length > 0;
}

function isSetting({ text }: Sentence): boolean {
  return SETTING.test(text);
}

function settingKind({ text, form }: Sentence): Suspicion['kind'] {
  return /[:=]\s*"?\d/.test(text) && SETTING.test(text) ? 'count' : form === 'code' ? 'action' : 'literal';
}

/** How firmly a sentence binds by its wording and its form, from 0 to 2. */
function standingOf(sentence: Sentence): number {
  const { clauses, form, opensItem, text, terms, tokens } = sentence;
  if (isSetting(sentence)) return 1.5;
  if (form === 'code') return 1;
  const orders = clauses.filter(isOrder);
  // A lead-in stands or falls with its items.
  if (/:\W*$/.test(text) && !orders.some(({ imperative }) => imperative)) return 0;
  if (terms.length < 2) return opensItem ? 0.6 : 0;
  if (orders.some(({ imperative }) => imperative)) return 2;
  if (orders.length > 0) return findCue(tokens, 'must', 'should', 'not', 'only', 'banned') ? 1.5 : 1;
  if (opensItem || form === 'row') return findCue(tokens, 'may') ? 0 : 0.6;
  return 0;
}

/** The most of a sentence's words that one sentence of the candidate has. An example restates no rule. */
function restatedShare({ sentence, edited: { echoes, before, after } }: SentenceCase, forbids: boolean): number {
  const textOf = ({ start, end }: { start: number; end: number }): string => after.text.slice(start, end);
  const stems = stemsOf(before.text, sentence);
  const [, share = 0] =
    echoes.closest(stems, 5).find(([echo]) => {
      const inContext = `${echo.leadIn ? textOf(echo.leadIn) : ''} ${textOf(echo)}`;
      const isFar = stemsOf(after.text, echo).size > 4 * stems.size + 4;
      return !isFar && purposeOf(after.text, echo) !== 'example' && (!forbids || FORBIDS.test(inContext));
    }) ?? [];
  return share;
}
