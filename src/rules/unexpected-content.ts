import { preview } from '../compare/preview.js';
import { select } from '../compare/select.js';
import { appliesTo, isAbsence, labelOf, promiseId } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import { clip, collapseWhitespace, listed } from '../model/wording.js';
import type { Comparison } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'unexpected-content'> = {
  id: 'unexpected-content',
  severity: 'fail',
  waivedBy: 'path',
  onOutput,
};

function onOutput({ contract, workload, candidate }: Comparison): Violation[] {
  return contract.require.flatMap((requirement): Violation | Violation[] => {
    if (!isAbsence(requirement) || !appliesTo(requirement, workload)) return [];
    const promise = promiseId('require', requirement);
    const path = labelOf(requirement.path);
    const selections = select(candidate, requirement.path);
    const about = { next: 'Take it out of the output.', promise, retires: [promise] };
    if (candidate.json) {
      return selections.map(({ location, value }) => ({
        location,
        message: `Nothing may be at ${path}.`,
        after: preview(value),
        explains: { subtree: location },
        ...about,
      }));
    }
    const texts = selections.map(({ value }) => clip(String(value).trim(), 200)).filter(Boolean);
    const message = path === '$' ? 'The output must be empty.' : 'This must not be in the output.';
    const lines = selections.flatMap(({ stable }) =>
      String(stable).split('\n').map(collapseWhitespace).filter(Boolean),
    );
    return texts.length > 0
      ? { path, message, after: listed(texts, 3, '\n'), lost: { items: lines, among: [] }, ...about }
      : [];
  });
}
