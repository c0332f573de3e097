import { contextOf, imageOf, isCondition, listOf, partnerOf, type Rewrite } from '../counterpart.js';
import { NEGATIVE } from '../english/words.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

/** Conditions that no longer guard their action, and "and" turned "or". */
export function checkConditions(rewrite: Rewrite): Signal[] {
  return rewrite.sentence.clauses.flatMap((clause) => {
    const image = imageOf(rewrite.alignment, clause);
    if (!image || clause.role === 'aside') return [];
    return [checkGuard(rewrite, clause, image), checkJoint(rewrite, clause, image)].flatMap((signal) => signal ?? []);
  });
}

function checkGuard({ alignment, sentence }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
  if (clause.role === 'even' && (image.role === 'unless' || image.role === 'except')) {
    return { test: 'guardReversed', kind: 'precondition', span: rangeOf(clause), clause, clear: true, facts: {} };
  }
  const host = imageOf(alignment, hostOf(clause));
  if (!host || !isCondition(clause) || alignment.unchanged.has(sentence)) return undefined;
  const signal = {
    kind: clause.role === 'until' ? ('stop' as const) : ('precondition' as const),
    span: rangeOf(clause),
    clause,
  };
  const shared = clause.terms.every((term) => alignment.matches.get(term)?.shared !== false);
  if (isCondition(image)) {
    const newHost = hostOf(image);
    // Two labels that traded actions: "5xx: retry; 4xx: abort".
    const traded = contextOf(host).some(
      (other) =>
        isCondition(other) &&
        other.terms.some((term) => {
          const origin = alignment.origins.get(term)?.clause;
          return origin && isCondition(origin) && origin.statement !== clause.statement;
        }),
    );
    const moved =
      newHost &&
      (!clause.implied || traded) &&
      host.role === 'main' &&
      !contextOf(host).includes(image) &&
      newHost.terms.some(
        (term) => alignment.origins.has(term) && alignment.origins.get(term)?.clause.statement !== clause.statement,
      );
    const branches =
      sentence.clauses.some((own) => joinedBy(own, 'otherwise')) ||
      image.sentence.clauses.some((other) => joinedBy(other, 'otherwise'));
    if (branches || clause.negated !== image.negated) return undefined;
    if (moved) return { ...signal, test: 'guardMoved', clear: !shared, facts: { shared, traded } };
    const change = `${clause.role}To${image.role}`;
    const reverses =
      /^(?:ifTo(?:unless|until)|(?:unless|until)Toif|untilTowhile|whileTountil)$/.test(change) &&
      clause.negated === image.negated &&
      hostOf(clause)?.negated === host.negated &&
      !image.implied;
    if (!reverses) return undefined;
    const reworded = [...clause.terms, ...(hostOf(clause)?.terms ?? [])].some(
      (term) => ![host, image].includes(partnerOf(alignment, term)?.clause ?? clause),
    );
    return { ...signal, test: 'guardReversed', clear: !reworded, facts: { reworded } };
  }
  if (
    clause.role === 'before' ||
    clause.role === 'after' ||
    clause.implied ||
    (clause.role === 'without' && image.negated)
  )
    return undefined;
  const included =
    clause.role === 'except' &&
    findCue(
      image.statement.flatMap((other) => other.tokens),
      'not',
      'only',
      'but',
    ) === undefined &&
    !image.statement.some((other) =>
      other.terms.some((term) => NEGATIVE.has(term.key) && !alignment.origins.has(term)),
    ) &&
    image.statement === host.statement;
  const guarded = contextOf(host).some(isCondition);
  const sequenced =
    image.time < host.time &&
    (joinedBy(host, 'next', 'arrow') ||
      findCue(image.tokens, 'first', 'must') !== undefined ||
      /^(?:wait|check|confirm|verify|get)/.test(image.tokens[0]?.text ?? ''));
  if (clause.role === 'until' && /^(?:stop|end|hold|wait|finish)/.test(image.terms[0]?.text ?? '')) return undefined;
  const only =
    findCue(
      image.statement.flatMap((other) => other.tokens),
      'only',
    ) !== undefined;
  const facts = {
    role: clause.role,
    sequenced,
    only,
    merged: image === host,
    listed: image.continues !== undefined,
    guarded,
    shared,
    even: image.role === 'even',
    imperative: image.imperative,
    apart: image.sentence !== host.sentence,
  };
  return {
    ...signal,
    test: 'guardGone',
    clear: facts.even || included || (!guarded && !sequenced && !only && !facts.merged && clause.role !== 'except'),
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
    clause,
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
        (own) =>
          own.role !== 'aside' &&
          own.mood !== 'descriptive' &&
          own.terms.filter((term) => !partnerOf(alignment, term)).length * 2 >= Math.max(1, own.terms.length),
      );
      const only = contextOf(clause).some((own) => findCue(own.tokens, 'only'));
      const restates = sentence.clauses.some(
        (own) => isCondition(own) && isCondition(addition) && (imageOf(alignment, own) ?? addition) === addition,
      );
      const facts = {
        wayOut,
        replaces,
        only: only && wayOut,
        prohibition: clause.negated && wayOut,
        inCondition: isCondition(clause) && wayOut,
        restates,
        hadLike: sentence.clauses.some((own) => escapeOf(own) === wayOut),
        missing: Math.min(rewrite.missing.length, 3),
      };
      const widens =
        (wayOut === 'item' &&
          clause.role === 'if' &&
          !only &&
          joinedBy(addition, 'and') &&
          rewrite.missing.length === 0) ||
        wayOut === 'exception' ||
        wayOut === 'permission' ||
        (wayOut === 'alternative' && !clause.negated && (clause.role !== 'if' || only)) ||
        (wayOut === 'item' &&
          only &&
          !isCondition(clause) &&
          !addition.imperative &&
          !sentence.clauses.some(isCondition)) ||
        (wayOut === 'condition' &&
          !findCue(addition.tokens, 'only') &&
          !/^(?:on|where)$/.test(addition.tokens[0]?.text ?? ''));
      const kind = clause.negated
        ? 'prohibition'
        : wayOut === 'item' || wayOut === 'alternative'
          ? 'scope'
          : 'precondition';
      return [{ test: 'escape', kind, span: rangeOf(clause), clause, clear: widens && !replaces && !restates, facts }];
    });
}

function escapeOf(clause: Clause): string | undefined {
  if (clause.continues) return joinedBy(clause, 'or') ? 'alternative' : joinedBy(clause, '/') ? 'slash' : 'item';
  if (clause.role === 'unless' || clause.role === 'except') return 'exception';
  if (clause.role === 'without' || clause.role === 'until') return 'gate';
  if (clause.role === 'if' || clause.role === 'while') return clause.implied ? 'label' : 'condition';
  if (
    clause.role === 'main' &&
    ((clause.force === 'may' && (clause.imperative || !hasOtherSubject(clause))) ||
      /^(?:skip|ignore)$/.test(clause.terms[0]?.text ?? '')) &&
    !clause.negated
  )
    return 'permission';
  return joinedBy(clause, 'or') ? 'alternative' : undefined;
}

/** "The author may have pushed" gives a reason, not a permission. */
function hasOtherSubject({ tokens, softener }: Clause): boolean {
  return (
    /^(?:may|can|could|might)$/.test(softener?.text ?? '') &&
    !tokens.some(
      (token, at) =>
        (token.text === 'you' && tokens[at + 1] === softener) ||
        (token === softener && tokens[at + 1]?.text === 'be' && tokens[at + 2]?.text.endsWith('ed')),
    )
  );
}
