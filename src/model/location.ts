/** A member name or an array index. */
export type Step = string | number;

export type Location = readonly Step[];

const SHORTHAND_NAME = /^[A-Za-z_]\w*$/;

function formatStep(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (SHORTHAND_NAME.test(step)) return `.${step}`;
  return `['${JSON.stringify(step).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}']`;
}

/** The JSONPath that selects exactly this location. */
export function pathOf(location: Location): string {
  return `$${location.map(formatStep).join('')}`;
}

/** The JSONPath that selects this location in every item of the arrays on the way. */
export function generalPathOf(location: Location): string {
  return `$${location.map((step) => (typeof step === 'number' ? '[*]' : formatStep(step))).join('')}`;
}

export function startsWith(location: Location, prefix: Location): boolean {
  return prefix.length <= location.length && prefix.every((step, index) => step === location[index]);
}

/** A trie that attaches a mark to some locations. */
export class LocationTree<Mark> {
  mark: Mark | undefined;
  children: Map<Step, LocationTree<Mark>> | undefined;

  /** The node for `location`, made if need be. */
  reach(location: Location): LocationTree<Mark> {
    let node: LocationTree<Mark> = this;
    for (const step of location) {
      node.children ??= new Map();
      const child = node.children.get(step) ?? new LocationTree<Mark>();
      node.children.set(step, child);
      node = child;
    }
    return node;
  }

  find(location: Location): LocationTree<Mark> | undefined {
    let node: LocationTree<Mark> | undefined = this;
    for (const step of location) node = node?.children?.get(step);
    return node;
  }

  /** Whether `location` or one of its ancestors has a mark. */
  covers(location: Location): boolean {
    let node: LocationTree<Mark> | undefined = this;
    for (const step of location) {
      if (!node || node.mark !== undefined) break;
      node = node.children?.get(step);
    }
    return node?.mark !== undefined;
  }
}

export function treeOf(locations: Iterable<Location>): LocationTree<true> {
  const tree = new LocationTree<true>();
  for (const location of locations) tree.reach(location).mark = true;
  return tree;
}
