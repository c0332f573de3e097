import { imageOf, isCondition, partnerOf, type Rewrite } from '../counterpart.js';
import { IMPLIED_NUMBERS, UNITS } from '../english/numbers.js';
import { REPETITION, STOPPING } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Bound, Term } from '../read/model.js';
import { boundOf } from '../read/quantities.js';
import { hostOf } from '../read/sequence.js';
import type { Signal, Verdict } from '../signal.js';

/** Numbers that are gone, looser, differently bounded, or attached to something else. */
export function checkCounts(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  if (alignment.unchanged.has(sentence)) return [];
  return sentence.terms.flatMap((term) => {
    if (!term.quantity) return [];
    const match = alignment.matches.get(term);
    const verdict =
      match && !(match.shared && standInFor(rewrite, term))
        ? judgeKept(rewrite, term, match.term)
        : judgeMissing(rewrite, term);
    if (!verdict) return [];
    const binds = term.clause.role !== 'aside' && term.clause.mood !== 'descriptive';
    const facts = {
      ...verdict.facts,
      aside: term.clause.role === 'aside',
      bounded: boundOf(term) !== 'plain',
      condition: isCondition(term.clause),
    };
    return [
      {
        test: verdict.test,
        kind: 'count' as const,
        span: term,
        clause: term.clause,
        clear: binds && verdict.clear,
        facts,
      },
    ];
  });
}

function judgeMissing(rewrite: Rewrite, term: Term): Verdict | undefined {
  const standIn = standInFor(rewrite, term);
  if (standIn) return judgeChanged(term, standIn);
  const value = term.quantity?.value;
  const implied = rewrite.tokens.some(
    (token) =>
      (IMPLIED_NUMBERS.get(token.text) === value && !rewrite.sentence.tokens.some((own) => own.text === token.text)) ||
      UNITS.get(token.text)?.factor === value ||
      (token.type === 'literal' && token.key.split(/[^\d.]+/).includes(term.text)),
  );
  const image = imageOf(rewrite.alignment, term.clause);
  const one = value === 1 && term.quantity?.dimension === 'count';
  const noRepeat =
    one &&
    !rewrite.surgical &&
    rewrite.tokens.some(
      (token) => REPETITION.has(token.text) && !rewrite.sentence.tokens.some((own) => own.text === token.text),
    );
  const counted = partnerOf(
    rewrite.alignment,
    term.clause.terms.find((word) => word.index === term.index + 1),
  );
  const pluralNow = one && /[^s]s$/.test(counted?.text ?? '');
  const facts = {
    implied,
    noRepeat,
    word: one && (term.text === 'once' ? 'once' : 'one'),
    article: one && term.text !== 'once' && image?.tokens.some((token) => /^(?:an?|each|per)$/.test(token.text)),
    stressed: /^(?:exactly|only|just)$/.test(rewrite.sentence.tokens[term.position - 1]?.text ?? ''),
    clauseGone: !image,
    pluralNow,
    measured: term.quantity?.dimension !== 'count',
  };
  return {
    test: 'numberGone',
    clear:
      !implied &&
      !noRepeat &&
      (facts.word !== 'one' || facts.stressed || pluralNow || term.text === 'single' || boundOf(term) === 'atMost'),
    facts,
  };
}

function standInFor({ added, alignment }: Rewrite, term: Term): Term | undefined {
  // "A day" and "per hour" give a rate. No figure replaces them.
  if (
    /^(?:an?|per|each|every|\/)$/.test(term.text) &&
    term.clause.terms.some((other) => other.quantity && other !== term)
  )
    return added.find((other) => other.quantity?.dimension === 'time' && !/^\d/.test(other.text));
  const numbers = added.filter((other) => other.quantity);
  const image = imageOf(alignment, term.clause);
  return (
    numbers.find((other) => other.clause === image) ??
    numbers.find((other) => other.quantity?.dimension === term.quantity?.dimension)
  );
}

