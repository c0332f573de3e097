import type { CaseInput, Judgement } from '../judge/judge.js';
import type { Display } from '../model/schemas/explanation.js';
import { sideBySide } from './side-by-side.js';
import { largestRows, sizeTree } from './size-tree.js';
import { subjectOf } from './subject.js';

/** Past this many characters a page shows a case's changeset only. */
const LARGEST_SHOWN = 2 * 1024 * 1024;

const TREEMAP_ROWS = 40;

/** What the HTML report shows of a case beside its findings. */
export function displayOf(input: CaseInput, judgement: Judgement): Display {
  const { base, candidate } = input;
  if (candidate.aborted || [base, candidate, input.rerun].some((side) => (side?.stdout.length ?? 0) > LARGEST_SHOWN))
    return {};
  const { root, scale, protection } = subjectOf(input);
  return {
    rows: sideBySide(input, judgement),
    tree: largestRows(sizeTree(candidate.stdout, root, 'tokens', scale), TREEMAP_ROWS, protection.ofPart),
  };
}
