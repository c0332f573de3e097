import { contextOf, imageOf, isCondition, listOf, type Rewrite } from './counterpart.js';
import { EMPHASIS, RISKS, SAFEGUARDS } from './english/duties.js';
import { findCue, joinedBy } from './read/clauses.js';
import type { Clause, Sentence } from './read/model.js';
import { hostOf } from './read/sequence.js';
import type { Facts, Signal } from './signal.js';

const REMOVALS = new Set(['clause', 'words', 'literal', 'numberGone', 'cut']);

/** Reasons why a real difference asks no less of the reader. */
export function excusesFor({ test, clause }: Signal, rewrite: Rewrite): Facts {
  const { alignment } = rewrite;
  const removed = REMOVALS.has(test);
  const gone = removed && !imageOf(alignment, clause);
  const host = hostOf(clause);
  const hostImage = imageOf(alignment, host);
  const excepts = clause.role === 'unless' || clause.role === 'except';
  const list = listOf(clause);
  const keptItem = list.map((item) => imageOf(alignment, item)).find((image) => image !== undefined);
  const hasCue = (clauses: Clause[], cue: 'only' | 'every'): boolean =>
    clauses.some((other) => findCue(other.tokens, cue));
  const confines = (clauses: Clause[]): boolean =>
    hasCue(clauses, 'only') || clauses.some(({ tokens }) => /^(?:limit|restrict|confine)$/.test(tokens[0]?.text ?? ''));
  return {
    aside: clause.role === 'aside',
    emphasis:
      gone &&
      clause.sentence.terms.every((term) => EMPHASIS.has(term.key) && (term.negated || !term.clause.imperative)),
    permission:
      clause.force === 'may' &&
      !(imageOf(alignment, clause) && !imageOf(alignment, clause)?.negated && /^number|^cut|^words/.test(test)) &&
      clause.role === 'main' &&
      !clause.negated &&
      !(test === 'cut' && clause.terms.some((term) => term.quantity)) &&
      !clause.statement.some((other) => findCue(other.tokens, 'only', 'atMost')) &&
      !imageOf(alignment, clause)?.softener,
    // Without its exception, a prohibition forbids more and a duty covers more.
    limitedBan:
      gone &&
      (excepts ||
        (/^(?:if|while|after)$/.test(clause.role) && !(keptItem && list.some((item) => joinedBy(item, 'or'))))) &&
      host?.negated &&
      hostImage?.negated &&
      !contextOf(hostImage).some((other) => isCondition(other) && !(excepts && other.role === 'while')),
    limitedDuty:
      gone &&
      excepts &&
      (clause.tokens[0]?.text !== 'other_than' || hasCue(clause.statement, 'every')) &&
      host?.terms.slice(0, 4).some((term) => SAFEGUARDS.has(term.key)) &&
      !host.terms.slice(0, 1).some((term) => RISKS.has(term.key)),
    // "If the delay is long" became "for any delay".
    widerDuty:
      removed &&
      clause.role === 'if' &&
      !hasCue(clause.statement, 'only') &&
      hostImage?.statement.some((other) => other.tokens.some((token) => token.text === 'any')) &&
      !clause.sentence.tokens.some((token) => token.text === 'any'),
    // "Only A or B" became "only A".
    fewerChoices:
      gone &&
      keptItem &&
      !clause.negated &&
      (!clause.imperative || joinedBy(clause, 'or')) &&
      confines(list) &&
      !listsRequirements(list) &&
      confines(keptItem.statement) &&
      (clause.role === 'main' || list.some((item) => joinedBy(item, 'or'))),
    // "Not to A or B" became "not to any".
    widerBan: removed && clause.negated && keptItem?.negated && hasCue([keptItem], 'every') && !hasCue(list, 'every'),
    // "Use A, never B" became "use only A".
    nowOnly:
      gone &&
      test !== 'cut' &&
      clause.negated &&
      hasCue(
        rewrite.counterparts.flatMap((other) => other.clauses),
        'only',
      ) &&
      !hasCue(clause.sentence.clauses, 'only'),
    // "Ask the owner to run it. Do not run it yourself." became "the owner, not you, runs it".
    notYou:
      removed &&
      clause.negated &&
      clause.terms.some(({ text }) => text === 'yourself' || text === 'behalf') &&
      saysNotYou(rewrite),
    // "Do not round the parts. Round only the total."
    onlyBeside: test === 'clause' && clause.negated && clause.imperative && onlyBeside(rewrite, clause),
    // "Edit only A; leave the rest alone" says one thing twice.
    restatedOnly:
      removed &&
      list.some((item) => item.tokens.some((token) => /^(?:others?|rest|outside)$|_other$|else$/.test(token.text))) &&
      (test !== 'literal' || clause.negated) &&
      saysOnly(rewrite),
  };
}

/** What became of the sentence before (-1) or after (1) this one. */
function counterpartBeside({ alignment, sentence }: Rewrite, step: number): Sentence | undefined {
  return alignment.neighbours.get(alignment.before.sentences[sentence.index + step] ?? sentence)?.[0];
}

function onlyBeside(rewrite: Rewrite, { terms: [verb] }: Clause): boolean {
  return [-1, 1].some((step) => {
    const beside = counterpartBeside(rewrite, step);
    return beside && findCue(beside.tokens, 'only') && beside.terms.some((term) => term.key === verb?.key);
  });
}

/** "Only with A and B", and "send A, B and only the rest", ask for each item. */
function listsRequirements(list: Clause[]): boolean {
  if (list.some((item) => joinedBy(item, 'or'))) return false;
  return list.some(({ tokens }, index) =>
    tokens.some(({ cue }, at) => cue === 'only' && (tokens[at + 1]?.text === 'with' || (index > 0 && at === 0))),
  );
}

function saysNotYou(rewrite: Rewrite): boolean {
  const sides = [...rewrite.counterparts, counterpartBeside(rewrite, -1)];
  return sides.some((side) => /\b(?:not|never) (?:by )?you\b/.test(side?.text ?? ''));
}

function saysOnly(rewrite: Rewrite): boolean {
  return findCue([...rewrite.tokens, ...(counterpartBeside(rewrite, -1)?.tokens ?? [])], 'only') !== undefined;
}
