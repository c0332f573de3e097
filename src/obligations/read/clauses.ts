import type { Cue } from '../english/cues.js';
import { isVerb } from '../english/meaning.js';
import { AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS } from '../english/words.js';
import type { Clause, Role, Sentence, Token } from './model.js';

const ROLE_OF_CUE: Partial<Record<Cue, Role>> = {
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
const JOINING_CUES = new Set<Cue | undefined>(['and', 'or', 'but', 'arrow', 'next', 'otherwise']);
const JOINING_MARK = /^(?:[,;:()/=—–，；：、]|--?)$/;
const STATEMENT_BREAK = /^(?:[;—–；]|--?)$/;

/** Splits a sentence into clauses and list items, and gives each its role. */
export function splitClauses(sentence: Sentence): Clause[] {
  const clauses = segment(sentence);
  let outside: Clause | undefined;
  for (const [at, clause] of clauses.entries()) {
    let previous = clauses[at - 1];
    if (joinedBy(clause, ')') && outside) [previous, outside] = [outside, undefined];
    if (joinedBy(clause, '(')) outside = previous;
    assignRole(clause, previous?.statement === clause.statement ? previous : undefined, clauses[at + 1]);
  }
  // A list in parentheses that trails off, "(a, b and so on)", gives examples.
  const trailsOff = clauses.findIndex((clause) =>
    clause.tokens.some((token) => /^(?:etc|and_so_on|and_so_forth|and_the_like|and_similar|sort)$/.test(token.text)),
  );
  const opened = clauses.slice(0, trailsOff + 1).findLastIndex((clause) => joinedBy(clause, '('));
  if (opened >= 0) for (const clause of clauses.slice(opened, trailsOff + 1)) clause.role = 'aside';
  return clauses;
}

/** Whether a mark, or a cue of that name, stands between the clause and the one before. */
export function joinedBy(clause: Clause | undefined, ...joints: string[]): boolean {
  for (const token of clause?.joint ?? []) if (joints.includes(token.cue ?? token.text)) return true;
  return false;
}

export function findCue(tokens: Token[], ...cues: Cue[]): Token | undefined {
  for (const token of tokens) if (token.cue && cues.includes(token.cue)) return token;
  return undefined;
}

export function hasSubject(clause: Clause): boolean {
  return !clause.imperative && clause.tokens.some((token) => AUXILIARIES.has(token.text));
}

function segment(sentence: Sentence): Clause[] {
  const clauses: Clause[] = [];
  let statement: Clause[] = [];
  let joint: Token[] = [];
  let open: Clause | undefined;
  for (const [at, token] of sentence.tokens.entries()) {
    if (open && token.cue === 'next' && (sentence.tokens[at + 1]?.type ?? 'mark') === 'mark') {
      // "Tag it afterwards" is "then tag it".
      open.joint.push(token);
    } else if (
      JOINING_CUES.has(token.cue) ||
      (token.type === 'mark' && !token.quoted && JOINING_MARK.test(token.text))
    ) {
      if (STATEMENT_BREAK.test(token.text) || token.cue === 'otherwise') statement = [];
      joint.push(token);
      open = undefined;
    } else if (token.type !== 'mark') {
      // "Only" and "not" belong to the clause that the next word opens.
      const leadsIn = open?.tokens.every((word) => word.type === 'glue' || word.cue === 'only' || word.cue === 'not');
      if (!open || (token.cue && ROLE_OF_CUE[token.cue] && !leadsIn)) {
        const only = open?.tokens.at(-1)?.cue === 'only' ? open.tokens.splice(-1) : [];
        open = {
          sentence,
          statement,
          joint,
          tokens: only,
          terms: [],
          role: 'main',
          implied: false,
          imperative: false,
          mood: 'fragment',
          continues: undefined,
          softener: undefined,
          negated: false,
          force: 'must',
          time: 0,
        };
        clauses.push(open);
        statement.push(open);
        joint = [];
      }
      open.tokens.push(token);
    }
  }
  for (const clause of clauses) clause.imperative = isImperative(clause.tokens);
  return clauses;
}

function isImperative(tokens: Token[]): boolean {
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
  if (!head || head.type === 'literal' || head.type === 'number' || tokens[at - 1]?.text === 'no') return false;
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
  if (DETERMINERS.has(next.text) || /^(?:it|them|all|every|each)$/.test(next.text)) return true;
  return (
    isVerb(head.key) &&
    !AUXILIARIES.has(next.text) &&
    !/^(?:fails?|failed|failure|passes|passed|must|should|done)$/.test(next.text)
  );
}

function assignRole(clause: Clause, previous: Clause | undefined, next: Clause | undefined): void {
  const opener = clause.tokens.find((token) => token.cue && ROLE_OF_CUE[token.cue]);
  const role = opener?.cue && ROLE_OF_CUE[opener.cue];
  if (role) {
    // "Tests are slow, so run them once": what follows "so" is the instruction, not the reason.
    const instructs = opener.text === 'so' && isImperative(clause.tokens.slice(clause.tokens.indexOf(opener) + 1));
    clause.imperative = instructs;
    const withinAside =
      previous?.role === 'aside' &&
      clause.statement.some(
        (other) =>
          other.imperative &&
          other.role === 'main' &&
          clause.statement.indexOf(other) < clause.statement.indexOf(clause),
      ) &&
      !joinedBy(clause, ')', 'and', 'but', 'next');
    clause.role = instructs
      ? 'main'
      : withinAside || (previous?.role === 'aside' && clause.joint.length === 0)
        ? 'aside'
        : role;
  } else if (previous && continuesList(clause, previous)) {
    clause.continues = previous.continues ?? previous;
    clause.role = previous.role;
    if (isLoneNoun(clause, previous)) clause.imperative = false;
  } else if (previous && /^(?:which|whose)$/.test(clause.tokens[0]?.text ?? '') && !findCue(clause.tokens, 'must')) {
    clause.role = 'aside';
  }
  const labels =
    next?.statement === clause.statement
      ? joinedBy(next, 'arrow', ':', '=')
      : !next && clause.sentence.text.endsWith('?');
  const bare = clause.imperative && clause.tokens.length === 1 && joinedBy(next, ':');
  if (
    clause.role === 'main' &&
    labels &&
    !joinedBy(clause, 'arrow') &&
    (!(clause.continues ?? clause).imperative || bare)
  ) {
    for (const member of clause.statement) {
      if (member === clause || (clause.continues && (member.continues ?? member) === clause.continues)) {
        Object.assign(member, { role: 'if', implied: true });
      }
    }
  }
}

function continuesList(clause: Clause, previous: Clause): boolean {
  if (joinedBy(clause, 'arrow', 'next', 'but', ':', '(', '=') || findCue(clause.tokens, 'must', 'should', 'may')) {
    return previous.role === 'aside' && !clause.imperative && !joinedBy(clause, 'next', 'arrow');
  }
  const rest = clause.statement.slice(clause.statement.indexOf(clause) + 1);
  const fronted =
    previous.role !== 'main' &&
    !findCue((previous.continues ?? previous).tokens, 'example') &&
    clause.statement.every((other) => other === clause || rest.includes(other) || other.role !== 'main');
  if (fronted) {
    if (!joinedBy(clause, ',')) return true;
    return (
      !clause.imperative &&
      rest.some((later) => later.imperative || joinedBy(later, 'arrow', ':', 'next')) &&
      (joinedBy(clause, 'and', 'or') || rest.some((later) => joinedBy(later, 'and', 'or') && !later.imperative))
    );
  }
  if (previous.role === 'main' && joinedBy(clause, 'and') && isLoneNoun(clause, previous)) return true;
  if (joinedBy(clause, '/') || (joinedBy(clause, 'or') && previous.role === 'main')) return true;
  if (clause.imperative) return previous.role === 'main' && !joinedBy(clause, 'and') && closesWithOr(rest);
  if (findCue(clause.tokens.slice(0, 1), 'not')) return previous.role !== 'main' && joinedBy(clause, 'and', 'or');
  const opening = clause.tokens[0]?.text ?? '';
  if (previous.role === 'main' && (hasSubject(clause) || PRONOUNS.has(opening))) return false;
  return !(joinedBy(clause, ',') && PREPOSITIONS.has(opening) && !joinedBy(clause, 'and', 'or'));
}

/** In "the same task and turn", the last word is a noun, though it could be a verb. */
function isLoneNoun(clause: Clause, previous: Clause): boolean {
  return clause.tokens.length === 1 && previous.tokens.at(-2)?.text === 'same';
}

function closesWithOr(rest: Clause[]): boolean {
  return joinedBy(
    rest.find((later) => !joinedBy(later, ',', '/') || joinedBy(later, 'or', 'and')),
    'or',
  );
}
