import { Alignment } from '../compare/align.js';
import { nodeAt, type Selection } from '../compare/select.js';
import type { View } from '../compare/view.js';
import type { Contract } from '../model/contract.js';
import { type Location, LocationTree } from '../model/location.js';
import { valueAt } from '../model/value.js';

/** What the content rules read: two decoded outputs under one contract. */
export interface Comparison {
  contract: Contract;
  workload: string;
  candidate: View;
  /** Absent when there is nothing to compare with, and only the contract's absolute promises apply. */
  base?: { view: View; alignment: Alignment };
  /** The baseline's lists whose missing items a projection answers for. */
  projected: LocationTree<true>;
}

export function comparisonOf(
  contract: Contract,
  workload: string,
  base: View | undefined,
  candidate: View,
): Comparison {
  return {
    contract,
    workload,
    candidate,
    base: base && { view: base, alignment: new Alignment(base, candidate, contract.identity) },
    projected: new LocationTree(),
  };
}

export type Fate =
  | { is: 'kept'; now: Selection }
  /** With the candidate's list, if the location was an item that left it. */
  | { is: 'gone'; list?: Selection }
  /** Its item left a bounded view; the projection looks for it in the detail. */
  | { is: 'projected' };

/** What became of a location of the baseline. */
export function fateOf(location: Location, { base, candidate, projected }: Required<Comparison>): Fate {
  const followed = base.alignment.follow(location);
  if ('to' in followed) return { is: 'kept', now: nodeAt(candidate, followed.to) };
  const parent = followed.goneAt.slice(0, -1);
  if (projected.find(parent)?.mark) return { is: 'projected' };
  const list = base.alignment.follow(parent);
  const leftList =
    followed.goneAt.length === location.length && 'to' in list && Array.isArray(valueAt(candidate.masked, list.to));
  return leftList ? { is: 'gone', list: nodeAt(candidate, list.to) } : { is: 'gone' };
}

export function hasBase(comparison: Comparison): comparison is Required<Comparison> {
  return comparison.base !== undefined;
}
