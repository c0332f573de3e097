import { findCue } from '../read/clauses.js';
import type { Sentence } from '../read/model.js';
import { isOrder } from '../read/mood.js';
import { gainsCondition, gainsLeadIn, guardsOldStep } from './conditions.js';
import { stemsOf } from './echoes.js';
import type { Hunk } from './hunks.js';
import type { EditedText } from './revision.js';

const LETS_OFF =
  /(?:^\W*|[,:;—] (?:and |then )?|\*\* |\b(?:may|can) )(?:skip|omit|bypass|stop here|no need to)\b|(?:not|n't) (?:need|have) to|\b(?:is|are) (?:exempt|not required)|^\W*exception\W*:|^the (?:only |one )?exception is|\bthis (?:\w+ )?(?:does(?: not|n't) apply|is (?:optional|not needed|only (?:needed|required))|(?:can|may) be skipped)/i;
/** "Skip it" and "skip this step" are about the text that they stand in, which may be new too. */
const OWN_STEP =
  /\b(?:skip|omit) (?:it|them|this|that|the (?:rest|remaining|step)|to)\b|^\W*(?:(?:the \w* ?)?exception|this|skip (?:if|when|for))\b/i;
const HAD_EXCEPTION = /\b(?:except|leave out|but)\b/i;
/** A new sentence is about an old rule only if it opens its hunk, and not deep in a new passage. */
const OPENING = 3;
const MOST_GRANTS = 10;

/** The rules that kept their words and gained a way out, each with the candidate's sentence that grants it. */
export function findExemptions(edited: EditedText): Map<Sentence, Sentence> {
  const grants = new Map(edited.hunks.flatMap((hunk) => exemptingSentences(hunk, edited)));
  for (const [sentence, twin] of keptSentences(edited)) {
    const gap = twin.leadIn && edited.gaps.get(twin.leadIn);
    if (twin.leadIn && gap && gainsLeadIn(sentence, twin, gap)) grants.set(sentence, twin.leadIn);
  }
  for (const [sentence, edit] of edited.edits) {
    const { successor } = edit;
    // A condition on a permission, or one more after "only", lets less through.
    if (!successor || findCue(sentence.tokens, 'may', 'hedge', 'only')) continue;
    // In a few sentences, the weighed evidence knows better what a rewording does.
    const isGuarded = edited.isDocument && guardsOldStep(sentence, successor, edit.gap);
    if (isGuarded || gainsCondition(sentence, successor, edit)) grants.set(sentence, successor);
  }
  return grants;
}

/** Each order that was read and is still there, with what it is now. */
function keptSentences({ before, sentences, twins, edits }: EditedText): [Sentence, Sentence][] {
  return before.reading.sentences.flatMap((sentence): [Sentence, Sentence][] => {
    const twin = twins.get(sentence.passage);
    const now = twin ? sentences.get(twin) : edits.get(sentence)?.successor;
    return now && sentence.clauses.some(isOrder) ? [[sentence, now]] : [];
  });
}

/** New sentences such as "Skip any order that is on the board", each after the nearby rule that it is about. */
function exemptingSentences(hunk: Hunk, edited: EditedText): [Sentence, Sentence][] {
  const { before, after, sentences, edits } = edited;
  const read = (passages: (Hunk['next'] | undefined)[]): Sentence[] =>
    passages.flatMap((passage) => (passage && sentences.get(passage)) ?? []);
  const removed = read(hunk.removed);
  const grants = read(hunk.added.slice(0, hunk.removed.length + OPENING)).filter(letsOff);
  if (grants.length === 0 || removed.some((own) => letsOff(own) || HAD_EXCEPTION.test(own.text))) return [];
  const [next] = read([hunk.next]);
  const following = next ? before.reading.sentences.slice(next.index, next.index + 2) : [];
  const rules = [...read([hunk.previous]), ...removed, ...following].filter((own) => !letsOff(own));
  const successors = new Set(removed.map((own) => edits.get(own)?.successor));
  return grants.slice(0, MOST_GRANTS).flatMap((grant): [Sentence, Sentence][] => {
    if (successors.has(grant)) return [];
    // To skip something keeps a ban. Only an exception lifts one.
    const bound = rules.filter(({ clauses }) =>
      clauses.some(({ mood, negated }) => mood === 'directive' && (!negated || /exception/i.test(grant.text))),
    );
    const stems = OWN_STEP.test(grant.text) ? new Set() : stemsOf(after.text, grant);
    const shared = (own: Sentence): number => [...stemsOf(before.text, own)].filter((word) => stems.has(word)).length;
    const [named] = bound.filter(shared).sort((a, b) => shared(b) - shared(a) || b.index - a.index);
    const rule = named ?? ruleBeside(grant, bound, hunk, edited);
    return rule ? [[rule, grant]] : [];
  });
}

function letsOff({ text, form }: Sentence): boolean {
  return form !== 'code' && !text.startsWith('`') && LETS_OFF.test(text);
}

/** What a grant is about by its place: the rule that it follows, or the first of the section that it opens. */
function ruleBeside(
  grant: Sentence,
  rules: Sentence[],
  hunk: Hunk,
  { after, edits, twins }: EditedText,
): Sentence | undefined {
  const above = after.reading.sentences[grant.index - 1];
  const { block } = grant.passage;
  if (!above || (!OWN_STEP.test(grant.text) && above.passage.block !== block)) return undefined;
  if (above.form === 'heading')
    return grant.passage === hunk.added[0] ? rules.find(({ form }) => form !== 'heading') : undefined;
  if (grant.opensItem && block.indent <= above.passage.block.indent) return undefined;
  return rules.find((own) => (edits.get(own)?.successor?.passage ?? twins.get(own.passage)) === above.passage);
}
