import { isCondition, isHeavy, partnerOf, partnersOf, type Rewrite, verbOf } from '../counterpart.js';
import { OUTCOMES } from '../english/duties.js';
import { areOpposites, areRelated, isKnown, isVerb } from '../english/meaning.js';
import { DETERMINERS, isActor, NARROWING, PREPOSITIONS } from '../english/words.js';
import type { Clause, Term, Token } from '../read/model.js';
import { type Facts, type Signal, spanOf } from '../signal.js';
import { droppedFacts, kindOf } from './dropped-facts.js';

/** Words that are gone from a clause that survives. */
export function droppedWords(rewrite: Rewrite, clause: Clause, missing: Term[]): Signal[] {
  const { alignment, sentence } = rewrite;
  const run = heaviestRun(missing);
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return [];
  const images = new Set(partnersOf(alignment, clause.terms).map((term) => term.clause));
  const nearby = rewrite.added.filter((term) => images.has(term.clause));
  const inPlace = addedInPlace(rewrite, first, last);
  const lead = sentence.tokens.slice(0, first.position).findLast((token) => !DETERMINERS.has(token.text));
  const place = placeOf(first, last, lead);
  // "Until it is false" and "while it is true" swap a word for its opposite and mean the same.
  const recast = inPlace.some(
    (term) =>
      term.clause.role !== clause.role &&
      (isCondition(term.clause) !== isCondition(clause) || /until|unless/.test(term.clause.role + clause.role)),
  );
  const replaced = inPlace.length > 0 ? 'inPlace' : nearby.length > 0 ? 'nearby' : 'no';
  // Extended in place, so that some fifty facts are not copied for every clause.
  const facts: Facts = Object.assign(droppedFacts(rewrite, clause, missing), {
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
    // The "audio" of "print, ebook and audio editions".
    requoted: run.some((term) => term.quoted) && inPlace.some((term) => term.quoted),
    itemGone: isListed(clause, run) && joints(rewrite.tokens) < joints(sentence.tokens) && inPlace.length === 0,
    subject: sentence.tokens[last.position + 1]?.cue === 'must' && first === clause.terms[0],
    wholePhrase:
      replaced === 'no' && place === 'phrase' && run.length > 1 && !clause.negated && rewrite.added.length === 0,
    mostOfClause: missing.length * 2 > clause.terms.length,
    oppositeInPlace:
      !recast &&
      run.some((term) => inPlace.some((other) => areOpposites(term.key, other.key) && term.negated === other.negated)),
    newActor: missing.some(isActor) && nearby.some(isActor),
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
    predicate:
      isCondition(clause) &&
      last === clause.terms.at(-1) &&
      /^(?:is|are|been|has|have|was)$/.test(lead?.text ?? '') &&
      replaced,
    relative: sentence.tokens
      .slice(Math.max(0, first.position - 3), last.position)
      .some((token) => /^(?:that|which|who|you|whose)$/.test(token.text)),
  });
  const binds = clause.mood !== 'descriptive' && sentence.form !== 'heading';
  const narrowed = Boolean(facts.wholePhrase || facts.outcome || facts.participle) || facts.narrowing === true;
  const clear =
    binds &&
    !facts.saidByCue &&
    !facts.widened &&
    !facts.untilTurned &&
    !facts.saidByNegation &&
    !facts.saidHere &&
    (Boolean(
      facts.oppositeInPlace ||
        facts.merelyBegun ||
        facts.limitGone ||
        facts.requoted ||
        (facts.itemGone && replaced === 'no') ||
        (facts.fieldLeft && (place === 'verb' || isCondition(clause)) && !facts.related) ||
        (facts.outcome && !facts.related && replaced === 'inPlace'),
    ) ||
      (replaced === 'no' && (narrowed || missing.filter(isHeavy).length > 1)));
  return [{ test: 'words', kind: kindOf(clause, run, place === 'verb'), span: spanOf(run), clause, clear, facts }];
}

/** Whether a run is at the edge of its clause that faces another item of its list. */
function isListed(clause: Clause, run: Term[]): boolean {
  const next = clause.statement[clause.statement.indexOf(clause) + 1];
  if (!run.some(isHeavy)) return false;
  return (
    (clause.continues !== undefined && run[0] === clause.terms[0]) ||
    (next?.continues !== undefined && run.at(-1) === clause.terms.at(-1))
  );
}

function joints(tokens: Token[]): number {
  return tokens.filter(({ cue, text }) => cue === 'and' || cue === 'or' || text === ',' || text === '/').length;
}

/** The part that a run of words played. `lead` is the word before it, articles aside. */
function placeOf(first: Term, last: Term, lead: Token | undefined): string {
  const { clause } = first;
  const [previous, next] = [clause.sentence.tokens[first.position - 1], clause.sentence.tokens[last.position + 1]];
  if (first === verbOf(clause)) return 'verb';
  if (previous?.text === 'to' && isVerb(first.key)) return 'purpose';
  if (next?.type === 'literal' || lead?.type === 'literal') return 'besideLiteral';
  if (next?.type === 'word') return 'modifier';
  if (PREPOSITIONS.has(lead?.text ?? '')) return 'phrase';
  return previous?.type === 'word' ? 'head' : 'other';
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
    run.reduce((sum, term) => sum + (NARROWING.has(term.text) || isActor(term) ? 5 : isHeavy(term) ? 3 : 1), 0);
  return runs.sort((a, b) => weight(b) - weight(a))[0] ?? [];
}
