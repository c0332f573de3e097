import { kindOf } from '../checks/dropped-facts.js';
import { stemsOf } from '../edits/echoes.js';
import { isVerb } from '../english/meaning.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Sentence, Term } from '../read/model.js';
import { isOrder } from '../read/mood.js';
import { restatedShare } from './restated.js';
import { supportFor, type WeighedEvidence } from './reworded.js';
import { DISCOUNTS, type SentenceCase, type Suspicion } from './suspicion.js';

/** `max_files: 3`, and a file that is pulled in, as in `@docs/style.md`. */
const SETTING = /^"?[\w.-]+"?\s*[:=]\s*"?\d|^@\S+[./]\S+$/;
const NAME = /^--\w|\w\.\w+$/;
/** A fact with one of these is a rule: "amounts are always in cents". */
const BINDING_FACT =
  /\b(?:always|never|required|mandatory|(?:not |only .* )(?:allowed|permitted))\b|^(?!our )(?:all |every |each )?(?:[\w-]+ )?[\w-]+s (?:use|follow|go in|live in)\b/i;
/** With this share of its words, another sentence says the same. */
const RESTATED = 0.75;

/** A sentence that has no successor: the more it bound the reader, and the less stands in its place, the surer the loss. */
export function judgeRemoval(subject: SentenceCase, weighed: WeighedEvidence[]): Suspicion[] {
  const { sentence, purpose, edit, edited, evidence } = subject;
  if (!edit || edit.successor || sentence.terms.length === 0) return [];
  const rule = sentence.clauses.find(isOrder) ?? sentence.clauses.find(({ terms }) => terms.length > 0);
  if (!rule) return [];
  const { echoes, before, after, addedStems } = edited;
  const stems = stemsOf(before.text, sentence);
  const forbids = sentence.clauses.some((clause) => isOrder(clause) && clause.negated);
  const share = restatedShare(stems, edited, forbids);
  // A twin that names another file or flag is another rule.
  const isGoneName = ({ type, text }: Term): boolean =>
    type === 'literal' && NAME.test(text) && !after.text.includes(text);
  const restated = share >= RESTATED && edit.gap.vacancy === 1 && sentence.terms.some(isGoneName) ? 0 : share;
  const { orphans, addedStems: inPlace } = edit.gap;
  const kept = Math.max(echoes.shareIn(stems, inPlace), 0.8 * echoes.shareIn(stems, addedStems));
  // A neighbour that grew by other words did not take this sentence in.
  const vacancy = !edit.gap.hasNewSentence && kept < 0.3 ? 1 : edit.gap.vacancy;
  // A ban of which no word was added is not reworded there, whatever else is.
  const isUnanswered = forbids && restated < 0.5 && stems.size > 2 && kept < 0.3;
  // In a few sentences, the weighed evidence knows better, but for rules that it does not read as orders.
  const isFact = BINDING_FACT.test(sentence.text) && sentence.clauses.length === 1 && !isOrder(rule) && restated < 0.5;
  const isBareBan = forbids && rule.imperative && kept === 0 && restated === 0;
  const isCutOut = vacancy === 1 && (sentence.opensItem || isSetting(sentence) || isFact || isBareBan);
  // A new ban beside it misleads the weights.
  const isMasked =
    isUnanswered &&
    restated < 0.3 &&
    ![...stems].some((word) => inPlace.has(word)) &&
    edit.nearby.some(({ text }) => /\b(?:not|never)\b/i.test(text));
  if (!edited.isDocument && !isCutOut && !isMasked) return [];
  const isExcused = evidence.length > 0 && evidence.every((item) => item.isExcused);
  const standing = standingOf(sentence);
  // Whatever its title, a section repeats nothing by an order that stands nowhere else.
  const isOnlyHere = purpose === 'recap' && standing === 2 && restated < 0.35 && orphans < 3;
  const score =
    standing +
    1.6 * (isUnanswered ? 1 : vacancy) +
    (1 - vacancy) * Math.min(0, supportFor(sentence, weighed)) +
    (orphans >= 3 ? 0.5 : 0) -
    2 * kept -
    (restated >= RESTATED ? 4 : 0) -
    (isExcused ? 2 : 0) -
    (isOnlyHere ? 0 : DISCOUNTS[purpose]) -
    1.75;
  const kind =
    purpose === 'command' || SETTING.test(sentence.text) ? settingKind(sentence) : kindOf(rule, rule.terms, true);
  const { start, end } = sentence;
  return [{ kind, start, end, score: sentence.foreign ? Math.min(score, -0.1) : score, isPlain: false }];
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
  if (form === 'code') return text.endsWith(':') ? 0 : 1;
  const orders = clauses.filter(isOrder);
  // A lead-in stands or falls with its items.
  if (/:\W*$/.test(text) && !orders.some(({ imperative }) => imperative)) return 0;
  if (terms.length < 2 && !findCue(tokens, 'must', 'not')) return opensItem ? 0.6 : 0;
  if (orders.some(({ imperative }) => imperative)) return 2;
  if (orders.length > 0) return findCue(tokens, 'must', 'should', 'not', 'only', 'banned') ? 1.5 : 1;
  if (BINDING_FACT.test(text)) return 1.2;
  if (clauses.some(opensWithVerb)) return 1.5;
  if (opensItem || form === 'row') return findCue(tokens, 'may') ? 0 : 0.6;
  return 0;
}

/** "Prefer the smaller one", and a terse item such as "focus on speed", which the grammar does not take for orders. */
function opensWithVerb({ role, sentence, tokens: [first] }: Clause): boolean {
  if (role !== 'main' || !first) return false;
  const isBareVerb = first.type === 'word' && isVerb(first.key) && !/(?:s|ed|ing)$/.test(first.text);
  return first.cue === 'should' || (isBareVerb && (sentence.opensItem || sentence.clauses[0]?.role === 'if'));
}
