import type { Range } from '../../model/draft.js';
import type { ObligationKind } from '../../model/obligation.js';
import type { TextAlignment } from '../align/alignment.js';
import { isCondition, type Rewrite } from '../counterpart.js';
import { isKnown, isVerb } from '../english/meaning.js';
import { isActor } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Sentence, Token } from '../read/model.js';
import { rangeOf } from '../read/sequence.js';
import { type Signal, spanOf } from '../signal.js';
import { kindOf } from './dropped-facts.js';

const RESTATES = /^\W*(?:again|once again|remember|reminder|to repeat|i repeat|to be clear|in short|that is|so)\b/i;
/** A gap of this many sentences is a deletion, whatever lies beyond it. */
const LONGEST_RUN = 12;

/** Edits that need no weighing: a rule, or the word that carries it, is cut and nothing around it is reworded. */
export function checkCuts(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  if (alignment.unchanged.has(sentence)) return [];
  return isDeleted(alignment, sentence) ? deletedRules(rewrite) : cutWords(rewrite);
}

function cut(kind: ObligationKind, span: Range, clause: Clause): Signal {
  return { test: 'cut', kind, span, clause, clear: true, facts: {} };
}

function isGone({ unchanged, matches }: TextAlignment, sentence: Sentence): boolean {
  return !unchanged.has(sentence) && sentence.terms.every((term) => matches.get(term)?.shared !== false);
}

/** The sentences on both sides of the gap are as they were, and nothing new stands in it. */
function isDeleted(alignment: TextAlignment, sentence: Sentence): boolean {
  const { before, after, unchanged, neighbours, origins } = alignment;
  if (!isGone(alignment, sentence)) return false;
  return [-1, 1].every((step) => {
    let at = sentence.index;
    const goneAt = (index: number): boolean => {
      const other = before.sentences[index];
      return other !== undefined && isGone(alignment, other);
    };
    while (goneAt(at) && Math.abs(at - sentence.index) < LONGEST_RUN) at += step;
    const edge = before.sentences[at];
    if (edge && !unchanged.has(edge)) return goneAt(at);
    const twin = edge && neighbours.get(edge)?.[0];
    const inGap = twin ? after.sentences[twin.index - step] : after.sentences.at(step < 0 ? 0 : -1);
    return !inGap || inGap.terms.every((term) => origins.has(term));
  });
}

