import { findCue, joinedBy } from './clauses.js';
import { hasSubject } from './grammar.js';
import type { Clause, Sentence, Token } from './model.js';

const SUBJECT_NEGATION = /^(?:be|to|is|are|get|gets|appear|go|leave)$/;

/** Marks what a sentence negates and how firmly it asks, lead-in included. */
export function markStance(sentence: Sentence, above: Sentence | undefined): void {
  const leadIn = sentence.leadIn?.clauses.at(-1);
  for (const [at, clause] of sentence.clauses.entries()) {
    const previous = sentence.clauses[at - 1];
    const introducer = previous ? (joinedBy(clause, ':') ? previous : undefined) : leadIn;
    if (
      introducer === leadIn &&
      leadIn &&
      clause.role === 'main' &&
      opensList(leadIn) &&
      !clause.imperative &&
      sentence.form !== 'code'
    ) {
      clause.role = leadIn.role;
    }
    if (clause.continues?.role && !clause.implied) clause.role = clause.continues.role;
    const interrupted = clause.statement.some(
      (other) => isBareNegation(other) && clause.statement.indexOf(other) < clause.statement.indexOf(clause),
    );
    markNegation(
      clause,
      clause.continues?.negated ||
        (interrupted && joinedBy(clause, ',')) ||
        (introducer !== undefined && forbidsWhatFollows(introducer, clause)),
    );
    markForce(clause, clause.continues ?? introducer ?? (joinedBy(clause, 'and') ? previous : undefined));
  }
  for (const clause of sentence.clauses) spreadBareStance(clause);
  // "This is optional." speaks of the sentence before.
  const softener = sentence.clauses[0]?.softener;
  if (softener && sentence.terms.length === 0 && /^(?:this|that)\b.*\.$/i.test(sentence.text))
    for (const clause of above?.clauses ?? []) if (!clause.softener) soften(clause, softener);
}

/** "Publish only if all of these hold:" makes conditions of its items; "If it fails:" does not. */
function opensList(leadIn: Clause): boolean {
  return leadIn.role !== 'main' && !leadIn.implied && (leadIn.statement[0] !== leadIn || leadIn.terms.length === 0);
}

/** The start of "Do not, for any reason, delete it". */
function isBareNegation({ negated, role, implied, terms, tokens }: Clause): boolean {
  const names = tokens[0]?.text === 'no' || /^(?:you|it|them)$/.test(tokens.at(-1)?.text ?? '');
  return negated && (role === 'main' || implied) && terms.length === 0 && !names;
}

function forbidsWhatFollows(clause: Clause, item: Clause): boolean {
  const points = clause.tokens.some((token) => /^(?:following|these|below|things)$/.test(token.text));
  const completes =
    clause.imperative && item.role === 'main' && !item.imperative && !hasSubject(item) && item.sentence.form !== 'code';
  // "No alerts: label edits/typo fixes" lists the cases that it covers.
  const [, second, third] = item.statement.slice(item.statement.indexOf(item));
  const isList = joinedBy(second, '/') || (!item.imperative && second?.continues === item && third?.continues === item);
  const lists = /^not?$/.test(clause.tokens[0]?.text ?? '') && clause.terms.length <= 2 && isList;
  const forbids = clause.terms.length === 0 || points || completes || lists;
  return clause.negated && (clause.role === 'main' || clause.implied) && forbids;
}

function markNegation(clause: Clause, inherited: boolean): void {
  const banned = findCue(clause.tokens, 'banned');
  const negators = clause.tokens.filter(
    (token) =>
      token.cue === 'not' || /^(?:shouldn't|discouraged|best_avoided|try_not|best_not|better_not)$/.test(token.text),
  );
  // In "no-op" and "non-empty" the negation ends with the word.
  const isPrefix = ({ end }: Token): boolean => clause.sentence.text.charAt(end - clause.sentence.start) === '-';
  const negator = negators.find((token) => !isPrefix(token));
  const whole =
    inherited ||
    banned !== undefined ||
    clause.role === 'instead' ||
    (negator !== undefined && negatesSubject(clause, negator));
  // "Explain that it is not advice" forbids nothing.
  const embedded =
    clause.imperative &&
    clause.tokens.some(
      (token, at) =>
        at > 0 &&
        negator &&
        token.start < negator.start &&
        /^(?:that|which|who|whose|whether|why|what|whatever|it|you|they)$/.test(token.text) &&
        clause.tokens[at - 1]?.type === 'word' &&
        (!/^(?:it|you|they)$/.test(token.text) || /n't$|^(?:cannot|not|unable_to)$/.test(negator.text)),
    );
  clause.negated = whole || (negator !== undefined && !embedded);
  for (const term of clause.terms)
    term.negated =
      whole || negators.some((token) => (isPrefix(token) ? term.start === token.end + 1 : term.start > token.start));
  if (banned || (whole && !inherited && clause.role === 'main')) negateSubjectList(clause);
}

/** "Secrets must never be logged" forbids as much as "never log secrets". */
function negatesSubject(clause: Clause, negator: Token): boolean {
  const next = clause.tokens[clause.tokens.indexOf(negator) + 1];
  return clause.role === 'main' && (!next || SUBJECT_NEGATION.test(next.text));
}

function negateSubjectList(clause: Clause): void {
  let member = clause;
  for (const earlier of clause.statement.slice(0, clause.statement.indexOf(clause)).reverse()) {
    const label = clause.terms.length === 0 && joinedBy(member, ':', '=');
    if (
      !label &&
      (!joinedBy(member, 'and', 'or', '/', ',') ||
        earlier.role !== 'main' ||
        (earlier.continues ?? earlier).imperative ||
        hasSubject(earlier))
    )
      return;
    earlier.negated = true;
    for (const term of earlier.terms) term.negated = true;
    member = earlier;
  }
}

function markForce(clause: Clause, source: Clause | undefined): void {
  const own = clause.tokens.find((token, at) => {
    if (token.cue === 'hedge') return true;
    if (clause.role !== 'main' && !clause.implied) return false;
    // "Could you" asks politely.
    if (at === 0 && /^c(?:an|ould)$/.test(token.text) && clause.tokens[1]?.text === 'you') return false;
    // In "say what you can see", "can" softens nothing.
    const embedded =
      clause.imperative &&
      /^(?:can|could|may|might|should|allowed|permitted|want_to|preferred)$/.test(token.text) &&
      clause.tokens.slice(0, at).some((word) => word.type === 'word');
    return (token.cue === 'should' || token.cue === 'may') && !embedded;
  });
  const softener = own ?? (findCue(clause.tokens, 'must') ? undefined : source?.softener);
  if (softener) soften(clause, softener);
}

function soften(clause: Clause, softener: Token): void {
  clause.softener = softener;
  clause.force = softener.cue === 'may' ? 'may' : 'should';
}

/** A softener that stands alone, as in "(optional)" or "where possible,", covers its statement. */
function spreadBareStance(clause: Clause): void {
  if (!clause.softener || clause.terms.length > 0 || clause.tokens.some(({ text }) => text === 'go_ahead')) return;
  const scope = clause.statement.length > 1 ? clause.statement : clause.sentence.clauses;
  for (const other of scope) if (!other.softener) soften(other, clause.softener);
}
