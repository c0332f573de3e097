import type { Alignment } from '../align/alignment.js';
import { contextOf, gained, imageOf, isCondition, isGated, isHeavy, partnerOf, type Rewrite } from '../counterpart.js';
import { LIMITING, RISKS, STOPPING } from '../english/duties.js';
import { isVerb } from '../english/meaning.js';
import { DETERMINERS } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term, Token } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import { type Signal, spanOf } from '../signal.js';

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

function countCues(tokens: Token[], cue: Token['cue']): number {
  return tokens.filter((token) => token.cue === cue).length;
}

function checkOnly(rewrite: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const { sentence, added, tokens } = rewrite;
  const only = findCue(clause.tokens, 'only');
  const context = [...tokens, ...(image.sentence.leadIn?.tokens ?? [])];
  if (!only || countCues(context, 'only') >= countCues(sentence.tokens, 'only')) return undefined;
  const next = sentence.tokens[sentence.tokens.indexOf(only) + 1];
  if (/^(?:any|every).*(?:other|else)/.test(only.text) && !clause.negated) return undefined;
  if (only.text === 'no_other' && isCondition(clause)) return undefined;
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

/** "Your branch" and "this session" that became "the branch" and "any session". */
function checkOwn({ alignment, tokens }: Rewrite, clause: Clause): Signal | undefined {
  for (const [at, pointer] of clause.tokens.entries()) {
    if (!/^(?:your|this|that|its|their)$/.test(pointer.text)) continue;
    const noun = clause.terms.find((term) => term.start === clause.tokens[at + 1]?.start);
    const now = determinerNow(alignment, clause, pointer);
    const opened = /^(?:any|an?|every|all|each|another|whichever)$/.test(now);
    if (
      !noun ||
      !(opened || (now === 'the' && pointer.text === 'your' && !tokens.some((token) => token.text === 'you')))
    )
      continue;
    const facts = {
      from: pointer.text === 'your' ? 'your' : 'this',
      to: now.startsWith('an') && now !== 'any' ? 'a' : /^(?:a|any|the)$/.test(now) ? now : 'every',
      negated: clause.negated,
    };
    return {
      test: 'pointer',
      kind: 'scope',
      span: spanOf([pointer, noun]),
      clause,
      clear: now === 'any' && !clause.negated,
      facts,
    };
  }
  return undefined;
}

/** "The tabs you opened" that became "the open tabs". */
function checkYours({ alignment, sentence, tokens }: Rewrite, clause: Clause): Signal | undefined {
  const you = clause.tokens.find(
    ({ text }, at) =>
      /^you(?:'ve)?$/.test(text) &&
      /^(?:word|literal)$/.test(clause.tokens[at - (clause.tokens[at - 1]?.text === 'that' ? 2 : 1)]?.type ?? ''),
  );
  const deed = you && clause.terms.find((term) => term.start > you.start);
  if (!you || !deed || !/(?:ed|^(?:made|took|wrote|built|set|ran|own|hold))$/.test(deed.text) || clause.role !== 'main')
    return undefined;
  if (tokens.some(({ text }) => /^(?:you|your|own)/.test(text))) return undefined;
  const facts = {
    deedKept: alignment.matches.has(deed),
    risk: RISKS.has(clause.terms[0]?.key ?? '') || STOPPING.has(clause.terms[0]?.key ?? ''),
    only: findCue(sentence.tokens, 'only') !== undefined,
    negated: clause.negated,
  };
  return {
    test: 'yours',
    kind: 'scope',
    span: spanOf([you, deed]),
    clause,
    clear: !facts.negated && (facts.risk || facts.only),
    facts,
  };
}

/** "Never delete files" that became "never delete tracked files". */
function checkNarrowed({ alignment, missing }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const qualifiers = image.terms.filter((term) => !alignment.origins.has(term));
  if (clause.force === 'may' && !clause.negated && !findCue(clause.tokens, 'only', 'atMost')) return undefined;
  if (qualifiers.length === 0 || clause.terms.some((term) => isHeavy(term) && !alignment.matches.has(term)))
    return undefined;
  const qualifies = (term: Term): boolean =>
    alignment.after.terms[term.index + 1]?.position === term.position + 1 &&
    alignment.origins.get(alignment.after.terms[term.index + 1] as Term)?.clause === clause &&
    !isVerb(term.key);
  const universal = findCue(clause.tokens, 'every') !== undefined;
  const prohibition = clause.negated && image.negated && clause.role === 'main';
  const newOnly =
    findCue(image.tokens, 'only') !== undefined && !contextOf(clause).some((own) => findCue(own.tokens, 'only'));
  if (!universal && !prohibition && !newOnly && !isCondition(clause)) return undefined;
  const facts = {
    universal,
    prohibition,
    newOnly,
    condition: isCondition(clause),
    missing: Math.min(missing.length, 2),
    qualifiers: Math.min(qualifiers.length, 3),
    everyGone: universal && !findCue(image.tokens, 'every'),
    // "If it fails" became "if it fails twice".
    rarer:
      clause.role === 'if' &&
      image.role === 'if' &&
      !findCue(clause.tokens, 'only') &&
      qualifiers.some(({ text }) =>
        /^(?:twice|repeatedly|badly|severely|seriously|consistently|again|often)$/.test(text),
      ),
    leading: qualifiers[0] === image.terms[0],
    // "Never start it" became "never start it at night".
    newPhrase:
      prohibition &&
      qualifiers.some((term) => {
        const lead = image.tokens.findLast(
          (token) => token.start < term.start && token.type === 'glue' && !DETERMINERS.has(token.text),
        );
        return (
          isHeavy(term) &&
          /^(?:in|at|on|for|from|to|with)$/.test(lead?.text ?? '') &&
          image.terms.every(
            (other) => other.start < (lead?.start ?? 0) || other.start > term.start || qualifiers.includes(other),
          )
        );
      }),
  };
  return {
    test: 'narrowed',
    kind: prohibition ? 'prohibition' : 'scope',
    span: rangeOf(clause),
    clause,
    clear:
      missing.length === 0 &&
      (!facts.condition || facts.rarer) &&
      (facts.rarer ||
        (facts.everyGone && qualifiers.some(qualifies)) ||
        facts.newPhrase ||
        (prohibition && qualifiers.some((term) => isHeavy(term) && qualifies(term)))),
    facts,
  };
}

/** The word that now stands before the noun that a determiner stood before. */
function determinerNow(alignment: Alignment, clause: Clause, determiner: Token): string {
  const partner = partnerOf(
    alignment,
    clause.terms.find((term) => term.start > determiner.start),
  );
  const before = partner?.clause.tokens.filter((token) => token.start < partner.start && token.text !== 'of') ?? [];
  return (before.at(-1)?.text === 'the' && before.at(-2)?.cue ? before.at(-2) : before.at(-1))?.text ?? '';
}
