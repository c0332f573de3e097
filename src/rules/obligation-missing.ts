import { compilePattern } from '../compare/pattern.js';
import { proseOf, select, selectsNodes } from '../compare/select.js';
import { labelOf, promiseId } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import type { Location } from '../model/location.js';
import type { Obligation } from '../model/schemas/contract.js';
import { clip, collapseWhitespace, listed } from '../model/wording.js';
import { type Comparison, fateOf, hasBase } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'obligation-missing'> = {
  id: 'obligation-missing',
  severity: 'fail',
  waivedBy: 'id',
  liesInCandidate: ({ found }) => found !== undefined,
  onOutput,
};

function onOutput(comparison: Comparison): Violation[] {
  return comparison.contract.obligations.flatMap((obligation) => {
    const { id, in: place = '$', anyOf } = obligation;
    const promise = promiseId('obligations', obligation);
    const wordings = listed(
      anyOf.map((entry) => (typeof entry === 'string' ? `"${entry}"` : `/${entry.pattern}/`)),
      4,
      ' or ',
    );
    const draftAt = (location: Location | undefined, message: string): Violation => ({
      ...(location ? { location } : { path: labelOf(place) }),
      id,
      message,
      next: 'Restore it, or accept the loss with `contract accept`.',
      promise,
      retires: [promise],
    });

    const unmet = select(comparison.candidate, place).flatMap(({ location, value }) => {
      const text = collapseWhitespace(proseOf(value));
      if (isMet(obligation, text)) return [];
      return {
        ...draftAt(location, `The obligation ${id} is not stated: the text lacks ${wordings}.`),
        after: clip(text, 300),
        found: text,
      };
    });
    const gone = placesGone(obligation, comparison).map((location) =>
      draftAt(location, `The place that must state the obligation ${id} (${wordings}) is gone.`),
    );
    return [...unmet, ...gone];
  });
}

function isMet({ anyOf }: Obligation, text: string): boolean {
  return anyOf.some((entry) =>
    typeof entry === 'string' ? containsPhrase(text, entry) : compilePattern(entry.pattern, true).matcher(text).find(),
  );
}

/** The phrase may end inside a word, as `retry` does in "retrying", but not start inside one, nor end inside a number. */
export function containsPhrase(text: string, phrase: string): boolean {
  const [whole, part] = [text, phrase].map((words) => collapseWhitespace(words).toLowerCase()) as [string, string];
  for (let at = whole.indexOf(part); at >= 0; at = whole.indexOf(part, at + 1)) {
    const end = at + part.length;
    const startsInWord = at > 0 && /^[a-z\d]{2}$/.test(whole.slice(at - 1, at + 1));
    if (!startsInWord && !/^\d\d$/.test(whole.slice(end - 1, end + 1))) return true;
  }
  return false;
}

function placesGone({ in: place = '$' }: Obligation, comparison: Comparison): (Location | undefined)[] {
  if (!hasBase(comparison)) return [];
  const before = select(comparison.base.view, place);
  if (!selectsNodes(comparison.candidate, place))
    return select(comparison.candidate, place).length < before.length ? [undefined] : [];
  return before
    .map(({ location }) => location)
    .filter((location) => fateOf(location as Location, comparison).is === 'gone');
}
