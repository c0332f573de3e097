import { imageOf, partnerOf, type Rewrite } from '../counterpart.js';
import { isVerb } from '../english/meaning.js';
import { isActor } from '../english/words.js';
import { joinedBy } from '../read/clauses.js';
import type { Clause, Term } from '../read/model.js';
import { predicts } from '../read/mood.js';
import { type Signal, spanOf } from '../signal.js';

const PERSON_SUFFIX = /(?:er|or|ist|ant|ian)s?$/;
const NOT_PERSONS =
  /^(?:later|earlier|other|newer|older|larger|smaller|higher|lower|longer|warmer|colder|number|error|folder|paper)s?$/;

/** Steps that survive, but are now left to the reader, to nobody or to somebody else. */
export function checkActors(rewrite: Rewrite): Signal[] {
  const { alignment, sentence } = rewrite;
  if (alignment.unchanged.has(sentence)) return [];
  return sentence.clauses.flatMap((clause) => {
    const found =
      clause.role === 'aside' || (clause.mood === 'descriptive' && predicts(clause)) ? undefined : agentOf(clause);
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
    const agentNow = agentOf(image)?.agent ?? [];
    const kept =
      partner &&
      partner.clause.statement === image.statement &&
      (partner.index < verb.index || agentNow.includes(partner));
    const widened =
      joinedBy(image, 'or') &&
      !joinedBy(clause, 'or') &&
      image.statement[image.statement.indexOf(image) - 1]?.tokens.length === 1;
    if (!head || (kept && !widened && (partner.clause === image || agentNow.length === 0))) return [];
    const facts = {
      known: isActor(head) && head.text !== 'person',
      now: widened ? 'widened' : agentNow.length > 0 ? 'other' : image.imperative ? 'reader' : 'nobody',
      mentioned: partner !== undefined && !widened,
      condition: clause.role !== 'main',
      split: imageOf(alignment, clause) !== image,
    };
    const clear = !facts.condition && (!facts.mentioned || facts.now !== 'nobody');
    return [{ test: 'actor', kind: 'actor' as const, span: spanOf(found.agent), clause, clear, facts }];
  });
}

/** Who acts in "the owner signs it", "signed by the owner" and "have the owner sign it". */
function agentOf(clause: Clause): { agent: Term[]; verb: Term } | undefined {
  const { terms, tokens } = clause;
  const isPerson = (term: Term): boolean =>
    isActor(term) ||
    (PERSON_SUFFIX.test(term.text) && !NOT_PERSONS.test(term.text) && !isVerb(term.key)) ||
    (term.position > 0 && /^[A-Z][a-z]/.test(clause.sentence.text.charAt(term.start - clause.sentence.start)));
  const by = tokens.find((token) => token.text === 'by');
  const participle = by && terms.findLast((term) => term.start < by.start);
  if (by && participle && isVerb(participle.key) && !participle.text.endsWith('s')) {
    const agent = phraseFrom(terms, terms.indexOf(participle) + 1);
    if (agent.some(isPerson)) return { agent, verb: participle };
  }
  // "Ask the key holders to enter their shares."
  const to = /^(?:ask|get|tell|instruct)$/.test(tokens[0]?.text ?? '') && tokens.find((token) => token.text === 'to');
  const asked = to ? terms.filter((term) => term.start > (tokens[0]?.start ?? 0) && term.start < to.start) : [];
  const deed = to && terms.find((term) => term.start > to.start);
  if (deed && isVerb(deed.key) && asked.length < 4 && asked.some(isPerson)) return { agent: asked, verb: deed };
  const from =
    /^(?:have|let)$/.test(tokens[0]?.text ?? '') || !clause.imperative || (terms[0] && isActor(terms[0])) ? 0 : -1;
  if (from < 0 || tokens.some((token) => /^(?:is|are|be|was|were|you)$/.test(token.text))) return undefined;
  const at = terms.findIndex(
    (term, index) =>
      index > 0 && index < 5 && isVerb(term.key) && !isActor(term) && terms.slice(0, index).some(isPerson),
  );
  const verb = terms[at];
  return verb && { agent: terms.slice(0, at), verb };
}

function phraseFrom(terms: Term[], from: number): Term[] {
  const end = terms.findIndex((term, at) => at > from && term.position !== (terms[at - 1]?.position ?? 0) + 1);
  return terms.slice(from, end < 0 ? undefined : end);
}
