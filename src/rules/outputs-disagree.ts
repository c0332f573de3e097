import { simpleSteps } from '../compare/jsonpath.js';
import { evidenceOf } from '../compare/preview.js';
import { type Selection, select, selectsNodes } from '../compare/select.js';
import { type View, viewOf } from '../compare/view.js';
import { type Agreement, agreementsOf, type Contract, isPattern, labelOf, promiseId } from '../model/contract.js';
import type { Violation } from '../model/draft.js';
import type { Location } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Capture, Partner } from '../model/snapshot.js';
import { childOf, childrenOf, equalValues, isObject, Masked, textOf, type Value } from '../model/value.js';
import { collapseWhitespace, counted } from '../model/wording.js';
import type { Comparison } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'outputs-disagree'> = {
  id: 'outputs-disagree',
  severity: 'fail',
  waivedBy: 'path',
  distinctBy: 'message',
  onOutput,
};

interface Difference {
  below: Location;
  own?: Value;
  other?: Value;
}

function onOutput({ contract, workload, snapshots: { candidate } }: Comparison): Violation[] {
  return agreementsOf(contract, workload).flatMap((agreement) => {
    const partner = candidate?.partners?.get(agreement.sameIn);
    const promise = promiseId('require', agreement);
    return (candidate && partner ? disagreements(agreement, candidate, contract, partner) : []).map((found) => ({
      next: 'Make the two commands agree again.',
      ...found,
      promise,
      retires: [promise],
    }));
  });
}

function disagreements(agreement: Agreement, capture: Capture, contract: Contract, partner: Partner): Violation[] {
  const { path, as = path } = agreement;
  const whole = { path: labelOf(path) };
  const view = maskedByBoth(capture, contract, partner.contract);
  const otherView = maskedByBoth(partner.capture, partner.contract, contract);
  if (!view) return [];
  if (!otherView) {
    const cause = partner.capture.aborted ?? `its output is not ${partner.contract.format}`;
    const next = `Repair ${partner.name} first.`;
    return [{ ...whole, message: `It cannot be compared with ${partner.name}: ${cause}.`, next }];
  }
  const [own, others] = [select(view, path), select(otherView, as)];
  // That is `required-missing`.
  if (own.length === 0 && !maySelectNothing(view, path)) return [];
  // As the promise names it, so that one edit which reaches many commands is one cause.
  const there = labelOf(as) === whole.path ? agreement.sameIn : `${labelOf(as)} in ${agreement.sameIn}`;
  if (others.length === 0 && (own.length > 0 || !maySelectNothing(otherView, as)))
    return [{ ...whole, message: `There is nothing at ${labelOf(as)} in ${agreement.sameIn}.` }];

  const isTyped = (each: View, selector: Selector): boolean => selectsNodes(each, selector) && !each.format.isUntyped;
  const same = isTyped(view, path) && isTyped(otherView, as) ? equalValues : equalAsText;
  const [left, right] = [itemsOf(own, others), itemsOf(others, own)];
  if (left.length !== right.length) {
    const message = `This selects ${counted(left.length, 'value')}, and ${there} has ${right.length}.`;
    return [{ ...whole, message, ...evidenceOf(stableOf(right), stableOf(left)) }];
  }
  return left.flatMap(({ stable, location }, index) =>
    differences(stable, right[index]?.stable, [], same).map(({ below, own: value, other }): Violation => {
      const how = value === undefined ? 'is only in' : other === undefined ? 'is not in' : 'differs from that of';
      return {
        ...(location && selectsNodes(view, path) ? { location: [...location, ...below] } : whole),
        message: `The value ${how} ${there}.`,
        ...evidenceOf(other, value),
        found: value,
      };
    }),
  );
}

/** A stretch of text that one side calls volatile is so in the other. A masked value equals any other. */
function maskedByBoth(capture: Capture, own: Contract, other: Contract): View | undefined {
  const patterns = other.volatile.filter((mask) => isPattern(mask));
  return viewOf(capture, { ...own, volatile: [...own.volatile, ...patterns] });
}

function maySelectNothing(view: View, selector: Selector): boolean {
  return selectsNodes(view, selector) && (simpleSteps(selector)?.includes(null) ?? true);
}

const stableOf = (selections: Selection[]): Value[] => selections.map(({ stable }) => stable);

const isList = ({ stable }: Selection): boolean => Array.isArray(stable);

/** One list on this side stands for its items, if the other side selects those one by one. */
function itemsOf(selections: Selection[], others: Selection[]): Selection[] {
  const [only] = selections;
  if (!only || selections.length > 1 || !isList(only) || others.some(isList)) return selections;
  return childrenOf(only.stable).map(([index, stable]) => ({
    value: stable,
    stable,
    location: only.location && [...only.location, index],
  }));
}

function equalAsText(left: Value, right: Value): boolean {
  return collapseWhitespace(textOf(left)) === collapseWhitespace(textOf(right));
}

function differences(
  own: Value | undefined,
  other: Value | undefined,
  below: Location,
  same: (left: Value, right: Value) => boolean,
): Difference[] {
  if (own === undefined || other === undefined) return [{ below, own, other }];
  if (own instanceof Masked || other instanceof Masked) return [];
  const areLists = Array.isArray(own) && Array.isArray(other) && own.length === other.length;
  if (!areLists && !(isObject(own) && isObject(other))) return same(own, other) ? [] : [{ below, own, other }];
  const steps = new Set([own, other].flatMap((value) => childrenOf(value).map(([step]) => step)));
  return [...steps].flatMap((step) => differences(childOf(own, step), childOf(other, step), [...below, step], same));
}
