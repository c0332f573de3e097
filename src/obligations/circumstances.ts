import { isHeavy, type Rewrite } from './counterpart.js';
import { DETERMINERS, isActor, VAGUE } from './english/words.js';
import { deedOf } from './read/agent.js';
import type { Clause, Token } from './read/model.js';
import { predicts } from './read/mood.js';
import type { Facts } from './signal.js';

/** How freely the sentence was rewritten. A small difference says more in a sentence that is otherwise the same. */
export function circumstancesOf(rewrite: Rewrite): Facts {
  const { sentence, added, missing, tokens, counterparts } = rewrite;
  const articles = (list: Token[]): number => list.filter((token) => DETERMINERS.has(token.text)).length;
  const vague = (list: Token[]): number =>
    list.filter((token) => VAGUE.has(token.text) || token.cue === 'hedge' || token.cue === 'some').length;
  const eighths = (count: number): number => Math.min(4, Math.floor((8 * count) / (sentence.terms.length + 1)));
  const terms = counterparts.reduce((sum, other) => sum + other.terms.length, 0);
  return {
    added: Math.min(Math.ceil(added.filter(isHeavy).length / 2), 3),
    reworded: eighths(Math.min(missing.length, added.length)),
    cut: eighths(missing.filter((term) => term.clause.mood === 'directive' && isHeavy(term)).length - added.length),
    explanationCut: eighths(missing.filter((term) => term.clause.mood !== 'directive').length) > 1,
    terse:
      terms * 2 > sentence.terms.length &&
      articles(sentence.tokens) > 0 &&
      articles(tokens) * 8 < terms &&
      articles(tokens) * 3 < articles(sentence.tokens),
    length: Math.min(4, Math.floor(sentence.terms.length / 5)),
    // Shorthand piles up nouns, and a shorter copy of it drops some at no cost.
    shorthand: sentence.terms.length > 5 && articles(sentence.tokens) * 8 < sentence.terms.length,
    vaguer: vague(tokens) > vague(sentence.tokens),
    addedBeside: Math.min(2, addedBeside(rewrite)),
    chainedNow: counterparts.some(({ text }) => text.includes('&&')) && !sentence.text.includes('&&'),
  };
}

/** New words in what became of the sentences on either side, which may now say what this one said. */
function addedBeside({ alignment, sentence, counterparts }: Rewrite): number {
  const { before, neighbours, origins } = alignment;
  return [before.sentences[sentence.index - 1], before.sentences[sentence.index + 1]]
    .flatMap((other) => (other && neighbours.get(other)?.[0]) ?? [])
    .flatMap((other) => (counterparts.includes(other) ? [] : other.terms))
    .filter((term) => !origins.has(term)).length;
}

/** How little of the sentence was touched. Each test weighs this in its own way. */
export function extentOf({ surgical, missing, added }: Rewrite, { mood }: Clause): Facts {
  return {
    oneEdit: surgical,
    sameWords: missing.length + added.length === 0,
    nothingGone: missing.length === 0,
    nothingNew: added.length === 0,
    describes: mood === 'descriptive',
  };
}

/** How much the clause bound the reader in the first place. */
export function standingOf(clause: Clause): Facts {
  return {
    mood: clause.sentence.form === 'heading' ? 'heading' : clause.mood,
    predicts: clause.mood === 'descriptive' && predicts(clause),
    assigns: clause.role === 'main' && deedOf(clause)?.agent.some(isActor),
    opening: clause.sentence.index === 0 && clause.mood !== 'directive',
    exclaims: clause.sentence.text.endsWith('!'),
  };
}
