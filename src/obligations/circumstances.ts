import { contextOf, imageOf, isCondition, isHeavy, listOf, type Rewrite } from './counterpart.js';
import { EMPHASIS, RISKS, SAFEGUARDS } from './english/duties.js';
import { DETERMINERS, VAGUE } from './english/words.js';
import { findCue, joinedBy } from './read/clauses.js';
import type { Clause, Token } from './read/model.js';
import { predicts } from './read/mood.js';
import { hostOf } from './read/sequence.js';
import type { Facts, Signal } from './signal.js';

const REMOVALS = new Set(['clause', 'words', 'literal', 'numberGone', 'cut']);

/** How freely the sentence was rewritten. A small difference says more in a sentence that is otherwise the same. */
export function circumstancesOf(rewrite: Rewrite): Facts {
  const { sentence, added, missing, tokens, counterparts } = rewrite;
  const articles = (list: Token[]): number => list.filter((token) => DETERMINERS.has(token.text)).length;
  const vague = (list: Token[]): number =>
    list.filter((token) => VAGUE.has(token.text) || token.cue === 'hedge' || token.cue === 'some').length;
  const eighths = (count: number): number => Math.min(4, Math.floor((8 * count) / (sentence.terms.length + 1)));
  const terms = counterparts.reduce((sum, other) => sum + other.terms.length, 0);
  return {
    added: Math.min(Math.ceil(added.filter(isHeavy).length / 2), 3),
    reworded: eighths(Math.min(missing.length, added.length)),
    cut: eighths(missing.filter((term) => term.clause.mood === 'directive' && isHeavy(term)).length - added.length),
    explanationCut: eighths(missing.filter((term) => term.clause.mood !== 'directive').length) > 1,
    terse:
      terms * 2 > sentence.terms.length &&
      articles(sentence.tokens) > 0 &&
      articles(tokens) * 8 < terms &&
      articles(tokens) * 3 < articles(sentence.tokens),
    vaguer: vague(tokens) > vague(sentence.tokens),
    addedBeside: Math.min(2, addedBeside(rewrite)),
    chainedNow: counterparts.some(({ text }) => text.includes('&&')) && !sentence.text.includes('&&'),
  };
}

/** New words in what became of the sentences on either side, which may now say what this one said. */
function addedBeside({ alignment, sentence, counterparts }: Rewrite): number {
  const { before, neighbours, origins } = alignment;
  return [before.sentences[sentence.index - 1], before.sentences[sentence.index + 1]]
    .flatMap((other) => (other && neighbours.get(other)?.[0]) ?? [])
    .flatMap((other) => (counterparts.includes(other) ? [] : other.terms))
    .filter((term) => !origins.has(term)).length;
}

/** How much the clause bound the reader in the first place. */
export function standingOf(clause: Clause): Facts {
  return {
    mood: clause.sentence.form === 'heading' ? 'heading' : clause.mood,
    predicts: clause.mood === 'descriptive' && predicts(clause),
  };
}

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
  return {
    aside: clause.role === 'aside',
    emphasis:
      gone &&
      clause.sentence.terms.every((term) => EMPHASIS.has(term.key) && (term.negated || !term.clause.imperative)),
    permission:
      clause.force === 'may' &&
      !(imageOf(alignment, clause) && !imageOf(alignment, clause)?.negated && /^number|^cut/.test(test)) &&
      clause.role === 'main' &&
      !clause.negated &&
      !(test === 'cut' && clause.terms.some((term) => term.quantity)) &&
      !clause.statement.some((other) => findCue(other.tokens, 'only', 'atMost')) &&
      !imageOf(alignment, clause)?.softener,
    // Without its exception, a prohibition forbids more and a duty covers more.
    limitedBan:
      gone &&
      (excepts || /^(?:if|while|after)$/.test(clause.role)) &&
      host?.negated &&
      hostImage?.negated &&
      !contextOf(hostImage).some(isCondition),
    limitedDuty:
      gone &&
      excepts &&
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
      hasCue(list, 'only') &&
      hasCue(keptItem.statement, 'only') &&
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
    // "Do not round the parts. Round only the total."
    onlyBeside: test === 'clause' && clause.negated && clause.imperative && onlyBeside(rewrite, clause),
    // "Edit only A; leave the rest alone" says one thing twice.
    restatedOnly:
      removed &&
      list.some((item) => item.tokens.some((token) => /^(?:others?|rest|outside)$|_other$|else$/.test(token.text))) &&
      test !== 'literal' &&
      saysOnly(rewrite),
  };
}

function onlyBeside({ alignment, sentence }: Rewrite, { terms: [verb] }: Clause): boolean {
  return [-1, 1].some((step) => {
    const beside = alignment.neighbours.get(alignment.before.sentences[sentence.index + step] ?? sentence)?.[0];
    return beside && findCue(beside.tokens, 'only') && beside.terms.some((term) => term.key === verb?.key);
  });
}

function saysOnly({ alignment, sentence, tokens }: Rewrite): boolean {
  const above = alignment.neighbours.get(alignment.before.sentences[sentence.index - 1] ?? sentence)?.[0];
  return findCue([...tokens, ...(above?.tokens ?? [])], 'only') !== undefined;
}