function judgeChanged(term: Term, standIn: Term): Verdict | undefined {
  const [was, is] = [term.quantity?.value ?? 0, standIn.quantity?.value ?? 0];
  const [bound, newBound] = [boundOf(term), boundOf(standIn)];
  const comparable = term.quantity?.dimension === standIn.quantity?.dimension;
  const tighter =
    comparable &&
    ((bound === 'atMost' && is < was && newBound !== 'atLeast') ||
      (bound === 'atLeast' && is > was && newBound !== 'atMost'));

  // A lower trigger for stopping or for a duty covers more cases.
  const host = hostOf(term.clause) ?? term.clause;
  const sooner =
    comparable &&
    is < was &&
    (isThreshold(term) ||
      (isCondition(term.clause) && bound !== 'atMost' && host.terms.some((word) => STOPPING.has(word.key)))) &&
    !findCue(term.clause.tokens, 'only');
  if (tighter && !isCondition(term.clause) && !isThreshold(term)) return undefined;
  const facts = {
    sooner,
    tighter,
    smaller: comparable && bound === 'plain' && is < was,
    unit: !comparable,
    sameDigits: term.text === standIn.text,
    // "Fewer than 5" is "at most 4", and "never twice" is "once".
    offByOne: Math.abs(is - was) === 1 && (term.negated !== standIn.negated || limitWord(term) !== limitWord(standIn)),
  };
  return { test: 'numberChanged', clear: !facts.offByOne && !sooner, facts };
}

function limitWord(term: Term): string | undefined {
  return findCue(term.clause.tokens, 'above', 'below', 'atMost', 'atLeast')?.cue;
}

/** In "refunds over $100 need approval" the number picks cases, so raising it asks less. */
function isThreshold(term: Term): boolean {
  return limitWord(term) === 'above' && !term.negated;
}

function judgeKept(rewrite: Rewrite, term: Term, partner: Term): Verdict | undefined {
  if (!partner.quantity) return undefined;
  const swapped = swappedWith(rewrite, term, partner);
  if (swapped) return { test: 'numberMoved', clear: true, facts: {} };
  const isRate = ({ clause, start }: Term): boolean =>
    clause.tokens.some((token) => token.start > start && /^(?:per|each)$/.test(token.text));
  if (
    isRate(partner) &&
    rewrite.sentence.tokens.some((token) => /^(?:total|across|overall|altogether)$/.test(token.text)) &&
    !isRate(term)
  )
    return { test: 'numberMoved', clear: true, facts: {} };
  const [was, is]: [Bound, Bound] = [boundOf(term), boundOf(partner)];
  if (was === is || rewrite.alignment.matches.get(term)?.shared) return undefined;
  const opposed =
    [term, partner].every((side) => /^at(?:Most|Least)$/.test(limitWord(side) ?? '')) &&
    term.negated === partner.negated;
  const recast =
    !opposed &&
    (term.negated !== partner.negated ||
      isCondition(term.clause) !== isCondition(partner.clause) ||
      isThreshold(term) !== isThreshold(partner));
  const exact = /^(?:exactly|precisely)$/.test(rewrite.sentence.tokens[term.position - 1]?.text ?? '');
  const clear =
    !recast &&
    (is === 'roughly' ||
      (is !== 'plain' &&
        was !== 'roughly' &&
        (was !== 'plain' || exact || (is === 'atLeast' && limitWord(partner) !== undefined))));
  return { test: 'bound', clear, facts: { change: `${was}To${is}`, recast, exact } };
}

/** Whether the number now counts what another number of the sentence counted. */
function swappedWith({ alignment, sentence }: Rewrite, term: Term, partner: Term): boolean {
  return sentence.terms.some((other) => {
    const otherPartner = partnerOf(alignment, other);
    if (!other.quantity || other.key === term.key || !otherPartner || other.clause === term.clause) return false;
    const company = (from: Term, to: Term): number =>
      from.clause.terms.filter((word) => !word.quantity && to.clause.terms.some((mate) => mate.key === word.key))
        .length;
    return (
      company(term, otherPartner) > company(term, partner) && company(other, partner) > company(other, otherPartner)
    );
  });
}
