import { gained, imageOf, isCondition, partnerOf, type Rewrite } from '../counterpart.js';
import { STOPPING } from '../english/duties.js';
import { IMPLIED_NUMBERS, PERIODS, UNITS } from '../english/numbers.js';
import { REPETITION } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Bound, Term, Token } from '../read/model.js';
import { boundOf } from '../read/quantities.js';
import { hostOf } from '../read/sequence.js';
import type { Signal, SignalOutcome } from '../signal.js';
import { freeSide, limitWord } from './limits.js';

const TOTAL = /^(?:total|a_total_of|across|overall|altogether|together|combined|whole|entire|shared?)$/;
const EACH = /^(?:per|each|apiece)$/;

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

function judgeMissing(rewrite: Rewrite, term: Term): SignalOutcome | undefined {
  const standIn = standInFor(rewrite, term);
  if (standIn) return judgeChanged(term, standIn);
  const value = term.quantity?.value;
  const implied = rewrite.tokens.some(
    (token) =>
      (IMPLIED_NUMBERS.get(token.text) === value && !rewrite.sentence.tokens.some((own) => own.text === token.text)) ||
      UNITS.get(token.text.endsWith('lies') ? token.text.slice(0, -4) : token.text)?.factor === value ||
      (token.type === 'literal' && token.key.split(/[^\d.]+/).some((digits) => isWrittenAs(term, digits))),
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
    word: one ? (term.text === 'once' ? 'once' : 'one') : /^(?:an?|per|each|every|\/)$/.test(term.text) && 'per',
    article: one && term.text !== 'once' && image?.tokens.some((token) => /^(?:an?|each|per)$/.test(token.text)),
    // "Once every hour" is a rate, and "if two sources disagree" sets no limit.
    rate:
      term.text === 'once' &&
      rewrite.sentence.tokens
        .slice(term.position + 1, term.position + 3)
        .some((token) => token.quantity?.dimension === 'time') &&
      rewrite.tokens.some((token) => token.quantity),
    pair:
      term.text === 'two' &&
      term.quantity?.dimension === 'count' &&
      boundOf(term) === 'plain' &&
      (isCondition(term.clause) || term.negated || rewrite.sentence.tokens[term.position + 2]?.text === 'as'),
    // "Ask before deleting more than 50" became "ask before deleting any".
    anyNow: limitWord(term) === 'above' && gained(rewrite, ({ text }) => /^(?:any|every|all|always|each)$/.test(text)),
    stressed: /^(?:exactly|only|just)$/.test(rewrite.sentence.tokens[term.position - 1]?.text ?? ''),
    definite: /^(?:the|these|those)$/.test(rewrite.sentence.tokens[term.position - 1]?.text ?? ''),
    clauseGone: !image,
    pluralNow,
    measured: term.quantity?.dimension !== 'count',
  };
  return {
    test: 'numberGone',
    clear:
      !implied &&
      !noRepeat &&
      !facts.rate &&
      !facts.anyNow &&
      !(facts.definite && term.text === 'two') &&
      !(facts.pair && !rewrite.surgical) &&
      (facts.word !== 'one' ||
        facts.stressed ||
        pluralNow ||
        (term.text === 'single' && !rewrite.tokens.some(({ text }) => text === 'per')) ||
        boundOf(term) === 'atMost'),
    facts,
  };
}

/** Whether digits in code, as in `timeout: 120s`, give the number in some unit. */
function isWrittenAs({ quantity }: Term, digits: string): boolean {
  const scales = [...UNITS.values()]
    .filter((unit) => unit.dimension === quantity?.dimension)
    .map(({ factor }) => factor);
  return digits !== '' && [1, ...scales].some((scale) => Number(digits) * scale === quantity?.value);
}

function standInFor({ added, alignment, missing }: Rewrite, term: Term): Term | undefined {
  // In "ten tasks under one story", a new figure replaces the ten.
  const figures = (terms: Term[]): number => terms.filter((other) => other.quantity).length;
  if (/^(?:one|once)$/.test(term.text) && figures(missing) > figures(added)) return undefined;
  // "A day" and "per hour" give a rate. No figure replaces them.
  if (
    /^(?:an?|per|each|every|\/)$/.test(term.text) &&
    term.clause.terms.some((other) => other.quantity && other !== term && other.text !== 'once')
  )
    return added.find((other) => other.quantity?.dimension === 'time' && !/^\d/.test(other.text));
  const numbers = added.filter((other) => other.quantity);
  const image = imageOf(alignment, term.clause);
  return (
    numbers.find((other) => other.clause === image) ??
    numbers.find((other) => other.quantity?.dimension === term.quantity?.dimension)
  );
}

