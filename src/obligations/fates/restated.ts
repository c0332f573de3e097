import type { Range } from '../../model/draft.js';
import { purposeOf } from '../document/purpose.js';
import { stemsOf } from '../edits/echoes.js';
import type { EditedText } from '../edits/revision.js';

/** The words with which a sentence can rule something out. */
export const FORBIDS =
  /\b(?:not|never|no|none|nothing|nor|cannot|avoid|without|instead|rather|only|unless|until|forbid\w*|prohibit\w*|banned|disallowed|skip|exclude|omit|out of|neither|else|max|at most|limit|at a time|inside|within)\b|<=|n['’]t\b|❌/i;

/** The most of a rule's words that one sentence of the candidate has. An example restates no rule. */
export function restatedShare(stems: Set<string>, { echoes, after }: EditedText, forbids: boolean): number {
  const textOf = ({ start, end }: Range): string => after.text.slice(start, end);
  const [, share = 0] =
    echoes.closest(stems, 5).find(([echo]) => {
      const inContext = `${echo.leadIn ? textOf(echo.leadIn) : ''} ${textOf(echo)}`;
      const isFar = stemsOf(after.text, echo).size > 3 * stems.size + 3;
      return !isFar && purposeOf(after.text, echo) !== 'example' && (!forbids || FORBIDS.test(inContext));
    }) ?? [];
  return share;
}
