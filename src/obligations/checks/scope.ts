import { contextOf, imageOf, isCondition, isGated, partnerOf, type Rewrite } from '../counterpart.js';
import { ACTORS, LIMITING } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term, Token } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import { capped, type Signal } from '../signal.js';

/** "Only" and "every" that are gone or weaker, things that changed places, and rules that reach less far. */
export function checkScope(rewrite: Rewrite): Signal[] {
  if (rewrite.alignment.unchanged.has(rewrite.sentence)) return [];
  return rewrite.sentence.clauses.flatMap((clause) => {
    const image = imageOf(rewrite.alignment, clause.terms.length > 0 ? clause : hostOf(clause));
    if (!image || clause.role === 'aside') return [];
    return [checkOnly, checkEvery, checkSwap, checkNarrowed].flatMap((check) => check(rewrite, clause, image) ?? []);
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
    negated: countCues(context, 'not') > countCues(sentence.tokens, 'not'),
    limiting: added.some((term) => LIMITING.has(term.key)) || findCue(context, 'otherwise', 'atMost') !== undefined,
    sequenced: findCue(context, 'first', 'next', 'before', 'after', 'arrow') !== undefined,
    must: countCues(context, 'must') > countCues(sentence.tokens, 'must'),
    another: countCues(context, 'only') > 0,
  };
  const restated =
    facts.gated ||
    facts.negated ||
    facts.limiting ||
    facts.qualifies === 'number' ||
    (isCondition(clause) && facts.sequenced);
  return {
    test: 'only',
    kind: isCondition(clause) ? 'precondition' : 'scope',
    span: only,
    sentence,
    clear: !restated && !clause.negated,
    facts,
  };
}

function checkEvery({ sentence, tokens }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const every = findCue(clause.tokens, 'every');
  const some = findCue(image.tokens, 'some');
  if (some && !findCue(sentence.tokens, 'some')) {
    return {
      test: 'some',
      kind: 'scope',
      span: every ?? rangeOf(clause),
      sentence,
      clear: every !== undefined,
      facts: {},
    };
  }
  if (!every || clause.negated) return undefined;
  const weakened =
    /^(?:all|both|every|each)$/.test(every.text) &&
    image.tokens.some(
      (token) => /^(?:any|either|one)$/.test(token.text) && !clause.tokens.some((own) => own.text === token.text),
    );
  if (!weakened && countCues(tokens, 'every') >= countCues(sentence.tokens, 'every')) return undefined;
  const word = /^(?:all|each|every|always|any|both|per)$/.test(every.text) ? every.text : 'whole';
  const facts = { word, weakened, condition: isCondition(clause), negated: image.negated };
  return { test: 'every', kind: 'scope', span: every, sentence, clear: weakened && !image.negated, facts };
}

/** Two things that took each other's place: "copy staging to production", "the author asks the reviewer". */
function checkSwap({ alignment, sentence }: Rewrite, clause: Clause): Signal | undefined {
  const setting = (term: Term): string => {
    const { tokens } = term.clause.sentence;
    const lead = tokens
      .slice(Math.max(0, term.position - 3), term.position)
      .findLast((token) => !/^(?:the|an?)$/.test(token.text));
    return lead && lead.type !== 'mark' ? lead.key : '';
  };
  for (const term of clause.terms) {
    const partner = partnerOf(alignment, term);
    if (!partner || setting(term) === setting(partner)) continue;
    const other = sentence.terms.find((candidate) => {
      const its =
        candidate.index > term.index && candidate.key !== term.key ? partnerOf(alignment, candidate) : undefined;
      return (
        its && its.index < partner.index && setting(its) === setting(term) && setting(partner) === setting(candidate)
      );
    });
    if (!other) continue;
    const alike =
      term.type === other.type && term.type !== 'word'
        ? term.type
        : ACTORS.has(term.key) && ACTORS.has(other.key)
          ? 'actors'
          : undefined;
    const facts = {
      alike,
      sameClause: other.clause === clause,
      listed: (other.clause.continues ?? other.clause) === (clause.continues ?? clause) && other.clause !== clause,
      opening: setting(term) === '' || setting(other) === '',
    };
    return {
      test: 'swap',
      kind: alike === 'actors' ? 'actor' : 'scope',
      span: term,
      sentence,
      clear: !facts.listed && (alike !== undefined || (facts.sameClause && !facts.opening)),
      facts,
    };
  }
  return undefined;
}

/** "Never delete files" that became "never delete tracked files". */
function checkNarrowed({ alignment, sentence, missing }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const qualifiers = image.terms.filter((term) => !alignment.origins.has(term));
  if (qualifiers.length === 0 || clause.terms.some((term) => !alignment.matches.has(term))) return undefined;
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
    missing: capped(missing.length, 2),
    qualifiers: capped(qualifiers.length, 3),
    everyGone: universal && !findCue(image.tokens, 'every'),
    leading: qualifiers[0] === image.terms[0],
  };
  return {
    test: 'narrowed',
    kind: prohibition ? 'prohibition' : 'scope',
    span: rangeOf(clause),
    sentence,
    clear: false,
    facts,
  };
}