function judgeChanged(term: Term, standIn: Term): SignalOutcome | undefined {
  const [was, is] = [term.quantity?.value ?? 0, standIn.quantity?.value ?? 0];
  const [bound, newBound] = [boundOf(term), boundOf(standIn)];
  const comparable = term.quantity?.dimension === standIn.quantity?.dimension;
  const side = freeSide(term);
  if (comparable && side && side === freeSide(standIn) && is < was === (side === 'low')) return undefined;
  const tighter =
    comparable &&
    ((bound === 'atMost' && is < was && newBound !== 'atLeast') ||
      (bound === 'atLeast' && is > was && newBound !== 'atMost'));

  // A lower trigger for stopping or for a duty covers more cases.
  const host = hostOf(term.clause) ?? term.clause;
  const guards = host.terms.some((word) => STOPPING.has(word.key));
  const floor =
    bound === 'atMost' &&
    limitWord(term) === 'below' &&
    !term.negated &&
    (isCondition(term.clause) || picksCases(term)) &&
    !term.clause.tokens.some(({ text }) => text === 'within');
  const sooner =
    comparable &&
    (floor
      ? is > was && guards
      : is < was && (isThreshold(term) || (isCondition(term.clause) && bound !== 'atMost' && guards))) &&
    !findCue(term.clause.tokens, 'only');
  if (tighter && !floor && !isCondition(term.clause) && !isThreshold(term)) return undefined;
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

/** "Reject any file that scores under 90" says which files, where "keep it under 90" sets a limit. */
function picksCases({ clause, start }: Term): boolean {
  return clause.tokens.some((token) => token.start < start && /^(?:that|which|whose|who|with|any)$/.test(token.text));
}

/** In "refunds over $100 need approval" the number picks cases, so raising it asks less. */
function isThreshold(term: Term): boolean {
  return limitWord(term) === 'above' && !term.negated;
}

function judgeKept(rewrite: Rewrite, term: Term, partner: Term): SignalOutcome | undefined {
  if (!partner.quantity) return undefined;
  const swapped = swappedWith(rewrite, term, partner);
  if (swapped) return { test: 'numberMoved', clear: true, facts: {} };
  const spread = judgeSpread(rewrite, term, partner);
  if (spread) return spread;
  const [was, is]: [Bound, Bound] = [boundOf(term), boundOf(partner)];
  if (was === is || PERIODS.has(term.text) || rewrite.alignment.matches.get(term)?.shared) return undefined;
  const [side, newSide] = [freeSide(term), freeSide(partner)];
  if (side && side === newSide) return undefined;
  const opposed =
    [term, partner].every((side) => /^at(?:Most|Least)$/.test(limitWord(side) ?? '')) &&
    term.negated === partner.negated;
  // "Never below 12" and "12 at most" are both limits, whatever their negation.
  const limits =
    [term, partner].every(
      (side) => side.clause.role === 'main' && (side.negated || /^at/.test(limitWord(side) ?? '')),
    ) &&
    was !== 'plain' &&
    is !== 'plain';
  const recast =
    !opposed &&
    !limits &&
    (term.negated !== partner.negated ||
      isCondition(term.clause) !== isCondition(partner.clause) ||
      (term.clause.role === 'until') !== (partner.clause.role === 'until') ||
      (isCondition(term.clause) && imageOf(rewrite.alignment, hostOf(term.clause)) !== hostOf(partner.clause)) ||
      isThreshold(term) !== isThreshold(partner));
  const exact = /^(?:exactly|precisely)$/.test(rewrite.sentence.tokens[term.position - 1]?.text ?? '');
  const clear =
    !recast &&
    (is === 'roughly' ||
      (is !== 'plain' &&
        was !== 'roughly' &&
        (was !== 'plain' || exact || (is === 'atLeast' && limitWord(partner) !== undefined))));
  return {
    test: 'bound',
    clear,
    facts: { change: `${was}To${is}`, recast, exact, turned: side !== undefined && newSide !== undefined },
  };
}

/** A limit on the whole that now holds for each part: "8 comments on the change" and "8 on each file". */
function judgeSpread(rewrite: Rewrite, term: Term, partner: Term): SignalOutcome | undefined {
  const { alignment, sentence, tokens } = rewrite;
  const limits = boundOf(term) === 'atMost' || term.clause.force === 'may';
  const isTotal = ({ text }: Token): boolean => TOTAL.test(text);
  const totalGone = sentence.tokens.some(isTotal) && !tokens.some(isTotal);
  const each = partner.clause.sentence.tokens.filter(({ text }) => EACH.test(text));
  if (!limits || each.length <= sentence.tokens.filter(({ text }) => EACH.test(text)).length - Number(totalGone))
    return undefined;
  const newPart = each.some(({ start }) => {
    const part = partner.clause.sentence.terms.find((other) => other.start >= start);
    return part !== undefined && !alignment.origins.has(part);
  });
  return { test: 'numberSpread', clear: each.length > 0 && (totalGone || newPart), facts: { totalGone, newPart } };
}

/** Whether the number now counts what another number of the sentence counted. */
function swappedWith({ alignment, sentence }: Rewrite, term: Term, partner: Term): boolean {
  return sentence.terms.some((other) => {
    if (!other.quantity || other.key === term.key || other.clause === term.clause) return false;
    const otherPartner = partnerOf(alignment, other);
    if (!otherPartner) return false;
    const company = (from: Term, to: Term): number =>
      from.clause.terms.filter((word) => !word.quantity && to.clause.terms.some((mate) => mate.key === word.key))
        .length;
    return (
      company(term, otherPartner) > company(term, partner) && company(other, partner) > company(other, otherPartner)
    );
  });
}
