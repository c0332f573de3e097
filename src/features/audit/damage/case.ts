import { documentOf } from '../../../compare/decode.js';
import { mergeRanges } from '../../../compare/ranges.js';
import { containsText, select } from '../../../compare/select.js';
import { type View, viewOf } from '../../../compare/view.js';
import { valueAfter } from '../../../formats/document.js';
import { type Contract, detailKey } from '../../../model/contract.js';
import { generalPathOf, type Location, startsWith, treeOf } from '../../../model/location.js';
import type { Projection } from '../../../model/schemas/contract.js';
import type { Snapshot } from '../../../model/snapshot.js';
import { equalValues, isEmpty, valueAt } from '../../../model/value.js';
import { hiddenItems } from '../../../rules/shared/bounded-lists.js';
import { comparisonOf } from '../../../rules/shared/comparison.js';
import { inputSchemasIn } from '../../../rules/shared/input-schemas.js';
import { detailView } from '../../../rules/shared/projection-detail.js';
import { listsOf } from '../../../rules/shared/projection-items.js';
import { arrangementDamage } from './arrangement.js';
import type { Damage } from './damage.js';
import { factDamage } from './facts.js';
import { textDamage } from './text.js';
import { structuredDamage } from './values.js';

export interface CaseDamage extends Damage {
  /** The projection whose detail output is damaged; absent for the view. */
  detailOf?: Projection;
  /** It hits an item that the view omits, for which the view's promises hold. */
  isInItem?: boolean;
}

/** All the damage that a recorded case can take, in its view and in its detail outputs. */
export function caseDamage(contract: Contract, snapshot: Snapshot): CaseDamage[] {
  const view = viewOf(snapshot, contract);
  if (!view) return [];
  const keys = contract.projections.map(detailKey);
  const details = contract.projections.filter((_, index) => keys.indexOf(keys[index] as string) === index);
  return [
    ...outputDamage(view, contract),
    ...arrangementDamage(view, contract),
    ...details.flatMap((projection) => detailDamage(contract, snapshot, view, projection)),
  ];
}

export function damagedSnapshot(contract: Contract, snapshot: Snapshot, damage: CaseDamage): Snapshot {
  const { exit, outputs } = snapshot;
  if (!damage.detailOf) return withReachableDetails(contract, { stdout: damage.apply(), exit, outputs });
  const key = detailKey(damage.detailOf);
  return { ...snapshot, outputs: { ...outputs, [key]: { stdout: damage.apply(), exit: outputs?.[key]?.exit ?? 0 } } };
}

/** Whether the damaged output says what the damage meant, and no more. Not every format can print every value. */
export function isAsMeant(contract: Contract, snapshot: Snapshot, damage: CaseDamage, damaged: Snapshot): boolean {
  const [before, after] = [snapshot, damaged].map((side) => documentOf(side, contract));
  if (!before || !damage.edits || damage.detailOf) return true;
  return equalValues(after?.json?.exact, valueAfter(before, damage.edits()));
}

/** A view that lost its detail command has no detail output either. */
function withReachableDetails(contract: Contract, snapshot: Snapshot): Snapshot {
  const view = viewOf(snapshot, contract);
  for (const projection of contract.projections) {
    const { from } = projection.detail;
    if (view && from && isEmpty(select(view, from)[0]?.value ?? null))
      snapshot.outputs = { ...snapshot.outputs, [detailKey(projection)]: null };
  }
  return snapshot;
}

function outputDamage(view: View, contract: Contract): Damage[] {
  const { instructions, obligations, facts, forms } = contract;
  const declared = [...instructions, ...obligations.flatMap((obligation) => obligation.in ?? [])].flatMap((selector) =>
    select(view, selector),
  );
  if (!view.json) {
    const ranges = mergeRanges(declared.flatMap(({ range }) => range ?? []));
    return [...textDamage(view, ranges), ...(facts.length + forms.length > 0 ? factDamage(view, contract) : [])];
  }
  const treeAt = (places: { location?: Location }[]) => treeOf(places.map(({ location = [] }) => location));
  const inputSchemas = treeAt(inputSchemasIn(view, contract));
  return [...structuredDamage(view, { instructions: treeAt(declared), inputSchemas, facts, forms })];
}

/** A detail output is the way back to what the view omits, so only damage to that is a loss. */
function detailDamage(contract: Contract, snapshot: Snapshot, view: View, projection: Projection): CaseDamage[] {
  const detail = detailView(snapshot, projection, contract);
  if (!detail) return [];
  const lists = contract.projections
    .filter((other) => detailKey(other) === detailKey(projection))
    .flatMap((other) => boundedLists(contract, snapshot, view, detail, other));
  const isOnlyInDetail = ({ kind, location, hit }: Damage): boolean => {
    if (!location) return ['remove-line', 'shorten-list', 'remove-section'].includes(kind) && !containsText(view, hit);
    return kind === 'drop-key' && valueAt(view.json?.plain, location) === undefined;
  };

  return outputDamage(detail, contract).flatMap((damage): CaseDamage[] => {
    const { kind, location = [] } = damage;
    const own = { ...damage, detailOf: projection };
    if (kind === 'truncate') return [own];
    const list = lists.find(({ inDetail }) => startsWith(location, inDetail));
    if (!list) return isOnlyInDetail(damage) ? [own] : [];
    const index = location[list.inDetail.length];
    if (index === undefined ? list.omitted.size === 0 : !list.omitted.has(index as number)) return [];
    const [from, to] = [generalPathOf(list.inDetail), generalPathOf(list.inView)];
    const subjects = () => damage.subjects().map((path) => (path as string).replace(from, () => to));
    return [{ ...own, isInItem: true, subjects }];
  });
}

interface OmittingList {
  inView: Location;
  inDetail: Location;
  /** The indices, in the detail, of the items that the view omits. */
  omitted: Set<number>;
}

function boundedLists(
  contract: Contract,
  snapshot: Snapshot,
  view: View,
  detail: View,
  projection: Projection,
): OmittingList[] {
  if (!projection.items) return [];
  const shown = listsOf(view, projection.items);
  const hidden = hiddenItems(
    projection,
    comparisonOf(contract, '', view, view, { base: snapshot, candidate: snapshot }),
  );
  return listsOf(detail, projection.detail.items ?? projection.items).flatMap(({ location: inDetail }, at) => {
    const inView = shown[at]?.location;
    if (!inView || !inDetail) return [];
    return { inView, inDetail, omitted: new Set(hidden.find(({ list }) => startsWith(list, inView))?.indices) };
  });
}
