import type { Match, TextAlignment } from './align/alignment.js';
import { OUTCOMES } from './english/duties.js';
import { isVerb } from './english/meaning.js';
import { DETERMINERS, LIGHT } from './english/words.js';
import type { Clause, Sentence, Term, Token } from './read/model.js';
import { hostOf } from './read/sequence.js';

const BEFORE_VERB = /^(?:is|are|be|been|must|shall|should|ha(?:s|ve)_to|needs?_to)$/;

/** A sentence of the baseline, with what became of it. */
export interface Rewrite {
  alignment: TextAlignment;
  sentence: Sentence;
  /** The candidate's sentences that hold its terms, and the wholly new ones beside them. */
  counterparts: Sentence[];
  /** Their tokens. */
  tokens: Token[];
  /** Their terms that stand for nothing in the baseline. */
  added: Term[];
  /** Its terms that nothing in the candidate stands for. */
  missing: Term[];
  /**
   * The candidate has the sentence word for word but for one stretch that was cut or barely replaced, or has nothing
   * at all in its place. Then no rewording can have carried the meaning elsewhere.
   */
  surgical: boolean;
}

export function findRewrites(alignment: TextAlignment): Rewrite[] {
  const { before, after, matches, origins } = alignment;
  const isNew = (sentence: Sentence | undefined): sentence is Sentence =>
    sentence !== undefined &&
    sentence.terms.length > 0 &&
    sentence.terms.filter((term) => origins.has(term)).length * 3 <= sentence.terms.length;
  let reached = -1;
  return before.sentences.map((sentence) => {
    const holders = new Set(sentence.terms.flatMap((term) => matches.get(term)?.term.clause.sentence ?? []));
    const indexes = [...holders].map((holder) => holder.index);
    const beside =
      holders.size > 0 ? indexes.flatMap((index) => [index - 1, index + 1]) : [reached, reached + 1, reached + 2];
    if (holders.size > 0) reached = Math.max(...indexes);
    const fresh = alignment.unchanged.has(sentence) ? [] : beside.map((index) => after.sentences[index]).filter(isNew);
    const counterparts = [...new Set([...holders, ...fresh])];
    const added = counterparts.flatMap((other) => other.terms.filter((term) => !origins.has(term)));
    return {
      alignment,
      sentence,
      counterparts,
      tokens:
        counterparts.length === 1 ? (counterparts[0]?.tokens ?? []) : counterparts.flatMap((other) => other.tokens),
      added,
      surgical: !alignment.unchanged.has(sentence) && isSurgical(alignment, sentence, counterparts, added),
      missing: sentence.terms.filter((term) => !matches.has(term)),
    };
  });
}

export function isHeavy(term: Term): boolean {
  // The "finishes" of "until it finishes" is the whole condition.
  return !LIGHT.has(term.key) || (term.clause.role === 'until' && OUTCOMES.has(term.key));
}

/** Whether the candidate has more such tokens here than the sentence had. */
export function gained({ sentence, tokens }: Rewrite, matches: (token: Token) => boolean): boolean {
  return tokens.filter(matches).length > sentence.tokens.filter(matches).length;
}

export function partnerOf({ matches }: TextAlignment, term: Term | undefined): Term | undefined {
  return term && matches.get(term)?.term;
}

export function partnersOf(alignment: TextAlignment, terms: Term[]): Term[] {
  return terms.flatMap((term) => partnerOf(alignment, term) ?? []);
}

/** The candidate's clause that holds most of a clause's terms, the verb counting double and `rival`'s words not. */
export function imageOf(alignment: TextAlignment, clause: Clause | undefined, rival?: Clause): Clause | undefined {
  if (!clause) return undefined;
  if (rival)
    return elect(
      alignment,
      clause.terms.filter(
        (term) =>
          !rival.terms.some((other) => other.key === term.key) &&
          !(term === verbOf(clause) && lacksVerb(rival) && clause.terms.length > 1),
      ),
    );
  if (!alignment.images.has(clause))
    alignment.images.set(
      clause,
      clause.terms.length > 0 ? elect(alignment, clause.terms) : bareImage(alignment, clause),
    );
  return alignment.images.get(clause);
}

/** The "B" of "fix A before B" borrows its verb, so only the objects tell the two steps apart. */
function lacksVerb({ terms, imperative }: Clause): boolean {
  return !imperative && !terms.some(({ key, text }) => isVerb(key) && /(?:ing|ed)$/.test(text));
}

