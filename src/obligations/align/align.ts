import { isVerb } from '../english/meaning.js';
import { NARROWING } from '../english/words.js';
import type { Clause, ReadText, Sentence, Term } from '../read/model.js';
import type { TextAlignment } from './alignment.js';
import { alignSentences } from './sentences.js';
import { alignTerms } from './terms.js';

/** Finds, for each term of the baseline, the term of the candidate that stands for it. */
export function align(before: ReadText, after: ReadText): TextAlignment {
  const alignment: TextAlignment = {
    before,
    after,
    matches: new Map(),
    origins: new Map(),
    neighbours: new Map(),
    images: new Map(),
    unchanged: new Set(),
    vocabulary: new Set(after.terms.map((term) => term.key)),
  };
  alignSentences(alignment);
  alignTerms(alignment);
  const changed = before.sentences.filter((sentence) => !alignment.unchanged.has(sentence));
  for (const term of changed.flatMap((sentence) => sentence.terms.filter((own) => isStray(alignment, own)))) {
    const match = alignment.matches.get(term);
    if (match && !match.shared) alignment.origins.delete(match.term);
    alignment.matches.delete(term);
  }
  for (const sentence of changed) {
    matchAcronyms(alignment, sentence);
    matchCompounds(alignment, sentence);
  }
  return alignment;
}

/** A word that survives only in a sentence about something else has not survived. */
function isStray({ matches, origins }: TextAlignment, term: Term): boolean {
  const match = matches.get(term);
  if (!match) return false;
  const { clause } = match.term;
  const home = term.clause.sentence;
  const destinations = (mates: Term[]): Clause[] =>
    mates
      .map((mate) => (mate === term ? undefined : matches.get(mate)?.term.clause))
      .filter((other) => other !== undefined);

  // Two sentences were merged, and this one's verb or name is all that the other lacked.
  const merged = clause.sentence.terms.some(
    (other) => Math.abs((origins.get(other)?.clause.sentence.index ?? -9) - home.index) === 1,
  );
  const leads = clause.imperative && clause.terms[0] === match.term && term.negated === match.term.negated;
  if (
    merged &&
    !match.shared &&
    term.clause.mood === 'directive' &&
    (term.type === 'literal' || (leads && match.likeness === 1))
  )
    return false;
  // "Email the reporter" does not live on in "the reporter's ticket".
  if (match.shared && match.likeness < 1 && !leads && !term.quantity && isVerb(term.key)) return true;

  const clauseMates = destinations(term.clause.terms);
  const inStatement = clauseMates.filter((other) => other.statement === clause.statement).length;
  const tookOurs = clause.sentence.terms.some((other) => origins.get(other)?.clause.sentence === home);
  const livesElsewhere = term.clause.terms.some((mate) => matches.get(mate)?.shared === false);
  if (match.shared && livesElsewhere && !tookOurs && term.type !== 'literal') return true;
  if (match.shared && (match.likeness < 1 || term.quantity))
    return !clauseMates.includes(clause) || NARROWING.has(term.text);
  if (match.likeness < 1 && clauseMates.length > 1 && inStatement === 0) return true;
  // A loose synonym is chance if it is all that a clause has in common with one that other words went to.
  const isClaimed = (other: Term): boolean => (origins.get(other)?.clause ?? term.clause) !== term.clause;
  const isLone = match.likeness < 1 && term.clause.terms.length > 2 && !clauseMates.includes(clause) && !leads;
  if (isLone && clause.terms.some(isClaimed)) return true;
  if (home.terms.length === 1 && (!match.shared || term.type === 'literal')) return false;
  if (!match.shared && inStatement > 0) return false;

  const sentenceMates = destinations(home.terms);
  const inSentence = sentenceMates.filter((other) => other.sentence === clause.sentence).length;
  // A sentence that took none of our terms can still say the same, but then it has most of them.
  if (!tookOurs) return (inStatement + 1) * 3 < term.clause.terms.length * 2 || inSentence * 2 < home.terms.length - 1;
  if (inSentence > 0 || sentenceMates.some((other) => Math.abs(other.sentence.index - clause.sentence.index) === 1))
    return false;
  return clause.terms.filter((other) => origins.has(other)).length > 2;
}

/** "Estimated time of arrival" is "ETA". */
function matchAcronyms({ after, matches, origins, neighbours }: TextAlignment, sentence: Sentence): void {
  for (const acronym of neighbours
    .get(sentence)
    ?.slice(0, 2)
    .flatMap((neighbour) => neighbour.terms) ?? []) {
    if (origins.has(acronym) || !/^[A-Z]{2,5}s?$/.test(after.text.slice(acronym.start, acronym.end))) continue;
    for (const skipped of [/^$/, /^(?:of|and|the)$/]) {
      const words = sentence.tokens.filter((token) => !skipped.test(token.text));
      const at = words
        .map((token) => token.text.charAt(0))
        .join('')
        .indexOf(after.text.slice(acronym.start, acronym.end).replace(/s$/, '').toLowerCase());
      const starts = at < 0 ? [] : words.slice(at, at + acronym.key.length).map((token) => token.start);
      const spelled = sentence.terms.filter((term) => starts.includes(term.start));
      if (spelled.length < 2 || spelled.some((term) => matches.has(term))) continue;
      for (const term of spelled) {
        matches.set(term, { term: acronym, likeness: 0.7, shared: false });
        origins.set(acronym, term);
      }
    }
  }
}

/** "Plain text" is "plaintext", and "failover" is "fail over". */
function matchCompounds({ before, after, matches, origins, neighbours }: TextAlignment, sentence: Sentence): void {
  const joined = ({ text }: ReadText, term: Term): string =>
    /^([a-z]+)[ -]([a-z]+)/i
      .exec(text.slice(term.start, term.start + 40))
      ?.slice(1)
      .join('')
      .toLowerCase() ?? '';
  const missing = sentence.terms.filter((term) => !matches.has(term));
  if (missing.length === 0) return;
  const fresh = (neighbours.get(sentence) ?? [])
    .slice(0, 2)
    .flatMap((other) => other.terms.filter((term) => !origins.has(term)));
  const byText = new Map(fresh.map((term) => [term.text, term]));
  const byJoined = new Map(fresh.map((term) => [joined(after, term), term]));
  for (const [at, term] of missing.entries()) {
    const whole = byText.get(joined(before, term));
    const partner = whole ?? byJoined.get(term.text);
    if (!partner) continue;
    origins.set(partner, term);
    const secondHalf = whole && missing[at + 1]?.start === term.end + 1 ? missing[at + 1] : undefined;
    for (const part of [term, secondHalf]) if (part) matches.set(part, { term: partner, likeness: 1, shared: false });
  }
}
