import type { ObligationKind } from '../../model/obligation.js';
import {
  contextOf,
  imageOf,
  isCondition,
  isHeavy,
  listOf,
  partnerOf,
  partnersOf,
  type Rewrite,
} from '../counterpart.js';
import { areOpposites, isVerb } from '../english/meaning.js';
import { ACTORS, DETERMINERS, EVIDENCE, NARROWING, PREPOSITIONS, STOPPING } from '../english/words.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import { capped, type Facts, type Signal, spanOf } from '../signal.js';

/** Words of a clause, or all of it, that nothing in the candidate stands for. */
export function checkDropped(rewrite: Rewrite): Signal[] {
  if (rewrite.missing.length === 0) return [];
  return rewrite.sentence.clauses.flatMap((clause) => {
    const missing = clause.terms.filter((term) => !rewrite.alignment.matches.has(term));
    if (!missing.some((term) => term.type === 'word')) return [];
    const kept = clause.terms.filter((term) => rewrite.alignment.matches.get(term)?.shared === false);
    return kept.length === 0
      ? droppedClause(rewrite, clause, missing)
      : droppedWords(
          rewrite,
          clause,
          missing.filter((term) => term.type === 'word'),
        );
  });
}

function droppedClause(rewrite: Rewrite, clause: Clause, missing: Term[]): Signal[] {
  const { alignment, sentence } = rewrite;
  const list = listOf(clause);
  const siblings = partnersOf(
    alignment,
    list.flatMap((item) => (item === clause ? [] : item.terms)),
  );
  const host = imageOf(alignment, hostOf(clause));
  const isNew = (other: Clause): boolean =>
    other.terms.length > 0 && other.terms.filter((term) => alignment.origins.has(term)).length * 2 < other.terms.length;
  const newClauses = rewrite.counterparts
    .flatMap((other) => other.clauses)
    .filter((other) => isNew(other) && other.role !== 'aside');
  const standIn = newClauses.some(
    (other) => isCondition(other) === isCondition(clause) && other.negated === clause.negated,
  );
  const unconditional =
    host &&
    list.every((item) => !imageOf(alignment, item)) &&
    !contextOf(host).some(
      (other) => isCondition(other) && other.time < host.time === clause.time < (hostOf(clause)?.time ?? 0),
    );
  const binds =
    clause.role !== 'aside' &&
    clause.force === 'must' &&
    sentence.mood !== 'descriptive' &&
    sentence.form !== 'heading';
  const facts: Facts = {
    ...sharedFacts(rewrite, clause, missing),
    sentenceGone: sentence.terms.every((term) => alignment.matches.get(term)?.shared !== false),
    listItem: siblings.length > 0,
    orItem: siblings.length > 0 && !clause.negated && list.some((item) => joinedBy(item, 'or')),
    imperative: clause.imperative,
    standIn,
    unconditional,
    echoed: missing.length < clause.terms.length,
    mostlyEchoed: missing.length * 2 <= clause.terms.length,
    introduces: clause === sentence.clauses.at(-1) && sentence.text.endsWith(':'),
    inParentheses: list.some((item) => joinedBy(item, '(')),
    restatesOnly: clause.negated && findCue(rewrite.tokens, 'only') !== undefined,
    bullet: sentence.form === 'bullet' || sentence.form === 'step',
  };
  const clear =
    binds &&
    (Boolean(unconditional) ||
      (!standIn && missing.some(isHeavy) && rewrite.added.filter(isHeavy).length < missing.length));
  return [{ test: 'clause', kind: kindOf(clause, missing, true), span: rangeOf(clause), sentence, clear, facts }];
}

