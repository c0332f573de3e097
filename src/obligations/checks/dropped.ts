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
import { areOpposites, areRelated, isKnown, isVerb } from '../english/meaning.js';
import {
  DETERMINERS,
  EVIDENCE,
  GESTURES,
  isActor,
  LIMITING,
  NARROWING,
  NEGATIVE,
  OUTCOMES,
  PREPOSITIONS,
  STOPPING,
} from '../english/words.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import { type Facts, type Signal, spanOf } from '../signal.js';

/** Words of a clause, or all of it, that nothing in the candidate stands for. */
export function checkDropped(rewrite: Rewrite): Signal[] {
  if (rewrite.missing.length === 0) return [];
  return rewrite.sentence.clauses.flatMap((clause) => {
    const missing = clause.terms.filter((term) => !rewrite.alignment.matches.has(term));
    if (!missing.some((term) => term.type === 'word')) return [];
    const kept = clause.terms.filter((term) => rewrite.alignment.matches.get(term)?.shared === false);
    return kept.length === 0 || isAbsorbed(rewrite, clause, missing)
      ? droppedClause(rewrite, clause, missing)
      : droppedWords(
          rewrite,
          clause,
          missing.filter((term) => term.type === 'word'),
        );
  });
}

/** A step whose verb is gone and whose object now serves another step: "back up and patch the file" to "patch the file". */
function isAbsorbed({ alignment }: Rewrite, clause: Clause, [first]: Term[]): boolean {
  const image = imageOf(alignment, clause);
  if (!image?.imperative || !clause.imperative || !first || first !== clause.terms[0] || !isHeavy(first)) return false;
  const verbOrigin = image.terms[0] && alignment.origins.get(image.terms[0]);
  return (
    verbOrigin !== undefined && verbOrigin.clause !== clause && image.terms.every((term) => alignment.origins.has(term))
  );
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
  const saysFirst =
    clause.role === 'before' &&
    host?.statement.some((other) => findCue(other.tokens, 'first') || joinedBy(other, 'next', 'arrow'));
  const unconditional =
    host &&
    !saysFirst &&
    list.every((item) => !imageOf(alignment, item)) &&
    !contextOf(host).some(
      (other) => isCondition(other) && other.time < host.time === clause.time < (hostOf(clause)?.time ?? 0),
    );
  const binds = clause.force !== 'may' && clause.mood !== 'descriptive' && sentence.form !== 'heading';
  const facts: Facts = {
    ...sharedFacts(rewrite, clause, missing),
    sentenceGone: sentence.terms.every((term) => alignment.matches.get(term)?.shared !== false),
    listItem: siblings.length > 0,
    orItem: siblings.length > 0 && !clause.negated && list.some((item) => joinedBy(item, 'or')),
    imperative: clause.imperative,
    standIn,
    unconditional,
    exception: /^(?:except|unless|without)$/.test(clause.role),
    saysFirst,
    bare: clause.terms.length === 1 && clause.statement[clause.statement.indexOf(clause) + 1]?.role === 'until',
    echoed: missing.length < clause.terms.length,
    mostlyEchoed: missing.length * 2 <= clause.terms.length,
    introduces: clause === sentence.clauses.at(-1) && sentence.text.endsWith(':'),
    inParentheses: list.some((item) => joinedBy(item, '(')),

    bullet: sentence.form === 'bullet' || sentence.form === 'step',
  };
  const clear =
    binds &&
    (clause.imperative || !facts.mostlyEchoed || isCondition(clause)) &&
    !facts.chained &&
    !facts.saidByNegation &&
    !(facts.saidHere && !clause.negated && !rewrite.surgical) &&
    !facts.bare &&
    !saysFirst &&
    (Boolean(unconditional) ||
      (!standIn &&
        (missing.some(isHeavy) || (clause.imperative && missing.length > 2)) &&
        rewrite.added.filter(isHeavy).length < missing.length));
  return [{ test: 'clause', kind: kindOf(clause, missing, true), span: rangeOf(clause), clause, clear, facts }];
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
  // "Until it is false" and "while it is true" swap a word for its opposite and mean the same.
  const recast = inPlace.some(
    (term) =>
      term.clause.role !== clause.role &&
      (isCondition(term.clause) !== isCondition(clause) || /until|unless/.test(term.clause.role + clause.role)),
  );
  const replaced = inPlace.length > 0 ? 'inPlace' : nearby.length > 0 ? 'nearby' : 'no';
  const facts: Facts = {
    ...sharedFacts(rewrite, clause, missing),
    place,
    replaced,
    related: run.some((term) => nearby.some((other) => areRelated(term.key, other.key))),
    unrelated:
      inPlace.length > 0 &&
      run.every((term) => isKnown(term.key) && isHeavy(term)) &&
      inPlace.every((other) => isKnown(other.key) && !run.some((term) => areRelated(term.key, other.key))),
    oneForOne: inPlace.length > 0 && missing.length === 1 && nearby.length === 1 && place,
    unreplaced: replaced === 'no' && missing.some(isHeavy) && place,
    shortfall: Math.min(Math.max(0, missing.filter(isHeavy).length - nearby.length), 3),
    run: Math.min(run.length, 3),
    mostOfClause: missing.length * 2 > clause.terms.length,
    oppositeInPlace:
      !recast &&
      run.some((term) => inPlace.some((other) => areOpposites(term.key, other.key) && term.negated === other.negated)),
    newActor: missing.some((term) => isActor(term)) && nearby.some((term) => isActor(term)),
    name: run.some(
      (term) => term.quoted || (term.position > 0 && /^[A-Z]/.test(alignment.before.text.charAt(term.start))),
    ),
    participle: place === 'modifier' && replaced === 'no' && run.some((term) => /(?:ed|ing)$/.test(term.text)),
    adverb: run.some((term) => term.text.endsWith('ly')),
    outcome:
      isCondition(clause) &&
      !clause.implied &&
      OUTCOMES.has(last.key) &&
      last === clause.terms.at(-1) &&
      [...images].every(isCondition),
    ownership:
      replaced === 'no' &&
      sentence.tokens
        .slice(Math.max(0, first.position - 2), first.position)
        .some((token) => /^(?:you|that|who)$/.test(token.text)) &&
      last === clause.terms.at(-1) &&
      !isCondition(clause) &&
      !clause.negated &&
      first !== clause.terms[0],
    predicate:
      isCondition(clause) &&
      last === clause.terms.at(-1) &&
      /^(?:is|are|been|has|have|was)$/.test(lead?.text ?? '') &&
      replaced,
    relative: sentence.tokens
      .slice(Math.max(0, first.position - 3), last.position)
      .some((token) => /^(?:that|which|who|you|whose)$/.test(token.text)),
  };
  const binds = clause.mood !== 'descriptive' && sentence.form !== 'heading';
  const narrows =
    Boolean(facts.outcome || facts.ownership || facts.participle) || missing.some((term) => NARROWING.has(term.key));
  const clear =
    binds &&
    !facts.saidByCue &&
    !facts.saidByNegation &&
    !facts.saidHere &&
    (Boolean(facts.oppositeInPlace || (facts.outcome && !facts.related && replaced === 'inPlace')) ||
      (replaced === 'no' && (narrows || missing.filter(isHeavy).length > 1)));
  return [{ test: 'words', kind: kindOf(clause, run, isHead), span: spanOf(run), clause, clear, facts }];
}

