import { isVerb } from '../english/meaning.js';
import { isActor } from '../english/words.js';
import { isThirdPerson, relativeAt } from './grammar.js';
import type { Clause, Term } from './model.js';

const PERSON_SUFFIX = /(?:er|or|ist|ant|ian)s?$/;
const NOT_PERSONS =
  /^(?:later|earlier|other|newer|older|larger|smaller|higher|lower|longer|warmer|colder|number|error|folder|paper)s?$/;
const LONGEST_SUBJECT = 5;

export interface Deed {
  agent: Term[];
  verb: Term;
}

/** Who acts in "the owner signs it", "signed by the owner" and "have the owner sign it". */
export function deedOf(clause: Clause): Deed | undefined {
  const shared = clause.continues ?? previousStep(clause);
  const [verb] = clause.terms;
  // "The builder writes it and opens a draft."
  if (shared && verb && verb.start === clause.tokens[0]?.start && isThirdPerson(verb)) {
    const agent = deedOf(shared)?.agent;
    if (agent) return { agent, verb };
  }
  return passive(clause) ?? delegated(clause) ?? active(clause);
}

function previousStep(clause: Clause): Clause | undefined {
  const previous = clause.statement[clause.statement.indexOf(clause) - 1];
  return previous?.role === 'main' && clause.role === 'main' ? (previous.continues ?? previous) : undefined;
}

function isPerson(term: Term): boolean {
  const { text, key, position, start, clause } = term;
  if (text.endsWith("'s")) return false;
  return (
    isActor(term) ||
    (PERSON_SUFFIX.test(text) && !NOT_PERSONS.test(text) && !isVerb(key)) ||
    (position > 0 && /^[A-Z][a-z]/.test(clause.sentence.text.charAt(start - clause.sentence.start)))
  );
}

function passive({ terms, tokens }: Clause): Deed | undefined {
  const by = tokens.find((token) => token.text === 'by');
  const verb = by && terms.findLast((term) => term.start < by.start);
  if (!verb || !isVerb(verb.key) || verb.text.endsWith('s')) return undefined;
  const from = terms.indexOf(verb) + 1;
  const end = terms.findIndex((term, at) => at > from && term.position !== (terms[at - 1]?.position ?? 0) + 1);
  const agent = terms.slice(from, end < 0 ? undefined : end);
  return agent.some(isPerson) ? { agent, verb } : undefined;
}

/** "Ask the key holders to enter their shares", "leave it to the owner to run" and "have the owner sign it". */
function delegated({ terms, tokens }: Clause): Deed | undefined {
  const [lead] = tokens;
  const rest = terms.filter((term) => term.start > (lead?.start ?? 0));
  const follows = (term: Term): string => term.clause.sentence.tokens[term.position - 1]?.text ?? '';
  const bare = /^(?:have|let)$/.test(lead?.text ?? '');
  if (!bare && !/^(?:ask|get|tell|instruct|leave|wait|allow)$/.test(lead?.text ?? '')) return undefined;
  const at = rest.findIndex(
    (term, index) =>
      isVerb(term.key) && !isActor(term) && (bare || follows(term) === 'to') && rest.slice(0, index).some(isPerson),
  );
  const verb = rest[at];
  return verb && at < LONGEST_SUBJECT ? { agent: rest.slice(0, at), verb } : undefined;
}

function active(clause: Clause): Deed | undefined {
  const { terms, tokens, imperative } = clause;
  if (imperative && !(terms[0] && isActor(terms[0]))) return undefined;
  const at = terms.slice(0, LONGEST_SUBJECT).findIndex((term, index) => {
    const previous = clause.sentence.tokens[term.position - 1];
    const plural = previous?.type === 'word' && isActor(previous) && previous.text.endsWith('s');
    const modal = /^(?:must|should|may|not)$/.test(previous?.cue ?? '') || previous?.text === 'will';
    const inflected = /[^su']s$/.test(term.text) && isPerson(terms[index - 1] ?? term);
    return index > 0 && (isThirdPerson(term) || inflected || ((plural || modal) && isVerb(term.key))) && !isActor(term);
  });
  const verb = terms[at];
  const agent = terms.slice(0, at);
  if (!verb || !agent.some(isPerson)) return undefined;
  const own = tokens.slice(0, relativeAt(tokens));
  const isPassive = own.some(({ text, start }) => start < verb.start && /^(?:is|are|be|was|were|you)$/.test(text));
  return isPassive ? undefined : { agent, verb };
}
