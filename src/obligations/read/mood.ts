import { AUXILIARIES, DETERMINERS, isActor } from '../english/words.js';
import { findCue, joinedBy } from './clauses.js';
import { isThirdPerson, opensWithSubject, relativeAt } from './grammar.js';
import type { Clause, Mood, Sentence, Token } from './model.js';
import { hostOf } from './sequence.js';

/** Commands in form alone. */
const SMALL_TALK =
  /^(?:please |just )?(?:imagine|take a (?:deep breath|step back)|have fun|enjoy|trust (?:us|me)|pay (?:close |careful )?attention(?: to (?:this|the following))?\W*$|read (?:this|these|the following)(?: \w+)? carefully\W*$|do(?:n't| not) (?:hesitate|panic|be alarmed)|think of (?:it|this) as|see .{1,40} for (?:more )?(?:background|context)\b)/i;
const DESTINATION = /^(?:to|in|into|by|through|under|on|via|first|before|after)$/;
const ORDERS =
  /^(?:please|kindly|at_no_point|at_no_time|under_no_circumstances|on_no_account|it_is_important|it_is_essential|we_need_you)$/;
const DEMANDS = /^(?:need|require|should|go|belong|responsible|exempt|never|may_not|mustn't|stay_out_of)/;
const SUBJECTS = /^(?:this|it|we|i|they|the|these|our|that|there|those|some|many|most|people|its|their)$/;
const OBJECTS = /^(?:an?|the|it|them|you|us)$/;
const PREDICTS = /^(?:will|would|won't|could|might|can|cannot|can't|may|tends?|often|usually|sometimes|we'll|you'll)$/;

/** Tells the clauses that instruct from those that explain. A subordinate clause goes with its host. */
export function markMood(sentence: Sentence): void {
  for (const [at, clause] of sentence.clauses.entries()) {
    if (clause.role !== 'main') continue;
    const previous = sentence.clauses[at - 1];
    // "Without it, the build breaks" gives the reason for the sentence before.
    const warns =
      !clause.imperative && sentence.clauses[0]?.role === 'without' && sentence.clauses[0].terms.length === 0;
    const own = sentence.form === 'code' ? 'directive' : warns ? 'descriptive' : ownMood(clause);
    const source =
      clause.continues ??
      (previous ? (joinedBy(clause, ';', '—') ? undefined : previous) : sentence.leadIn?.clauses.at(-1));
    // "Floats round and totals drift" explains throughout, though "totals" could be a verb.
    const explains =
      previous?.mood === 'descriptive' && joinedBy(clause, 'and') && !findCue(clause.tokens, 'must', 'not');
    clause.mood = explains
      ? 'descriptive'
      : own === 'fragment' && source?.role === 'main' && (previous || source.mood === 'directive')
        ? source.mood
        : own;
  }
  for (const [at, clause] of sentence.clauses.entries()) {
    const previous = sentence.clauses[at - 1];
    // "Add a comment that names the fix and gives its hash" asks for both.
    const goesOn =
      previous?.mood === 'directive' &&
      joinedBy(clause, 'and') &&
      relativeAt(previous.tokens) < previous.tokens.length &&
      isThirdPerson(clause.tokens[0]);
    // So does "report the rate, stating its source".
    const adds =
      previous?.mood === 'directive' && joinedBy(clause, ',') && /\w{3}ing$/.test(clause.tokens[0]?.text ?? '');
    if (goesOn || adds || isDemandedItem(clause)) clause.mood = 'directive';
    for (const reason of reasonsFor(clause)) reason.mood = 'descriptive';
    // In "Everyone, including interns, must enrol" the subject is part of the rule.
    if (clause.tokens[0]?.cue === 'must' && joinedBy(clause, ',', ')'))
      for (const part of clause.statement.slice(0, clause.statement.indexOf(clause))) part.mood = 'directive';
  }
  for (const clause of sentence.clauses) {
    if (clause.role === 'main') continue;
    clause.mood =
      clause.role === 'aside'
        ? 'descriptive'
        : ((hostOf(clause) ?? sentence.leadIn?.clauses.at(-1))?.mood ??
          (isGuardLine(clause) ? 'directive' : 'fragment'));
  }
  // "A powerful, flexible tool is ..." starts a list that only its end shows to be a description.
  for (const clause of sentence.clauses) {
    if (clause.continues?.mood === 'fragment' && clause.role === 'main') clause.continues.mood = clause.mood;
  }
}

/** "Big files bloat the history, so store them elsewhere" opens with its reason. */
function reasonsFor(clause: Clause): Clause[] {
  if (clause.role !== 'main' || clause.tokens[0]?.text !== 'so') return [];
  const earlier = clause.statement.slice(0, clause.statement.indexOf(clause));
  // "Merge conflicts waste time" only looks like a command. One with "the" after its verb is one.
  const binds = ({ tokens, imperative }: Clause): unknown =>
    (imperative && DETERMINERS.has(tokens[1]?.text ?? '')) ||
    findCue(tokens, 'must', 'banned', 'only', 'atMost') ||
    /^(?:do|don't|never)$/.test(tokens[0]?.text ?? '');
  return earlier.some(binds) ? [] : earlier;
}

/** An item of a list that a command introduces: "The note must state:". */
function isDemandedItem({ sentence, role }: Clause): boolean {
  const lead = sentence.leadIn?.clauses.findLast((other) => other.role === 'main');
  const demands = lead?.mood === 'directive' && lead.terms.length > 0 && sentence.leadIn?.text.endsWith(':') === true;
  return demands && sentence.opensItem && role === 'main' && sentence.clauses.length === 1;
}

/** "If it is approved:", above the steps that it guards. */
function isGuardLine({ sentence, implied }: Clause): boolean {
  return !implied && sentence.text.endsWith(':');
}

function ownMood(clause: Clause): Mood {
  const { tokens } = clause;
  const [first, second] = tokens.map((token) => token.text);
  const recalls =
    /^(?:remember|note|keep_in_mind|be_aware)$/.test(first ?? '') &&
    second === 'that' &&
    !tokens.some((token) => token.text === 'you');
  const permits = first === 'you' && findCue(tokens, 'may') && !/^(?:might|could)$/.test(second ?? '');
  const demands = findCue(tokens, 'must', 'banned') ?? tokens.find((_, at) => demandsAt(tokens, at));
  if (clause === clause.sentence.clauses[0] && SMALL_TALK.test(clause.sentence.text)) return 'descriptive';
  // "You play a big part" states a fact. "Could you please" and "at no point may" give orders.
  if (first === 'you' && tokens[1]?.type === 'word' && !demands && !findCue(tokens, 'only', 'not'))
    return 'descriptive';
  if (tokens.some((token) => ORDERS.test(token.text))) return 'directive';
  // "It may be rerun at most twice" and "can be edited only if ..." set a limit.
  const limits =
    findCue(tokens, 'may') &&
    !tokens.some(({ text }) => /^(?:might|could)$/.test(text)) &&
    clause.statement.some((other) => findCue(other.tokens, 'only', 'atMost'));
  if ((clause.imperative && !recalls) || permits || limits || demands || joinedBy(clause, 'arrow')) return 'directive';
  return isStatement(clause) && !setsRule(clause) ? 'descriptive' : 'fragment';
}

/** Whether a word that is no command makes a demand: "refunds need approval", but not "the auditors need this". */
function demandsAt(tokens: Token[], at: number): boolean {
  const word = tokens[at]?.text ?? '';
  if (!DEMANDS.test(word)) return false;
  const [previous = '', next = '', afterNext = ''] = [-1, 1, 2].map((step) => tokens[at + step]?.text);
  if (/^(?:needs?|requires?)$/.test(word))
    return !/^(?:it|this|them|no)$/.test(next) && !/^(?:we|people)$/.test(previous);
  if (word === 'should')
    return !(/^(?:this|that|it)$/.test(previous) && /\b(?:help|take|work|fix|make|do)\b/.test(`${next} ${afterNext}`));
  if (/^(?:go|goes|belongs?)$/.test(word)) return DESTINATION.test(next) && !(word.startsWith('b') && next === 'to');
  if (/^(?:is|are)$/.test(previous))
    return /^(?:needed|responsible|exempt)$/.test(word) || (word === 'never' && /(?:ed|nt)$/.test(next));
  return /^(?:shouldn't|may_not|mustn't|responsible|exempt|stay_out_of)$/.test(word);
}

/** Whether the clause has a subject, or is worded so fully that it must have one. */
function isStatement({ tokens, terms, sentence, continues }: Clause): boolean {
  const first = tokens[0]?.text ?? '';
  const relative = relativeAt(tokens);
  const isItem = sentence.opensItem && sentence.leadIn?.text.endsWith(':');
  const finite = tokens.some((token, at) => {
    if ((isItem || continues) && at > relative) return false;
    const object =
      at === 0 ? tokens.length > 2 : OBJECTS.test(tokens[at + 1]?.text ?? '') && tokens[at - 1]?.type !== 'glue';
    const wants =
      at > 0 && /^(?:need|require)s?$/.test(token.text) && /^(?:it|this|them)$/.test(tokens[at + 1]?.text ?? '');
    return wants || AUXILIARIES.has(token.text) || PREDICTS.test(token.text) || (isThirdPerson(token) && object);
  });
  const subject =
    (SUBJECTS.test(first) && terms.length > 2) ||
    (/\w{3}ing$/.test(first) && sentence.clauses[0]?.tokens === tokens && terms.length > 3);
  const wordy =
    tokens.length > 6 && tokens.filter((token) => token.type === 'glue').length > 1 && sentence.text.endsWith('.');
  return (
    finite ||
    (!continues && !isItem && sentence.text.endsWith('.') && opensWithSubject(tokens)) ||
    (!continues &&
      !isItem &&
      (subject || (wordy && tokens[0]?.cue === undefined && !terms.some((term) => term.type !== 'word'))))
  );
}

/** "The owner signs it" and "only drafts can be edited" are rules, though they read as facts. */
function setsRule({ tokens, terms }: Clause): boolean {
  const assigns = terms
    .slice(0, 3)
    .some((term, at) => isActor(term) && !term.text.endsWith('s') && /[^su']s$/.test(terms[at + 1]?.text ?? ''));
  const past = tokens.some((token) => token.text === 'was' || token.text === 'were');
  const states = tokens.some(
    (token, at) =>
      at > 0 &&
      isThirdPerson(token) &&
      tokens[at + 1]?.cue !== undefined &&
      !/^(?:accepts|allows|takes)$/.test(token.text),
  );
  return (
    assigns ||
    (findCue(tokens, 'only', 'atMost', 'atLeast') !== undefined &&
      !states &&
      !past &&
      !/ing$/.test(tokens[0]?.text ?? ''))
  );
}

/** Whether a clause says what will or may follow, as a reason does. */
export function predicts(clause: Clause): boolean {
  return clause.statement.some(
    (other) =>
      other.role === 'main' && other.mood === 'descriptive' && other.tokens.some((token) => PREDICTS.test(token.text)),
  );
}

/** A clause that tells the reader to do something, or not to. */
export function isOrder({ mood, role, force, terms }: Clause): boolean {
  return mood === 'directive' && role === 'main' && force !== 'may' && terms.length > 0;
}
