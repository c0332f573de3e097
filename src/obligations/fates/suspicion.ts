import type { Range } from '../../model/draft.js';
import type { ObligationKind } from '../../model/obligation.js';
import type { Purpose } from '../document/purpose.js';
import type { EditedText } from '../edits/revision.js';
import type { SentenceEdit } from '../edits/sentence-edit.js';
import type { Evidence } from '../evidence.js';
import type { Sentence } from '../read/model.js';

/** Words of the baseline that may have been an obligation, and are gone or weaker. */
export interface Suspicion extends Range {
  kind: ObligationKind;
  /** Roughly the log-odds of a loss. */
  score: number;
  /** It is a plain edit, which takes no weighing. */
  isPlain: boolean;
}

export const LOST_FROM = 0;
/** The most that a suspect can score. */
export const LIKELY = -0.1;
export const SUSPECTED_FROM = -2.3;

/** All that is known of one sentence of the baseline. */
export interface SentenceCase {
  sentence: Sentence;
  purpose: Purpose;
  /** Undefined if its own words are unchanged. */
  edit: SentenceEdit | undefined;
  /** The candidate's sentence that lets some cases off. */
  grant: Sentence | undefined;
  evidence: Evidence[];
  edited: EditedText;
}

/** What a score loses by where the sentence stands. */
export const DISCOUNTS: Record<Purpose, number> = {
  prose: 0,
  command: 0,
  template: 0.3,
  data: 0.8,
  heading: 2,
  recap: 2.5,
  sample: 3,
  example: 3,
  background: 3,
};

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}
