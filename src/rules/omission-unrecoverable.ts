import { previewItems } from '../compare/preview.js';
import type { View } from '../compare/view.js';
import type { RequiredSubject } from '../model/contract.js';
import { labelOf } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import { counted } from '../model/wording.js';
import type { BoundedList, ProjectionState } from './shared/bounded-lists.js';
import { inProjections } from './shared/bounded-lists.js';
import type { Comparison } from './shared/comparison.js';
import { comparisonOf } from './shared/comparison.js';
import { detailFault } from './shared/projection-detail.js';
import { listsOf } from './shared/projection-items.js';
import { unmetRequirements } from './shared/requirements.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'omission-unrecoverable'> = {
  id: 'omission-unrecoverable',
  severity: 'fail',
  waivedBy: 'path',
  isAboutList: true,
  onOutput,
};

function onOutput(comparison: Comparison): Violation[] {
  return inProjections(comparison, (projection, state) => {
    const { detail, lists } = state;
    const fault = detailFault(comparison.snapshots.candidate, projection, comparison.contract);
    const unkeptBy = (view?: View) => (target: RequiredSubject) => !isKept(target, view, state, comparison);
    const notInView = (projection.reaches ?? []).filter(unkeptBy(comparison.candidate));
    if (!fault) return [...lists.flatMap(unreachable), ...notInView.filter(unkeptBy(detail)).map(unreached)];
    // A view that omits nothing need not print a way back.
    const omitsItems = lists.some(({ inventory, total, now }) => inventory.hiddenCount > 0 || total > now.items.length);
    if (fault.isAbsent && !omitsItems && notInView.length === 0) return [];
    const location = projection.items && listsOf(comparison.candidate, projection.items)[0]?.location;
    return [{ ...fault.draft, ...(location && { location, explains: { itemsOf: location } }) }];
  });
}

/** Whether `view` has a target of `reaches`, judged as an entry of `require` would be. */
function isKept(
  target: RequiredSubject,
  view: View | undefined,
  { baseDetail }: ProjectionState,
  { contract, workload, base }: Comparison,
): boolean {
  const requiring = { ...contract, projections: [], require: [target] };
  const keeps = (before: View | undefined, now: View | undefined): boolean =>
    now !== undefined &&
    Object.values(unmetRequirements(comparisonOf(requiring, workload, before, now))).flat().length === 0;
  const source = [baseDetail, base?.view].find((old) => keeps(undefined, old));
  return keeps(Boolean(source?.json) === Boolean(view?.json) ? source : undefined, view);
}

const unreached = (target: RequiredSubject): Violation => ({
  path: labelOf(target),
  message: "Neither the view nor the detail command's output has all of this.",
  next: 'Show it in one of them, or accept the loss with `contract accept`.',
});

function unreachable({ before, now, inventory: { all, lost, reachable }, total, fault }: BoundedList): Violation[] {
  const location = before?.location ?? now.location;
  const place = { location, explains: { itemsOf: location } };
  const next = 'Make the detail command print every item, or accept the loss with `contract accept`.';
  if (lost.length === 0) {
    const message = `The view counts ${total} items, but only ${reachable} can be reached in it and in the detail.`;
    return !fault && reachable < total ? [{ ...place, message, next }] : [];
  }
  return [
    {
      ...place,
      message: `${counted(lost.length, 'item')} of the baseline can be reached neither in the view nor in the detail.`,
      next: `${next} If they only changed, name the member that identifies them under \`identity\` before you accept.`,
      before: previewItems(lost.map(({ exact }) => exact)),
      lost: { items: lost.map(({ masked }) => masked), among: all.map(({ masked }) => masked) },
    },
  ];
}
