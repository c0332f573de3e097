import { imageOf, partnerOf, type Rewrite, verbOf } from '../counterpart.js';
import { isActor } from '../english/words.js';
import { deedOf } from '../read/agent.js';
import { joinedBy } from '../read/clauses.js';
import { type Signal, spanOf } from '../signal.js';

/** Steps that survive, but are now left to the reader, to nobody or to somebody else. */
export function checkActors(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  if (alignment.unchanged.has(sentence)) return [];
  return sentence.clauses.flatMap((clause) => {
    const found = clause.role === 'aside' ? undefined : deedOf(clause);
    const verb = partnerOf(alignment, found?.verb);
    if (!found || !verb) return [];
    const image = verb.clause;
    const head =
      found.agent.find(
        (term) =>
          isActor(term) &&
          partnerOf(alignment, term) &&
          found.agent.every((other) => other === term || /^(?:engineer|team|member|person|staff)s?$/.test(other.text)),
      ) ??
      found.agent.findLast(isActor) ??
      found.agent.at(-1);
    const partner = partnerOf(alignment, head);
    const agentNow = deedOf(image)?.agent ?? [];
    const kept =
      partner &&
      partner.clause.statement === image.statement &&
      ((partner.index < verb.index && !image.imperative) || agentNow.includes(partner));
    const widened =
      joinedBy(image, 'or') &&
      !joinedBy(clause, 'or') &&
      image.statement[image.statement.indexOf(image) - 1]?.tokens.length === 1;
    if (
      !head ||
      (kept && !widened && (agentNow.includes(partner) || partner.clause === image || agentNow.length === 0))
    )
      return [];
    const facts = {
      known: isActor(head) && head.text !== 'person',
      now: widened ? 'widened' : agentNow.length > 0 ? 'other' : image.imperative ? 'reader' : 'nobody',
      mentioned: partner !== undefined && !widened,
      // "The planner: sets priorities".
      labelled: partner?.clause.implied,
      // The text speaks of its reader in the third person.
      reader: /^(?:agent|assistant|bot|model|runner)$/.test(head.text) && found.agent.length === 1,
      demands: verb === verbOf(image),
      condition: clause.role !== 'main',
      split: imageOf(alignment, clause) !== image,
    };
    const clear = !facts.condition && (!facts.mentioned || facts.now !== 'nobody');
    return [{ test: 'actor', kind: 'actor' as const, span: spanOf(found.agent), clause, clear, facts }];
  });
}
