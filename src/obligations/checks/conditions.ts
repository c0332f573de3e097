import { contextOf, imageOf, isCondition, listOf, partnerOf, type Rewrite } from '../counterpart.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import { capped, type Signal } from '../signal.js';

/** Conditions that no longer guard their action, and "and" turned "or". */
export function checkConditions(rewrite: Rewrite): Signal[] {
  return rewrite.sentence.clauses.flatMap((clause) => {
    const image = imageOf(rewrite.alignment, clause);
    if (!image || clause.role === 'aside') return [];
    return [checkGuard(rewrite, clause, image), checkJoint(rewrite, clause, image)].flatMap((signal) => signal ?? []);
  });
}

function checkGuard({ alignment, sentence }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const host = imageOf(alignment, hostOf(clause));
  if (!host || !isCondition(clause) || alignment.unchanged.has(sentence)) return undefined;
  const signal = {
    kind: clause.role === 'until' ? ('stop' as const) : ('precondition' as const),
    span: rangeOf(clause),
    sentence,
  };
  const shared = clause.terms.every((term) => alignment.matches.get(term)?.shared !== false);
  if (isCondition(image)) {
    const newHost = hostOf(image);
    const moved =
      newHost &&
      host.role === 'main' &&
      !contextOf(host).includes(image) &&
      newHost.terms.some(
        (term) => alignment.origins.has(term) && alignment.origins.get(term)?.clause.statement !== clause.statement,
      );
    if (moved) return { ...signal, test: 'guardMoved', clear: !shared, facts: { shared } };
    const change = `${clause.role}To${image.role}`;
    const reverses =
      /^(?:ifTo(?:unless|until)|(?:unless|until)Toif|untilTowhile|whileTountil)$/.test(change) &&
      clause.negated === image.negated &&
      hostOf(clause)?.negated === host.negated &&
      !image.implied;
    if (!reverses) return undefined;
    const reworded = [...clause.terms, ...(hostOf(clause)?.terms ?? [])].some((term) => !alignment.matches.has(term));
    return { ...signal, test: 'guardReversed', clear: !reworded, facts: { reworded } };
  }
  if (clause.role === 'before' || clause.role === 'after' || clause.implied) return undefined;
  const guarded = contextOf(host).some(isCondition);
  const facts = {
    role: clause.role,
    merged: image === host,
    guarded,
    shared,
    even: image.role === 'even',
    imperative: image.imperative,
    apart: image.sentence !== host.sentence,
  };
  return {
    ...signal,
    test: 'guardGone',
    clear: facts.even || (!guarded && !facts.merged && clause.role !== 'except'),
    facts,
  };
}

function checkJoint({ alignment, sentence }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  const previous = sentence.clauses[sentence.clauses.indexOf(clause) - 1];
  const other = imageOf(alignment, previous);
  if (!other || other === image || other.statement !== image.statement) return undefined;
  const [was, is] = [connective(clause), connective(rangeOf(image).start > rangeOf(other).start ? image : other)];
  if (!was || !is || was === is || !joinedBy(clause, was)) return undefined;
  const negated = clause.negated || image.negated;
  const recast = clause.negated !== image.negated || clause.role !== image.role;
  const facts = { change: `${was}To${is}`, negated, recast, condition: isCondition(clause) };
  const clear = !recast && (was === 'and' ? !negated : isCondition(clause));
  const kind = isCondition(clause) ? 'precondition' : 'action';
  return {
    test: 'connective',
    kind,
    span: { start: findCue(clause.joint, was)?.start ?? 0, end: rangeOf(clause).end },
    sentence,
    clear,
    facts,
  };
}

function connective(clause: Clause): 'and' | 'or' | undefined {
  const closing = clause.statement
    .slice(clause.statement.indexOf(clause))
    .find((item) => !joinedBy(item, ',') || joinedBy(item, 'and', 'or'));
  return joinedBy(closing, 'or') ? 'or' : joinedBy(closing, 'and') ? 'and' : undefined;
}

/** New exceptions, conditions and alternatives: ways out of an obligation whose own words all survive. */
export function checkEscapes(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  if (rewrite.added.length === 0) return [];
  return rewrite.counterparts
    .flatMap((other) => other.clauses)
    .flatMap((addition) => {
      const fresh = addition.terms.filter((term) => !alignment.origins.has(term));
      if (fresh.length === 0 || fresh.length * 2 < addition.terms.length || addition.role === 'aside') return [];
      const wayOut = escapeOf(addition);
      const earlier = alignment.after.terms[(addition.terms[0]?.index ?? 0) - 1]?.clause;
      const target =
        (wayOut === 'alternative' || wayOut === 'item'
          ? listOf(addition).find((item) => item !== addition)
          : hostOf(addition)) ?? earlier;
      const clause = target?.terms
        .map((term) => alignment.origins.get(term)?.clause)
        .find((origin) => origin?.sentence === sentence);
      if (!wayOut || !clause || (addition.continues && wayOut !== 'alternative' && wayOut !== 'item')) return [];
      const replaces = sentence.clauses.some(
        (own) => own.terms.filter((term) => !partnerOf(alignment, term)).length * 2 > own.terms.length,
      );
      const only = contextOf(clause).some((own) => findCue(own.tokens, 'only'));
      const facts = {
        wayOut,
        replaces,
        only: only && wayOut,
        prohibition: clause.negated && wayOut,
        inCondition: isCondition(clause) && wayOut,
        hadLike: sentence.clauses.some((own) => escapeOf(own) === wayOut),
        missing: capped(rewrite.missing.length, 3),
      };
      const widens =
        wayOut === 'exception' ||
        wayOut === 'permission' ||
        (wayOut === 'alternative' && !clause.negated) ||
        (wayOut === 'item' && only && !isCondition(clause)) ||
        (wayOut === 'condition' && !facts.hadLike);
      const kind = clause.negated
        ? 'prohibition'
        : wayOut === 'item' || wayOut === 'alternative'
          ? 'scope'
          : 'precondition';
      return [{ test: 'escape', kind, span: rangeOf(clause), sentence, clear: widens && !replaces, facts }];
    });
}

function escapeOf(clause: Clause): string | undefined {
  if (clause.continues) return joinedBy(clause, 'or') || joinedBy(clause, '/') ? 'alternative' : 'item';
  if (clause.role === 'unless' || clause.role === 'except') return 'exception';
  if (clause.role === 'without' || clause.role === 'until') return 'gate';
  if (clause.role === 'if' || clause.role === 'while') return clause.implied ? 'label' : 'condition';
  if (
    clause.role === 'main' &&
    (clause.force === 'may' || /^(?:skip|ignore)$/.test(clause.terms[0]?.text ?? '')) &&
    !clause.negated
  )
    return 'permission';
  return joinedBy(clause, 'or') ? 'alternative' : undefined;
}
