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

/** Spread would leave room for 16 more steps in each of millions of locations. */
export function below(location: Location, step: Step): Location {
  return location.concat(step);
}

/** Most nodes have one child, for which a Map would take five times the memory. */
class Children<Node> {
  private others: Map<Step, Node> | undefined;

  constructor(
    private readonly firstStep: Step,
    private readonly first: Node,
  ) {}

  get(step: Step): Node | undefined {
    return step === this.firstStep ? this.first : this.others?.get(step);
  }

  add(step: Step, node: Node): void {
    this.others ??= new Map();
    this.others.set(step, node);
  }
}

/** A trie that attaches a mark to some locations. */
export class LocationTree<Mark> {
  mark: Mark | undefined;
  children: Children<LocationTree<Mark>> | undefined;

  /** The node for `location`, made if need be. */
  reach(location: Location): LocationTree<Mark> {
    let node: LocationTree<Mark> = this;
    for (const step of location) {
      node = node.children?.get(step) ?? node.grow(step);
    }
    return node;
  }

  private grow(step: Step): LocationTree<Mark> {
    const child = new LocationTree<Mark>();
    if (this.children) this.children.add(step, child);
    else this.children = new Children(step, child);
    return child;
  }

  find(location: Location): LocationTree<Mark> | undefined {
    let node: LocationTree<Mark> | undefined = this;
    for (const step of location) node = node?.children?.get(step);
    return node;
  }

  /** Whether `location` or one of its ancestors has a mark. */
  covers(location: Location): boolean {
    return this.outermost(location) !== undefined;
  }

  /** The first mark on the way to `location`. */
  outermost(location: Location): Mark | undefined {
    let node: LocationTree<Mark> | undefined = this;
    for (const step of location) {
      if (!node || node.mark !== undefined) break;
      node = node.children?.get(step);
    }
    return node?.mark;
  }
}

export function treeOf(locations: Iterable<Location>): LocationTree<true> {
  const tree = new LocationTree<true>();
  for (const location of locations) tree.reach(location).mark = true;
  return tree;
}
