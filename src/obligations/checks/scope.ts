import { gained, imageOf, isCondition, isGated, partnerOf, type Rewrite } from '../counterpart.js';
import { LIMITING } from '../english/duties.js';
import { countCues, findCue } from '../read/clauses.js';
import type { Clause } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';
import { checkNarrowed } from './narrowed.js';
import { checkOwn, checkYours, determinerNow } from './pointers.js';

/** "Only" and "every" that are gone or weaker, and rules that reach less far. */
export function checkScope(rewrite: Rewrite): Signal[] {
  if (rewrite.alignment.unchanged.has(rewrite.sentence)) return [];
  return rewrite.sentence.clauses.flatMap((clause) => {
    const image = imageOf(rewrite.alignment, clause.terms.length > 0 ? clause : (hostOf(clause) ?? clause.continues));
    if (!image || clause.role === 'aside') return [];
    return [checkOnly, checkEvery, checkOwn, checkYours, checkNarrowed].flatMap(
      (check) => check(rewrite, clause, image) ?? [],
    );
  });
}

function checkOnly(rewrite: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const { sentence, added, tokens } = rewrite;
  const only = findCue(clause.tokens, 'only');
  const context = [...tokens, ...(image.sentence.leadIn?.tokens ?? [])];
  if (!only || countCues(context, 'only') >= countCues(sentence.tokens, 'only')) return undefined;
  const next = sentence.tokens[sentence.tokens.indexOf(only) + 1];
  if (/^(?:any|every).*(?:other|else)/.test(only.text) && !clause.negated) return undefined;
  // "If no other check fails" may become "unless another fails", but not "if one fails".
  const isDenied = image.role !== clause.role || findCue(image.tokens, 'not', 'without', 'every');
  if (only.text === 'no_other' && isCondition(clause) && isDenied) return undefined;
  const facts = {
    qualifies: next?.quantity
      ? 'number'
      : clause.role === 'after'
        ? 'after'
        : isCondition(clause)
          ? 'condition'
          : 'thing',
    gated: rewrite.counterparts.some((other) =>
      other.clauses.some(
        (part) => isGated(part) || part.role === 'unless' || part.role === 'until' || part.role === 'except',
      ),
    ),
    negated:
      countCues(context, 'not') > countCues(sentence.tokens, 'not') ||
      (isCondition(image) && hostOf(image)?.negated === true && !hostOf(clause)?.negated),
    limiting:
      added.some((term) => LIMITING.has(term.key)) ||
      gained(rewrite, ({ text }) => /^(?:strictly|needs?|requires?|required)$/.test(text)) ||
      countCues(context, 'otherwise') + countCues(context, 'atMost') >
        countCues(sentence.tokens, 'otherwise') + countCues(sentence.tokens, 'atMost'),
    iff: context.some((token) => /^(?:iff|if_and_only_if)$/.test(token.text)),
    sequenced: findCue(context, 'first', 'next', 'before', 'after', 'arrow') !== undefined,
    must: countCues(context, 'must') > countCues(sentence.tokens, 'must'),
    another: countCues(context, 'only') > 0,
  };
  const restated =
    facts.iff ||
    facts.gated ||
    facts.negated ||
    facts.limiting ||
    facts.qualifies === 'number' ||
    (isCondition(clause) && facts.sequenced) ||
    /^(?:after|next)$/.test(next?.cue ?? '');
  const cutOut =
    rewrite.surgical &&
    added.length === 0 &&
    tokens.length < sentence.tokens.length &&
    !/number|after/.test(facts.qualifies);
  const denied = clause.tokens.some((token) => token.cue === 'not' && token.start < only.start);
  return {
    test: 'only',
    kind: isCondition(clause) ? 'precondition' : 'scope',
    span: only,
    clause,
    clear: (cutOut || !restated) && !denied,
    facts,
  };
}

function checkEvery(
  { alignment, sentence, tokens, surgical }: Rewrite,
  clause: Clause,
  image: Clause,
): Signal | undefined {
  const every = findCue(clause.tokens, 'every');
  const some = findCue(image.tokens, 'some');
  if (some && !findCue(sentence.tokens, 'some')) {
    return {
      test: 'some',
      kind: 'scope',
      span: every ?? rangeOf(clause),
      clause,
      clear: every !== undefined || /ly$|_on$/.test(some.text),
      facts: {},
    };
  }
  // "Do not show any" forbids more than "do not show all".
  if (
    every?.text === 'any' &&
    clause.negated &&
    image.negated &&
    /^(?:all|every)$/.test(determinerNow(alignment, clause, every))
  )
    return { test: 'some', kind: 'prohibition', span: every, clause, clear: true, facts: {} };
  if (!every || clause.negated) return undefined;
  const weakened =
    /^(?:all|both|every|each)$/.test(every.text) &&
    clause.role === image.role &&
    (isCondition(clause) || surgical ? /^(?:any|either|one|an?)$/ : /^(?:either|one)$/).test(
      determinerNow(alignment, clause, every),
    );
  const oneOf =
    /^(?:all|both|each|every)$/.test(every.text) &&
    /^of(?:_|$)/.test(clause.tokens[clause.tokens.indexOf(every) + 1]?.text ?? '') &&
    !image.negated &&
    image.tokens.some(
      ({ text }, at) => /^(?:one|any|either)$/.test(text) && /^of(?:_|$)/.test(image.tokens[at + 1]?.text ?? ''),
    );
  if (oneOf) return { test: 'some', kind: 'scope', span: every, clause, clear: true, facts: {} };
  if (!weakened && countCues(tokens, 'every') >= countCues(sentence.tokens, 'every')) return undefined;
  const word = /^(?:all|each|every|always|any|both|per)$/.test(every.text) ? every.text : 'whole';
  const singled =
    clause.imperative &&
    image.imperative &&
    /^(?:all|every|each|both)$/.test(every.text) &&
    /^an?$/.test(determinerNow(alignment, clause, every)) &&
    clause.tokens.indexOf(every) > 0 &&
    !tokens.some(({ cue }) => cue === 'every' || cue === 'if');
  const noun = clause.terms.find((term) => term.start > every.start);
  const qualifier = alignment.after.terms[(partnerOf(alignment, noun)?.index ?? 0) - 1];
  // "Every passenger" became "the lead passenger".
  const picked =
    qualifier?.clause === image &&
    !alignment.origins.has(qualifier) &&
    image.tokens.some(({ text, end }) => text === 'the' && end + 1 === qualifier.start);
  const facts = { word, weakened, singled, picked, condition: isCondition(clause), negated: image.negated };
  return {
    test: 'every',
    kind: 'scope',
    span: every,
    clause,
    clear: (weakened || singled || picked) && !image.negated,
    facts,
  };
}
