import type { Range } from '../model/draft.js';
import type { InstructionComparison, TextChange } from '../model/obligation.js';
import { collapseWhitespace } from '../model/wording.js';
import { splitPassages } from './document/passages.js';
import { diffPassages } from './edits/hunks.js';
import { gatherEvidence } from './evidence.js';
import { locator } from './locate.js';
import { spanOf } from './signal.js';
import { weigh } from './weigh.js';
import WEIGHTS from './weights.json' with { type: 'json' };

/** Finds the obligations of `before` that `after` drops or weakens. */
export function compareInstructions(before: string, after: string): InstructionComparison {
  if (collapseWhitespace(before) === collapseWhitespace(after)) return { changes: [], lost: [], suspected: [] };
  const passages = splitPassages(before);
  const placeOf = locator(before, passages);
  const quote = (text: string, { start, end }: Range): string => text.slice(start, end);
  const { hunks } = diffPassages({ text: before, passages }, { text: after, passages: splitPassages(after) });
  const changes = hunks.map(
    ({ removed, added, previous, next }): TextChange => ({
      ...placeOf(removed.length > 0 ? spanOf(removed) : (previous ?? next ?? spanOf([]))),
      before: quote(before, spanOf(removed)),
      after: quote(after, spanOf(added)),
    }),
  );
  return { changes, ...weigh(before, gatherEvidence(before, after), WEIGHTS) };
}