function deletedRules({ alignment, sentence }: Rewrite): Signal[] {
  const introduces = sentence.form === 'heading' || sentence.text.endsWith(':');
  // A comment says what its command does.
  const glosses =
    /(?:#|\/\/) $/.test(alignment.before.text.slice(Math.max(0, sentence.start - 3), sentence.start)) &&
    !findCue(sentence.tokens, 'not', 'must', 'only');
  if (introduces || glosses) return [];
  const rules = sentence.clauses.filter((clause) => clause.role !== 'aside' && isRule(clause));
  const rule =
    rules.find((clause) => clause.terms.length > 0 && clause.force !== 'may') ??
    (sentence.terms.length === 0 ? rules[0] : undefined) ??
    rules.find(({ force }) => force === 'may');
  return rule && !isRestated(alignment, sentence) ? [cut(kindOf(rule, rule.terms, true), rangeOf(rule), rule)] : [];
}

function isRule(clause: Clause): boolean {
  const { mood, role, sentence } = clause;
  const { form, leadIn } = sentence;
  if (leadIn?.clauses.at(-1)?.role === 'aside') return false;
  if (mood === 'directive') return role === 'main' || form !== 'prose';
  if (mood === 'fragment' && role === 'main' && sentence.clauses[0] === clause && isTerseRule(clause)) return true;
  const demanded = leadIn?.text.endsWith(':') && leadIn.clauses.some((clause) => clause.mood === 'directive');
  return sentence.opensItem && (demanded || (form === 'step' && mood === 'fragment'));
}

/** "No force pushes", "tests first", "the owner signs it", and a command whose verb is not in the word lists. */
function isTerseRule({ tokens, terms, sentence }: Clause): boolean {
  const [first] = tokens;
  const [subject, verb] = terms;
  if (!first || !subject || sentence.foreign) return false;
  if (tokens.at(-1)?.cue === 'first' || (first.text === 'no' && terms.length < 4)) return true;
  if (isActor(subject) && verb?.text.endsWith('s') && isVerb(verb.key)) return true;
  const unknown = first.type === 'word' && !isKnown(first.key) && !/(?:s|ed|ing|ly|ion|ment)$/.test(first.text);
  return unknown && verb !== undefined && sentence.text.endsWith('.') && !sentence.text.includes(':');
}

/** One sentence that is left has the same words, and forbids them or asks for them just as this one did. */
function isRestated({ matches }: TextAlignment, { terms, text }: Sentence): boolean {
  const homes = terms.map((term) => {
    const partner = matches.get(term)?.term;
    const alike =
      partner?.key === term.key &&
      partner.negated === term.negated &&
      isCondition(partner.clause) === isCondition(term.clause);
    return alike && partner.clause.mood !== 'descriptive' ? partner.clause.sentence : undefined;
  });
  const most = Math.max(0, ...homes.map((home) => (home ? homes.filter((other) => other === home).length : 0)));
  return RESTATES.test(text) ? most * 2 >= terms.length : most === terms.length && most > 1;
}

function cutWords({ alignment, sentence, counterparts, added }: Rewrite): Signal[] {
  const isOwn = ({ terms }: Sentence): boolean =>
    terms.some((term) => alignment.origins.get(term)?.clause.sentence === sentence);
  const [counterpart, another] = counterparts.filter(isOwn);
  // Under a new lead-in such as "Never:", the words may only have moved up.
  if (!counterpart || another || added.length > 0 || counterpart.leadIn?.text !== sentence.leadIn?.text) return [];
  const [gone, put] = difference(sentence, counterpart);
  const [first] = gone;
  const clause = first && sentence.clauses.find((own) => rangeOf(own).end > first.start);
  if (!first || !clause || clause.role === 'aside' || clause.mood === 'descriptive') return [];
  const kind = put.length > 0 ? softening(gone, put) : kindOfCut(gone, clause);
  return kind
    ? [cut(kind, kind === 'count' ? (gone.find((token) => token.quantity) ?? first) : spanOf(gone), clause)]
    : [];
}

/** What is left of two sentences without the words that they open and close with alike. */
function difference(before: Sentence, after: Sentence): [Token[], Token[]] {
  const words = ({ tokens }: Sentence): Token[] => tokens.filter(({ type, text }) => type !== 'mark' && text !== 'do');
  const [was, is] = [words(before), words(after)];
  const shorter = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < shorter && was[head]?.text === is[head]?.text) head++;
  while (head + tail < shorter && was.at(-1 - tail)?.text === is.at(-1 - tail)?.text) tail++;
  return [was.slice(head, was.length - tail), is.slice(head, is.length - tail)];
}

function softening(gone: Token[], put: Token[]): ObligationKind | undefined {
  const softened = gone.length === 1 && put.length === 1 && findCue(gone, 'must') && findCue(put, 'should', 'may');
  return softened ? 'modality' : undefined;
}

function kindOfCut(gone: Token[], clause: Clause): ObligationKind | undefined {
  if (gone.length === 1 && findCue(gone, 'not')) return isCondition(clause) ? 'precondition' : 'prohibition';
  const words = gone.filter((token) => token.type === 'word');
  if (words.length === 0 && gone.some((token) => token.quantity && !/^(?:one|two|an?)$/.test(token.text)))
    return 'count';
  const whole = clause.tokens.every((token) => gone.includes(token) || token.text === 'do');
  if (!whole || !isCondition(clause) || clause.implied || clause.softener || clause.continues) return undefined;
  // "When you are done" holds anyway.
  const idle =
    /^(?:if|after)$/.test(clause.role) &&
    clause.terms.length === 1 &&
    /^(?:do|finish|readi)$/.test(clause.terms[0]?.key ?? '');
  return idle ? undefined : kindOf(clause, clause.terms, true);
}