function droppedWords(rewrite: Rewrite, clause: Clause, missing: Term[]): Signal[] {
  const { alignment, sentence } = rewrite;
  const run = heaviestRun(missing);
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return [];
  const images = new Set(partnersOf(alignment, clause.terms).map((term) => term.clause));
  const nearby = rewrite.added.filter((term) => images.has(term.clause));
  const inPlace = addedInPlace(rewrite, first, last);
  const lead = sentence.tokens.slice(0, first.position).findLast((token) => !DETERMINERS.has(token.text));
  const trail = sentence.tokens[last.position + 1];
  const isHead = first === clause.terms[0] && clause.imperative;
  const place = isHead
    ? 'verb'
    : lead?.text === 'to' && isVerb(first.key) && sentence.tokens[first.position - 1] === lead
      ? 'purpose'
      : trail?.type === 'literal' || lead?.type === 'literal'
        ? 'besideLiteral'
        : trail?.type === 'word'
          ? 'modifier'
          : PREPOSITIONS.has(lead?.text ?? '')
            ? 'phrase'
            : sentence.tokens[first.position - 1]?.type === 'word' && lead !== clause.terms[0]
              ? 'head'
              : 'other';
  const replaced = inPlace.length > 0 ? 'inPlace' : nearby.length > 0 ? 'nearby' : 'no';
  const facts: Facts = {
    ...sharedFacts(rewrite, clause, missing),
    place,
    replaced,
    unreplaced: replaced === 'no' && missing.some(isHeavy) && place,
    shortfall: capped(Math.max(0, missing.filter(isHeavy).length - nearby.length), 3),
    run: capped(run.length, 3),
    mostOfClause: missing.length * 2 > clause.terms.length,
    oppositeInPlace: run.some((term) =>
      inPlace.some((other) => areOpposites(term.key, other.key) && term.negated === other.negated),
    ),
    newActor: missing.some((term) => ACTORS.has(term.key)) && nearby.some((term) => ACTORS.has(term.key)),
    name: run.some(
      (term) => term.quoted || (term.position > 0 && /^[A-Z]/.test(alignment.before.text.charAt(term.start))),
    ),
    adverb: run.some((term) => term.text.endsWith('ly')),
    relative:
      run.length > 0 &&
      sentence.tokens
        .slice(Math.max(0, first.position - 3), last.position)
        .some((token) => /^(?:that|which|who|you|whose)$/.test(token.text)),
  };
  const binds = clause.role !== 'aside' && sentence.mood !== 'descriptive' && sentence.form !== 'heading';
  const narrows = missing.some((term) => NARROWING.has(term.key) || ACTORS.has(term.key));
  const clear =
    binds && (Boolean(facts.oppositeInPlace) || (replaced === 'no' && (narrows || missing.filter(isHeavy).length > 1)));
  return [{ test: 'words', kind: kindOf(clause, run, isHead), span: spanOf(run), sentence, clear, facts }];
}

function sharedFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const { sentence, added, alignment } = rewrite;
  const heavy = missing.filter(isHeavy);
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  const deficit = rewrite.missing.filter(isHeavy).length - added.filter(isHeavy).length;
  return {
    heavy: capped(heavy.length, 4),
    role: clause.implied ? 'label' : isCondition(clause) ? 'condition' : clause.role,
    prohibition: clause.negated && clause.role === 'main',
    soft: clause.force !== 'must',
    deficit: deficit < 0 ? 'none' : capped(deficit, 4),
    alone: rewrite.missing.filter(isHeavy).length === heavy.length && heavy.length > 0,
    narrowing: any(NARROWING),
    same: missing.some((term) => /^(?:same|exact|verbatim|identical)$/.test(term.text)),
    actor: any(ACTORS),
    evidence: any(EVIDENCE),
    stopping: any(STOPPING),
    opposite: missing.some((term) =>
      added.some((other) => areOpposites(term.key, other.key) && term.negated === other.negated),
    ),
    saidElsewhere: heavy.length > 0 && heavy.every((term) => alignment.vocabulary.has(term.key)),
    withLiteral: missing.some((term) => term.type !== 'word'),
    only: findCue(clause.tokens, 'only') !== undefined,
    must: findCue(clause.tokens, 'must') !== undefined && sentence.mood === 'directive',
  };
}

/** The new terms that lie where the run lay, next to the partner of the term before or after it. */
function addedInPlace({ alignment }: Rewrite, first: Term, last: Term): Term[] {
  const found: Term[] = [];
  for (const [edge, step] of [
    [first, -1],
    [last, 1],
  ] as const) {
    const neighbour = alignment.before.terms[edge.index + step];
    const anchor = neighbour?.clause === edge.clause ? partnerOf(alignment, neighbour) : undefined;
    for (let distance = 1; anchor && distance <= 3; distance++) {
      const term = alignment.after.terms[anchor.index - step * distance];
      if (!term || term.clause !== anchor.clause || alignment.origins.has(term)) break;
      found.push(term);
    }
  }
  return found;
}

function heaviestRun(missing: Term[]): Term[] {
  const runs: Term[][] = [];
  for (const term of missing) {
    const open = runs.at(-1);
    if (open?.at(-1)?.index === term.index - 1) open.push(term);
    else runs.push([term]);
  }
  const weight = (run: Term[]): number =>
    run.reduce((sum, term) => sum + (NARROWING.has(term.key) || ACTORS.has(term.key) ? 5 : isHeavy(term) ? 3 : 1), 0);
  return runs.sort((a, b) => weight(b) - weight(a))[0] ?? [];
}

function kindOf(clause: Clause, missing: Term[], includesVerb: boolean): ObligationKind {
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  if (clause.role === 'until') return hostOf(clause)?.negated ? 'precondition' : 'stop';
  if (clause.role === 'before' && includesVerb) return 'order';
  if (!includesVerb && any(ACTORS)) return 'actor';
  if (isCondition(clause)) return 'precondition';
  if (clause.negated) return 'prohibition';
  if (any(EVIDENCE)) return 'evidence';
  if (!includesVerb || (clause.continues && !clause.imperative)) return 'scope';
  return any(STOPPING) ? 'stop' : 'action';
}
