import type { Cue } from '../english/cues.js';
import { PREPOSITIONS, PRONOUNS } from '../english/words.js';
import { hasSubject, isImperative, isThirdPerson, ROLE_OF_CUE } from './grammar.js';
import type { Clause, Sentence, Token } from './model.js';

const JOINING_CUES = new Set<Cue | undefined>(['and', 'or', 'but', 'arrow', 'next', 'otherwise']);
const JOINING_MARK = /^(?:[,;:()/=—–，；：、]|--?)$/;
const TRAILS_OFF = /^(?:etc|and_so_on|and_so_forth|and_the_like|and_similar|sort)$/;
/** After these, "say" is an order. Otherwise it means "for example". */
const SAID = /^(?:that|so|why|what|which|whether|how|who|where|when|if|it|you|no|nothing)$/;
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
  // "For example, write X" illustrates to its end, commands included.
  const [opening] = clauses;
  if (opening?.tokens[0]?.cue === 'example') for (const clause of opening.statement) clause.role = 'aside';
  markRemarks(clauses);
  markInterruptions(clauses);
  const wordAfter = (at: number): string => sentence.tokens.find(({ start }) => start > at)?.text ?? '';
  // A list in parentheses that trails off, "(a, b and so on)", gives examples.
  const trailsOff = clauses.findIndex(
    ({ tokens }) =>
      tokens.at(-1)?.cue === 'example' ||
      tokens.some(({ text, start }) => TRAILS_OFF.test(text) || (text === 'say' && !SAID.test(wordAfter(start)))),
  );
  const opened = clauses.slice(0, trailsOff + 1).findLastIndex((clause) => joinedBy(clause, '('));
  if (opened >= 0) for (const clause of clauses.slice(opened, trailsOff + 1)) clause.role = 'aside';
  return clauses;
}

/** In "tags, `latest` for instance, are banned", the example comes before its cue and the rule goes on after it. */
function markInterruptions(clauses: Clause[]): void {
  for (const [at, clause] of clauses.entries()) {
    const [example, rest] = [clauses[at - 1], clauses[at + 1]];
    const trails = clause.tokens.length === 1 && /^for_(?:example|instance)$/.test(clause.tokens[0]?.text ?? '');
    if (!trails || !example?.continues || !joinedBy(example, ',') || joinedBy(clause, '(') || joinedBy(rest, ':'))
      continue;
    if (rest?.continues === clause) Object.assign(rest, { role: example.role, continues: example.continues });
    example.role = 'aside';
    example.continues = undefined;
  }
}

