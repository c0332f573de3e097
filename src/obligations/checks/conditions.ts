import { contextOf, imageOf, isCondition, isHeavy, partnerOf, type Rewrite } from '../counterpart.js';
import { NEGATIVE } from '../english/words.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Signal, SignalOutcome } from '../signal.js';

const REVERSALS = new Set([
  'if unless',
  'if until',
  'unless if',
  'until if',
  'until while',
  'while until',
  'until after',
]);

/** Conditions that no longer guard their action, and "and" turned "or". */
export function checkConditions(rewrite: Rewrite): Signal[] {
  return rewrite.sentence.clauses.flatMap((clause) => {
    const image = imageOf(rewrite.alignment, clause);
    if (!image || clause.role === 'aside') return [];
    const guard = judgeGuard(rewrite, clause, image);
    const kind = clause.role === 'until' ? 'stop' : 'precondition';
    const signals = [
      guard && ({ ...guard, kind, span: rangeOf(clause), clause } as const),
      checkJoint(rewrite, clause, image),
    ];
    return signals.filter((signal) => signal !== undefined);
  });
}

function judgeGuard(rewrite: Rewrite, clause: Clause, image: Clause): SignalOutcome | undefined {
  const { alignment, sentence } = rewrite;
  if (clause.role === 'even' && (image.role === 'unless' || image.role === 'except'))
    return { test: 'guardReversed', clear: true, facts: {} };
  if (clause.role === 'if' && image.role === 'even' && !findCue(sentence.tokens, 'even'))
    return { test: 'guardReversed', clear: true, facts: {} };
  const host = imageOf(alignment, hostOf(clause));
  if (!host || !isCondition(clause) || alignment.unchanged.has(sentence)) return undefined;
  return isCondition(image)
    ? judgeStillGuard(rewrite, clause, image, host)
    : judgeNoGuard(rewrite, clause, image, host);
}

/** The condition is still one, but may guard another action or guard it the other way round. */
function judgeStillGuard(rewrite: Rewrite, clause: Clause, image: Clause, host: Clause): SignalOutcome | undefined {
  const { alignment, sentence } = rewrite;
  const branches = [...sentence.clauses, ...image.sentence.clauses].some((other) => joinedBy(other, 'otherwise'));
  if (branches || clause.negated !== image.negated) return undefined;

  const outsiders = (other: Clause | undefined): Clause[] =>
    (other?.terms ?? [])
      .flatMap((term) => alignment.origins.get(term)?.clause ?? [])
      .filter((origin) => origin.statement !== clause.statement);
  // Two labels that traded actions: "5xx: retry; 4xx: abort".
  const traded = contextOf(host).filter(isCondition).flatMap(outsiders).some(isCondition);
  const parted = host.role === 'main' && !contextOf(host).includes(image) && outsiders(hostOf(image)).length > 0;
  if (parted && (traded || !clause.implied)) {
    const shared = isShared(rewrite, clause);
    return { test: 'guardMoved', clear: !shared, facts: { shared, traded } };
  }

  if (!REVERSALS.has(`${clause.role} ${image.role}`) || hostOf(clause)?.negated !== host.negated || image.implied)
    return undefined;
  const reworded = [...clause.terms, ...(hostOf(clause)?.terms ?? [])].some(
    (term) => ![host, image].includes(partnerOf(alignment, term)?.clause ?? clause),
  );
  return { test: 'guardReversed', clear: !reworded, facts: { reworded } };
}

/** The condition's words survive, but not as a condition. */
function judgeNoGuard(rewrite: Rewrite, clause: Clause, image: Clause, host: Clause): SignalOutcome | undefined {
  const { role } = clause;
  const stopsInstead = role === 'until' && /^(?:stop|end|hold|wait|finish)/.test(image.terms[0]?.text ?? '');
  if (role === 'before' || role === 'after' || clause.implied || stopsInstead || (role === 'without' && image.negated))
    return undefined;
  const tokens = image.statement.flatMap((other) => other.tokens);
  const checksFirst =
    findCue(image.tokens, 'first', 'must') !== undefined ||
    /^(?:wait|check|confirm|verify|get)/.test(image.tokens[0]?.text ?? '');
  const facts = {
    role,
    sequenced: image.time < host.time && (checksFirst || joinedBy(host, 'next', 'arrow')),
    only: findCue(tokens, 'only') !== undefined,
    merged: image === host,
    listed: image.continues !== undefined,
    guarded: contextOf(host).some(isCondition),
    shared: isShared(rewrite, clause),
    even: image.role === 'even',
    imperative: image.imperative,
    wordsGone:
      clause.terms.some((term) => isHeavy(term) && !rewrite.alignment.matches.has(term)) &&
      !rewrite.added.some(isHeavy),
    apart: image.sentence !== host.sentence,
    explains: image.role === 'aside' || image.mood === 'descriptive',
  };
  const excludes =
    findCue(tokens, 'not', 'only', 'but') !== undefined || rewrite.added.some((term) => NEGATIVE.has(term.key));
  const unguarded =
    role === 'except'
      ? !excludes && !facts.apart
      : !facts.guarded &&
        !facts.sequenced &&
        !facts.only &&
        (!facts.merged ||
          (role === 'until' && !image.terms.some((term) => term.quantity)) ||
          (facts.wordsGone && role !== 'while' && !image.negated));
  return { test: 'guardGone', clear: facts.even || unguarded, facts };
}

function isShared({ alignment }: Rewrite, clause: Clause): boolean {
  return clause.terms.every((term) => alignment.matches.get(term)?.shared !== false);
}

function checkJoint({ alignment, sentence }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const previous = sentence.clauses[sentence.clauses.indexOf(clause) - 1];
  const other = imageOf(alignment, previous);
  if (!other || other === image || other.statement !== image.statement) return undefined;
  const [was, is] = [connective(clause), connective(rangeOf(image).start > rangeOf(other).start ? image : other)];
  if (!was || !is || was === is || !joinedBy(clause, was)) return undefined;
  const negated = clause.negated || image.negated;
  const recast = clause.negated !== image.negated || clause.role !== image.role;
  // "Never cut or paste it" became "never cut and paste it".
  const onlyTogether = was === 'or' && other.negated && other.terms.length === 1 && !findCue(image.tokens, 'not');
  const facts = { onlyTogether, change: `${was}To${is}`, negated, recast, condition: isCondition(clause) };
  // "Between A and B" offers A or B, and a second command is not an item of the first.
  const apart = previous?.tokens.some(({ text }) => text === 'between') || (clause.imperative && !image.imperative);
  if (apart || (was === 'and' && clause.negated && findCue(clause.tokens, 'not'))) return undefined;
  const clear = onlyTogether || (!recast && (was === 'and' ? !negated : isCondition(clause)));
  const kind = isCondition(clause) ? 'precondition' : 'action';
  return {
    test: 'connective',
    kind,
    span: { start: findCue(clause.joint, was)?.start ?? 0, end: rangeOf(clause).end },
    clause,
    clear,
    facts,
  };
}

/** The word that joins the list that a clause is in: "and" for the "b" of "a, b and c". */
function connective(clause: Clause): 'and' | 'or' | undefined {
  const closing = clause.statement
    .slice(clause.statement.indexOf(clause))
    .find((item) => !joinedBy(item, ',') || joinedBy(item, 'and', 'or'));
  return joinedBy(closing, 'or') ? 'or' : joinedBy(closing, 'and') ? 'and' : undefined;
}
