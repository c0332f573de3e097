import { contextOf, isCondition, isHeavy, type Rewrite } from '../counterpart.js';
import { GUARDS } from '../english/duties.js';
import { isVerb } from '../english/meaning.js';
import { DETERMINERS } from '../english/words.js';
import { findCue } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { hostOf, rangeOf } from '../read/sequence.js';
import type { Signal } from '../signal.js';

/** "Never delete files" that became "never delete tracked files". */
export function checkNarrowed({ alignment, missing }: Rewrite, clause: Clause, image: Clause): Signal | undefined {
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
  const newModifier = qualifiers.some((term) => isHeavy(term) && qualifies(term));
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
    // "Ask before renting machines" became "ask before renting GPU machines".
    guarding:
      /^(?:before|while)$/.test(clause.role) && image.role === clause.role && hinders(hostOf(clause)) && newModifier,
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
      (!facts.condition || facts.rarer || facts.guarding) &&
      (facts.rarer ||
        facts.guarding ||
        (facts.everyGone && qualifiers.some(qualifies)) ||
        facts.newPhrase ||
        (prohibition && newModifier)),
    facts,
  };
}

function hinders(step: Clause | undefined): boolean {
  return step !== undefined && (step.negated || step.terms.some(({ key }) => GUARDS.has(key)));
}