/** Parentheses that hold a plain statement, or only quoted samples, bind nobody. */
function markRemarks(clauses: Clause[]): void {
  for (const [at, clause] of clauses.entries()) {
    if (!joinedBy(clause, '(')) continue;
    const end = clauses.findIndex((other, index) => index > at && joinedBy(other, ')'));
    const inside = clauses.slice(at, end < 0 ? undefined : end);
    const tokens = inside.flatMap((other) => other.tokens);
    const plain =
      inside.every((other) => other.role === 'main' && !other.imperative) &&
      !tokens.some(
        ({ cue, type }) => type === 'number' || /^(?:must|not|only|atMost|atLeast|banned|should|may)$/.test(cue ?? ''),
      );
    const remark =
      inside.some(hasSubject) || tokens.some(({ text }) => /^(?:you'll|we|we'll|usually|typically)$/.test(text));
    if (plain && (remark || (inside.length > 1 && tokens.every(({ quoted }) => quoted))))
      for (const other of inside) other.role = 'aside';
  }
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

export function countCues(tokens: Token[], ...cues: Cue[]): number {
  return tokens.filter(({ cue }) => cue && cues.includes(cue)).length;
}

function segment(sentence: Sentence): Clause[] {
  const clauses: Clause[] = [];
  let statement: Clause[] = [];
  let joint: Token[] = [];
  let open: Clause | undefined;
  for (const [at, token] of sentence.tokens.entries()) {
    const next = sentence.tokens[at + 1];
    if (
      open &&
      token.cue === 'next' &&
      (!next || next.type === 'mark' || (isThirdPerson(next) && open.tokens.length < 4))
    ) {
      // "Tag it afterwards" is "then tag it", and "the checker then runs it" is one clause.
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

function assignRole(clause: Clause, previous: Clause | undefined, next: Clause | undefined): void {
  const opener = clause.tokens.find((token) => token.cue && ROLE_OF_CUE[token.cue]);
  const role = opener?.cue && ROLE_OF_CUE[opener.cue];
  if (role) {
    // "Tests are slow, so run them once": what follows "so" is the instruction, not the reason.
    const instructs = opener.text === 'so' && isImperative(clause.tokens.slice(clause.tokens.indexOf(opener) + 1));
    clause.imperative = instructs;
    // "Jobs can run twice, so handlers should be idempotent."
    const concludes =
      opener.text === 'so' &&
      findCue(clause.tokens, 'must', 'should') &&
      clause.statement.every((other) => !other.imperative);
    if (concludes) return;
    const withinAside =
      previous?.role === 'aside' &&
      clause.statement.some(
        (other) =>
          other.imperative &&
          other.role === 'main' &&
          clause.statement.indexOf(other) < clause.statement.indexOf(clause),
      ) &&
      !joinedBy(clause, ')', 'and', 'but', 'next') &&
      !(role === 'unless' && joinedBy(clause, ',') && !joinedBy(previous, '('));
    clause.role = instructs
      ? 'main'
      : withinAside || (previous?.role === 'aside' && clause.joint.length === 0)
        ? 'aside'
        : role;
  } else if (previous && joinedBy(clause, ',') && joinedBy(clause, 'or') && threatens(clause)) {
    clause.role = 'aside';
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
  // "If we push and then revert, ..." is one condition up to its comma.
  const opening = clause.statement.slice(0, clause.statement.indexOf(clause) + 1);
  const unbroken =
    /^(?:if|aside)$/.test(opening[0]?.role ?? '') &&
    opening.slice(1).every((other) => joinedBy(other, 'and') && !joinedBy(other, ','));
  if (unbroken && joinedBy(clause.statement[opening.length], ',')) return true;
  // So is "because it is slow and makes phones stutter" one reason.
  const because = /^(?:because|since|as)$/.test((previous.continues ?? previous).tokens[0]?.text ?? '');
  if (because && previous.role === 'aside' && clause.joint.length === 1 && joinedBy(clause, 'and', 'or')) return true;
  if (joinedBy(clause, 'arrow', 'next', 'but', ':', '(', '=') || findCue(clause.tokens, 'must', 'should', 'may')) {
    return previous.role === 'aside' && !clause.imperative && !joinedBy(clause, 'next', 'arrow');
  }
  const rest = clause.statement.slice(clause.statement.indexOf(clause) + 1);
  // In "the grader, not the student, enters it" the negation ends at the comma.
  if (
    (previous.tokens[0]?.text === 'not' || previous.tokens[1]?.text === 'you') &&
    joinedBy(previous, ',') &&
    !joinedBy(clause, 'and', 'or', '/')
  )
    return false;
  // In "such as names, email addresses or phone numbers", "email" is no command.
  const bare = clause.tokens.length < 3 && clause.tokens.every((token) => token.type !== 'glue');
  if (findCue((previous.continues ?? previous).tokens, 'example') && bare && !joinedBy(clause, ')')) return true;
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
  const first = clause.tokens[0]?.text ?? '';
  if (previous.role === 'main' && (hasSubject(clause) || PRONOUNS.has(first))) return false;
  return !(joinedBy(clause, ',') && PREPOSITIONS.has(first) && !joinedBy(clause, 'and', 'or'));
}

/** What follows "or" in "stagger the restarts, or the origin gets hit". */
function threatens({ tokens, imperative, statement }: Clause): boolean {
  if (!statement[0]?.imperative) return false;
  const opens = /^(?:the|it|they|you|your|you'll)$/.test(tokens[0]?.text ?? '');
  return opens && !imperative && tokens.some(({ text }) => /^(?:will|gets?|could|might|may|won't|you'll)$/.test(text));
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
