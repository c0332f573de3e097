import { contextOf, imageOf, isCondition, isHeavy, listOf, partnersOf, type Rewrite, verbOf } from '../counterpart.js';
import { areOpposites, areRelated, isVerb } from '../english/meaning.js';
import { findCue, joinedBy } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Facts, Signal } from '../signal.js';
import { droppedFacts, kindOf } from './dropped-facts.js';
import { droppedWords } from './dropped-words.js';

/** Words of a clause, or all of it, that nothing in the candidate stands for. */
export function checkDropped(rewrite: Rewrite): Signal[] {
  return rewrite.sentence.clauses.flatMap((clause) => {
    if (clause.role === 'aside') return [];
    const missing = rewrite.missing.filter((term) => term.clause === clause);
    const words = missing.filter((term) => term.type === 'word');
    if (words.length === 0) return [];
    // The "wait" of "wait until" goes with its condition.
    const gate = clause.statement[clause.statement.indexOf(clause) + 1];
    const image = gate?.role === 'until' ? imageOf(rewrite.alignment, gate) : undefined;
    if (image && clause.terms.every(({ key }) => /^(?:wait|hold|continu|keep|paus)/.test(key))) return [];
    const survives = clause.terms.some((term) => rewrite.alignment.matches.get(term)?.shared === false);
    if (survives && !isAbsorbed(rewrite, clause, missing)) return droppedWords(rewrite, clause, words);
    return droppedClause(rewrite, clause, missing, survives);
  });
}

/** A step whose verb is gone and whose object serves another step: "copy the file, patch it" to "patch the file". */
function isAbsorbed({ alignment }: Rewrite, clause: Clause, [first]: Term[]): boolean {
  const image = imageOf(alignment, clause);
  if (!image || !first || !isHeavy(first) || !image.terms.every((term) => alignment.origins.has(term))) return false;
  // "Never log or cache it" and "if they reply or leave" share an object or a subject between two verbs.
  const shares = (other: Clause): boolean => other !== clause && imageOf(alignment, other) === image;
  const verbGone = isVerb(first.key) && (first === verbOf(clause) || first === clause.terms.at(-1));
  if (verbGone && listOf(clause).some(shares)) return true;
  if (!image.imperative || !clause.imperative || first !== clause.terms[0]) return false;
  const verbOrigin = image.terms[0] && alignment.origins.get(image.terms[0]);
  return verbOrigin !== undefined && verbOrigin.clause !== clause;
}

function isStranger({ alignment }: Rewrite, { terms, imperative, sentence }: Clause, missing: Term[]): boolean {
  const ownSentence = sentence.terms.every((term) => !alignment.origins.has(term));
  const related = terms.some(({ key }) =>
    missing.some((term) => areRelated(term.key, key) || areOpposites(term.key, key)),
  );
  return ownSentence && imperative && terms.filter(isHeavy).length > 1 && !related;
}

function droppedClause(rewrite: Rewrite, clause: Clause, missing: Term[], absorbed: boolean): Signal[] {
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
  // The action survives, with no condition on that side of it.
  const unconditional =
    host &&
    !saysFirst &&
    list.every((item) => !imageOf(alignment, item)) &&
    !contextOf(host).some(
      (other) => isCondition(other) && other.time < host.time === clause.time < (hostOf(clause)?.time ?? 0),
    );
  // With one way fewer to do it, a duty is no looser.
  const choice =
    siblings.length > 0 && clause.role === 'main' && !clause.negated && list.some((item) => joinedBy(item, 'or'));
  const binds = clause.force !== 'may' && clause.mood !== 'descriptive' && sentence.form !== 'heading';
  const facts: Facts = Object.assign(droppedFacts(rewrite, clause, missing), {
    remarkGone:
      clause.mood !== 'directive' && sentence.terms.every((term) => alignment.matches.get(term)?.shared !== false),
    listItem: siblings.length > 0 && !choice,
    choice,
    absorbed,
    imperative: clause.imperative,
    standIn,
    // A new rule with a verb and an object of its own is another rule, not this one reworded.
    stranger: newClauses.length > 0 && newClauses.every((other) => isStranger(rewrite, other, missing)),
    unconditional,
    deadlineGone: unconditional && clause.role === 'before',
    realConditionGone: unconditional && missing.some(isHeavy) && !standIn,
    exception: /^(?:except|unless|without)$/.test(clause.role),
    saysFirst,
    echoed: missing.length < clause.terms.length,
    mostlyEchoed: missing.length * 2 <= clause.terms.length,
    introduces: clause === sentence.clauses.at(-1) && sentence.text.endsWith(':') && !isCondition(clause),
    // "Clean up: remove the temporary files" says it twice.
    headline:
      !clause.implied &&
      clause.statement.some(
        (other) => other.time > clause.time && joinedBy(other, ':') && other.mood === 'directive',
      ) &&
      !joinedBy(clause, ':'),
    inParentheses: list.some((item) => joinedBy(item, '(')),
    bullet: sentence.form === 'bullet' || sentence.form === 'step',
  });
  // The "if" that follows cannot be obeyed without the check.
  if (facts.checksForBranch && missing.length <= 2 && rewrite.tokens.some(({ cue }) => cue === 'if')) return [];
  const clear =
    binds &&
    (clause.imperative || absorbed || !facts.mostlyEchoed || isCondition(clause)) &&
    !facts.chained &&
    !facts.checksForBranch &&
    !facts.stopImplied &&
    !facts.widened &&
    !facts.untilTurned &&
    !(facts.saidByCue && missing.length < 4) &&
    !(facts.glossesCode && !facts.listItem) &&
    !facts.saidByNegation &&
    !(facts.saidHere && !clause.negated && !rewrite.surgical) &&
    !saysFirst &&
    (Boolean(unconditional) ||
      (!standIn &&
        (missing.some(isHeavy) || (clause.imperative && missing.length > 2)) &&
        rewrite.added.filter(isHeavy).length < missing.length));
  return [{ test: 'clause', kind: kindOf(clause, missing, true), span: rangeOf(clause), clause, clear, facts }];
}