/** A condition with no content words, such as "unless it is there", is known by its host. */
function bareImage(alignment: TextAlignment, clause: Clause): Clause | undefined {
  if (clause.tokens.length < 3) return undefined;
  const rest = ({ tokens }: Clause): string =>
    tokens
      .slice(1)
      .map(({ text }) => text)
      .join(' ');
  return imageOf(alignment, hostOf(clause))?.statement.find(
    (other) => isCondition(other) && rest(other) === rest(clause),
  );
}

function elect(alignment: TextAlignment, terms: Term[]): Clause | undefined {
  const votes = new Map<Clause, number>();
  let image: Clause | undefined;
  for (const term of terms) {
    const match = alignment.matches.get(term);
    if (!match) continue;
    const vote = match.likeness * (match.shared ? 0.4 : 1) * sayOf(term, match);
    const total = (votes.get(match.term.clause) ?? 0) + vote;
    votes.set(match.term.clause, total);
    if (!image || total > (votes.get(image) ?? 0)) image = match.term.clause;
  }
  return image;
}

/** The clauses that a clause is read with: its statement, and the line that introduces its list. */
export function contextOf(clause: Clause): Clause[] {
  return [...(clause.sentence.leadIn?.clauses ?? []), ...clause.statement];
}

/** A clause and the other items of its list. */
export function listOf(clause: Clause): Clause[] {
  const head = clause.continues ?? clause;
  return clause.statement.filter((other) => (other.continues ?? other) === head);
}

export function isCondition({ role }: Clause): boolean {
  return role !== 'main' && role !== 'aside' && role !== 'instead' && role !== 'even';
}

/** "Don't merge until CI passes" does not forbid merging: it says when merging is allowed. */
export function isGated(clause: Clause): boolean {
  const gates = (other: Clause): boolean =>
    /^(?:until|unless|without|before|except)$/.test(other.role) ||
    (other.role !== 'main' && other.negated && other.role !== 'instead') ||
    other.tokens.some(
      (token) =>
        token.cue === 'above' || token.cue === 'only' || /^(?:outside|other|beyond|again|twice|else)$/.test(token.text),
    );
  const doubled = clause.tokens.filter((token) => token.cue === 'not').length > 1;
  return clause.negated && clause.role === 'main' && (doubled || contextOf(clause).some(gates));
}

/** The verb of a command, unless it is one with no content, as in "have the owner sign it". */
export function verbOf({ imperative, terms, tokens }: Clause): Term | undefined {
  const [first] = terms;
  const isObject = tokens.some(
    ({ text, start }) =>
      first && start < first.start && (DETERMINERS.has(text) || /^(?:get|make|take|have|let)$/.test(text)),
  );
  return imperative && !isObject ? first : undefined;
}

/** An object may have moved to another step, and left a pronoun: "sign the file, then send it" and "sign it last". */
function sayOf(term: Term, { term: partner, shared }: Match): number {
  if (!isVerbOf(term)) return 1;
  const { terms, tokens } = partner.clause;
  const objectMoved = terms.length === 1 || tokens.some(({ text }) => text === 'it' || text === 'them');
  return !shared && partner === verbOf(partner.clause) && objectMoved ? 6 : 2.1;
}

function isVerbOf(term: Term): boolean {
  const { clause, position } = term;
  return clause.imperative
    ? term === verbOf(clause)
    : BEFORE_VERB.test(clause.sentence.tokens[position - 1]?.text ?? '');
}

function isSurgical(alignment: TextAlignment, sentence: Sentence, counterparts: Sentence[], added: Term[]): boolean {
  const own = counterparts.filter((other) =>
    other.terms.some((term) => alignment.origins.get(term)?.clause.sentence === sentence),
  );
  if (own.length === 0) return added.length === 0;
  const words = ({ tokens }: Sentence): string[] =>
    tokens.flatMap((token) => (token.type === 'mark' || token.text === 'do' ? [] : token.text));
  const [was, is] = [words(sentence), own.flatMap(words)];
  const shorter = Math.min(was.length, is.length);
  let same = 0;
  while (same < shorter && was[same] === is[same]) same++;
  for (let back = 1; same < shorter && was.at(-back) === is.at(-back); back++) same++;
  return is.length - same <= 1 && added.length <= 1;
}

/** "Tests fail -> stop" has a condition. A label in bold is only a title. */
export function conditionsOf({ clauses, text }: Sentence): Clause[] {
  return clauses.filter((clause, at) => isCondition(clause) && !(clause.implied && at === 0 && text.startsWith('**')));
}
