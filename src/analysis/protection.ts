import { listPath } from '../compare/align.js';
import { factsIn } from '../compare/facts.js';
import { tracePath } from '../compare/jsonpath.js';
import { mergeRanges, overlapping } from '../compare/ranges.js';
import { select, selectsNodes } from '../compare/select.js';
import { type View, viewOf } from '../compare/view.js';
import { isStructured } from '../formats/document.js';
import { offsetsIn, type Part } from '../formats/outline.js';
import type { RequiredSubject } from '../model/contract.js';
import { type Contract, isRequiredText, requirementsFor, subjectOf } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import { type Location, LocationTree, type Step } from '../model/location.js';
import type { Selector } from '../model/schemas/contract.js';
import type { Capture } from '../model/snapshot.js';
import { childrenOf, type Value, valueAt } from '../model/value.js';
import { escapeRegExp } from '../model/wording.js';
import { pathsRequiredBy } from './schema-paths.js';

/** A selector of a contract, with the key that it stands under. */
interface Claim {
  key: keyof Contract;
  selector: Selector;
  /** All that is below it counts too, and not only its presence. */
  isDeep: boolean;
}

interface Guard {
  key: string;
  /** Protects all that is below. */
  deepKey?: string;
  /** Protects what the baseline has below: `..*` holds a new key only once it is recorded. */
  subtreeKey?: string;
}

/** Says which contract key, if any, names a part of an output or something in it. */
export interface Protection {
  ofPart(part: Part): string | undefined;
  /** For a text. */
  ofRange(range: Range): string | undefined;
}

export function protectionOf(
  output: Capture,
  reference: Capture,
  root: Part,
  contracts: readonly Contract[],
  workload: string,
): Protection {
  const guards = new LocationTree<Guard>();
  const ranges: [string, Range[]][] = [];
  const offsetOf = offsetsIn(output.stdout);
  for (const contract of contracts) {
    const view = viewOf(output, contract);
    if (!view) continue;
    for (const claim of claimsOf(contract, workload)) {
      if (view.json) guard(guards, view, claim);
      else {
        const selected = select(view, claim.selector).flatMap(({ range }) => range ?? []);
        const factsOf = ({ start, end }: Range): Range[] => factsIn(view.text.slice(start, end), start);
        const found = claim.key === 'facts' ? selected.flatMap(factsOf) : selected;
        ranges.push([
          claim.key,
          mergeRanges(found.map(({ start, end }) => ({ start: offsetOf(start), end: offsetOf(end) }))),
        ]);
      }
    }
  }

  const keys = new Map<Part, string>();
  const spread = (
    part: Part,
    node: LocationTree<Guard> | undefined,
    shape: PathTree | undefined,
    above?: Guard,
  ): void => {
    const deepKey = above?.deepKey ?? node?.mark?.deepKey;
    const subtreeKey = shape && (above?.subtreeKey ?? node?.mark?.subtreeKey);
    const key = deepKey ?? subtreeKey ?? node?.mark?.key;
    if (!key) return;
    keys.set(part, key);
    for (const child of part.children) {
      const step = child.step as Step;
      spread(child, node?.children?.get(step), shape?.children?.get(inShape(step)), { key, deepKey, subtreeKey });
    }
  };
  const recorded = contracts[0] && viewOf(reference, contracts[0]);
  spread(root, guards, shapeOf(recorded?.json?.plain ?? null));
  const ofRange = (range: Range): string | undefined =>
    ranges.find(([, merged]) => overlapping(merged, range).length > 0)?.[0];
  return { ofRange, ofPart: (part) => keys.get(part) ?? ofRange(part) };
}

/** The paths that a value has, with all items of a list as one. */
type PathTree = LocationTree<never>;

const inShape = (step: Step): Step => (typeof step === 'number' ? 0 : step);

function shapeOf(value: Value, shape: PathTree = new LocationTree()): PathTree {
  for (const [step, child] of childrenOf(value)) shapeOf(child, shape.reach([inShape(step)]));
  return shape;
}

function claimsOf(contract: Contract, workload: string): Claim[] {
  const claims = (key: Claim['key'], isDeep: boolean, selectors: (RequiredSubject | undefined)[]): Claim[] =>
    selectors.flatMap((selector) => (selector ? { key, isDeep, selector: asSelector(selector) } : []));
  const requirements = requirementsFor(contract, workload);
  const valued = requirements.flatMap((entry) =>
    typeof entry === 'object' && 'path' in entry && (entry.equals !== undefined || entry.sameAs)
      ? [entry.path, entry.sameAs]
      : [],
  );
  const identities = Object.entries(contract.identity).flatMap(([path, names]) =>
    [names].flat().map((name) => `${listPath(path)}[*][${JSON.stringify(name)}]`),
  );
  return [
    ...claims('digests', true, contract.digests),
    ...claims('instructions', true, contract.instructions),
    // An obligation that may stand anywhere claims only its own words.
    ...contract.obligations.flatMap(({ in: place = '$', anyOf }) =>
      claims(
        'obligations',
        true,
        place === '$' ? anyOf.map((entry) => (typeof entry === 'string' ? { text: entry } : entry)) : [place],
      ),
    ),
    ...claims('require', true, valued),
    ...claims('require', false, requirements.map(subjectOf)),
    ...contract.projections.flatMap(({ items, total, returned, omitted, detail }) =>
      claims('projections', false, [items, total, returned, omitted, detail.from]),
    ),
    ...claims('identity', false, identities),
    ...claims('schema', false, pathsRequiredBy((contract.schema ?? null) as Value)),
    ...claims('inputSchemas', true, contract.inputSchemas),
    ...claims('facts', true, contract.facts),
    // A form or an order in a text keeps none of it from being cut.
    ...(isStructured(contract)
      ? [...claims('forms', false, contract.forms), ...claims('ordered', false, contract.ordered)]
      : []),
  ];
}

function asSelector(selector: RequiredSubject): Selector {
  if (!isRequiredText(selector)) return selector;
  // A pattern's size is limited.
  const start = [...selector.text.trim()].slice(0, 200).join('');
  return { pattern: escapeRegExp(start).replace(/\s+/g, '\\s+') };
}

function guard(guards: LocationTree<Guard>, view: View, { key, selector, isDeep }: Claim): void {
  const mark = (location: Location): Guard => {
    let node = guards;
    node.mark ??= { key };
    for (const step of location) {
      node = node.reach([step]);
      node.mark ??= { key };
    }
    return node.mark as Guard;
  };
  if (!selectsNodes(view, selector)) {
    for (const { location = [] } of select(view, selector)) mark(location);
    return;
  }
  const root = view.json?.plain ?? null;
  const { reached, selected, wholeSubtrees } = tracePath(selector, root);
  for (const location of reached) mark(location);
  for (const location of selected) {
    const own = mark(location);
    if (isDeep) own.deepKey ??= key;
    if (wholeSubtrees) own.subtreeKey ??= key;
    // No item may leave a list that is required.
    const value = valueAt(root, location);
    if (Array.isArray(value)) for (const [index] of childrenOf(value)) mark([...location, index]);
  }
}