function sharedFacts(rewrite: Rewrite, clause: Clause, missing: Term[]): Facts {
  const { added, alignment } = rewrite;
  const heavy = missing.filter(isHeavy);
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  const image = imageOf(alignment, clause);
  const deficit = rewrite.missing.filter(isHeavy).length - added.filter(isHeavy).length;
  return {
    heavy: Math.min(heavy.length, 4),
    role: clause.implied ? 'label' : isCondition(clause) ? 'condition' : clause.role,
    prohibition: clause.negated && clause.role === 'main',
    soft: clause.force !== 'must',
    deficit: Math.min(deficit + 2, 6),

    alone: rewrite.missing.filter(isHeavy).length === heavy.length && heavy.length > 0,
    narrowing: any(NARROWING),
    // "Limit it to" became "only", and "the same language as the post" became "the post's language".
    saidHere: heavy.length > 0 && heavy.every((term) => rewrite.tokens.some((token) => token.key === term.key)),
    // "Skip it" became "don't review it", or "don't drop it" became "keep it".
    saidByNegation:
      image !== undefined &&
      image.negated !== clause.negated &&
      (clause.negated ? added : missing).some((term) => NEGATIVE.has(term.key)),
    saidByCue:
      (any(LIMITING) && findCue(rewrite.tokens, 'only', 'atMost') !== undefined) ||
      (missing.some((term) => term.text === 'same') &&
        rewrite.tokens.some((token) => /'s$|^(?:that|whoever|its|their|own)$/.test(token.text))),
    chained:
      missing.some((term) => /^(?:fail|succe|stop|pass)/.test(term.key)) &&
      rewrite.counterparts.some(({ text }) => text.includes('&&')),
    gesture:
      !any(GESTURES) &&
      missing.some((term) => isHeavy(term) && isVerb(term.key)) &&
      added.some((term) => GESTURES.has(term.key) && !missing.some((own) => areRelated(own.key, term.key))),
    nowDescribes: clause.imperative && missing[0] === clause.terms[0] && image?.mood === 'descriptive',
    same: missing.some((term) => /^(?:same|exact|verbatim|identical)$/.test(term.text)),
    actor: missing.some(isActor),
    evidence: any(EVIDENCE),
    stopping: any(STOPPING),
    opposite: missing.some((term) =>
      added.some((other) => areOpposites(term.key, other.key) && term.negated === other.negated),
    ),
    saidElsewhere: heavy.length > 0 && heavy.every((term) => alignment.vocabulary.has(term.key)),
    inLiteral: missing.some((term) => added.some((other) => other.type === 'literal' && other.key.includes(term.key))),
    withLiteral: missing.some((term) => term.type !== 'word'),
    only: findCue(clause.tokens, 'only') !== undefined,
    must: findCue(clause.tokens, 'must') !== undefined && clause.mood === 'directive',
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
    run.reduce((sum, term) => sum + (NARROWING.has(term.key) || isActor(term) ? 5 : isHeavy(term) ? 3 : 1), 0);
  return runs.sort((a, b) => weight(b) - weight(a))[0] ?? [];
}

function kindOf(clause: Clause, missing: Term[], includesVerb: boolean): ObligationKind {
  const any = (words: ReadonlySet<string>): boolean => missing.some((term) => words.has(term.key));
  if (clause.role === 'until') return hostOf(clause)?.negated ? 'precondition' : 'stop';
  if (clause.role === 'before' && includesVerb) return 'order';
  if (!includesVerb && missing.some(isActor)) return 'actor';
  if (isCondition(clause)) return 'precondition';
  if (clause.negated) return 'prohibition';
  if (any(EVIDENCE)) return 'evidence';
  if (!includesVerb || (clause.continues && !clause.imperative)) return 'scope';
  return any(STOPPING) ? 'stop' : 'action';
}
