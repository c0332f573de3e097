/** Union-find. A member that was never joined is a set of its own. */
export class DisjointSets<T> {
  private readonly parents = new Map<T, T>();

  rootOf(member: T): T {
    let root = member;
    for (let parent = this.parents.get(root); parent !== undefined; parent = this.parents.get(root)) root = parent;
    if (root !== member) this.parents.set(member, root);
    return root;
  }

  join(member: T, other: T): void {
    const [from, to] = [this.rootOf(member), this.rootOf(other)];
    if (from !== to) this.parents.set(from, to);
  }
}
