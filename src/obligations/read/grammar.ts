import type { Cue } from '../english/cues.js';
import { isVerb } from '../english/meaning.js';
import { AUXILIARIES, DETERMINERS } from '../english/words.js';
import type { Clause, Role, Token } from './model.js';

export const ROLE_OF_CUE: Partial<Record<Cue, Role>> = {
  if: 'if',
  while: 'while',
  even: 'even',
  unless: 'unless',
  except: 'except',
  until: 'until',
  after: 'after',
  before: 'before',
  without: 'without',
  instead: 'instead',
  why: 'aside',
  example: 'aside',
};
const FINITE = /^(?:is|are|was|were|has|have|will|would|must|should|may|might|can|could|can't|cannot|has_to|have_to)$/;
const PLAIN_VERB =
  /^(?:take|make|get|go|come|matter|mean|happen|tend|waste|help|slow|hurt|cause|become|vary|cost|live)$/;
/** Verbs that tell of a consequence, and that are seldom plural nouns. */
const CONSEQUENCE =
  /^(?:gets|takes|makes|helps|keeps|slows|causes|means|saves|wastes|prevents|lets|matters|hurts|happens|tends|grows|ensures|avoids|reduces|confuses|depends|becomes|gives|speeds)$/;
/** Commands whose object can be followed by what looks like a verb: "keep requests open". */
const TAKES_COMPLEMENT =
  /^(?:check|verify|confirm|assume|say|note|keep|mark|make|let|leave|set|help|get|have|give|send|consider|use)$/;

export function isImperative(tokens: Token[]): boolean {
  if (tokens.some((token) => token.cue && ROLE_OF_CUE[token.cue])) return false;
  const at = tokens.findIndex(
    (token) => !(token.type === 'cue' || /^(?:please|also|just|now|you|to|\w{4,}ly)$/.test(token.text)),
  );
  if (
    tokens
      .slice(0, at < 0 ? undefined : at)
      .some((token) => /^(?:never|don't|avoid|always|must|make_sure|ensure)$/.test(token.text))
  )
    return true;
  const [head, next] = [tokens[at], tokens[at + 1]];
  if (opensWithSubject(tokens.slice(at))) return false;
  if (!head || head.type === 'literal' || head.type === 'number' || tokens[at - 1]?.text === 'no') return false;
  if (head.text === 'have') return at === 0 || tokens[at - 1]?.type === 'cue';
  if (head.type === 'glue') return /^(?:do|be|get|make|take|let|go|note|remember|go_ahead)$/.test(head.text);
  const verb = head.text.split('_')[0] ?? '';
  if (
    /(?:[^su]s|[^e]ed|\w{3}ing|ion|ure|ment)$/.test(verb) &&
    !/^(?:mention|capture|measure|configure|document|comment|implement|provision|embed)$/.test(verb)
  )
    return false;
  if (!next)
    return (
      isVerb(head.key) && !/^(?:again|red|green|ok|ready|error|success|done|wrong|stale|healthy|timeout)$/.test(verb)
    );
  if (DETERMINERS.has(next.text) || /^(?:it|them|all|every|each|any\w*|every\w+)$/.test(next.text)) return true;
  return (
    isVerb(head.key) &&
    !AUXILIARIES.has(next.text) &&
    !/^(?:fails?|failed|failure|passes|passed|must|should|done)$/.test(next.text)
  );
}

/** "Release builds must pass" and "screen readers depend on it" open with a noun that could be a verb. */
export function opensWithSubject(tokens: Token[]): boolean {
  if (tokens[0]?.type !== 'word' || TAKES_COMPLEMENT.test(tokens[0].text)) return false;
  for (let at = 1; at <= 4; at++) {
    const [noun, verb] = [tokens[at - 1], tokens[at]];
    if (!verb || !noun || (noun.type !== 'word' && noun.text !== 'times')) return false;
    if ((at > 1 && FINITE.test(verb.text)) || CONSEQUENCE.test(verb.text)) return true;
    const plain =
      PLAIN_VERB.test(verb.text) ||
      (verb.type === 'word' && isVerb(verb.key) && !/(?:s|ed|ing|ly|ion|al|en)$/.test(verb.text));
    if (
      /[^su']s$/.test(noun.text) &&
      plain &&
      tokens[at + 1] &&
      !/^(?:ready|open|again|over|through|clean)$/.test(verb.text)
    )
      return true;
  }
  return false;
}

export function isThirdPerson(token: Token | undefined): boolean {
  return token?.type === 'word' && /[^su]s$/.test(token.text) && isVerb(token.key);
}

export function hasSubject(clause: Clause): boolean {
  const { imperative, tokens, joint } = clause;
  const own = joint.length > 0 ? tokens.slice(0, relativeAt(tokens)) : tokens;
  return !imperative && own.some((token) => AUXILIARIES.has(token.text));
}

/** Where a relative clause starts. Its verb belongs to a noun, as in "the ticket that justifies it". */
export function relativeAt(tokens: Token[]): number {
  const at = tokens.findIndex(
    ({ text }, index) => tokens[index - 1]?.type === 'word' && /^(?:that|which|who|you)$/.test(text),
  );
  return at < 0 ? tokens.length : at;
}
