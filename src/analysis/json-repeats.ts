import type { View } from '../compare/view.js';
import { locationOf, type Part } from '../formats/outline.js';
import { generalPathOf } from '../model/location.js';
import { childOf, Masked, type Value } from '../model/value.js';
import { clip } from '../model/wording.js';
import { type Repetition, Repetitions } from './cuts.js';
import type { Protection } from './protection.js';

/** A shorter value costs about as much as a reference to it would. */
const LEAST_REPEATED_LENGTH = 20;

/** Fewer items agree by chance too often. */
const LEAST_ITEMS = 3;

const IDENTIFIER = /(^|_)(id|key)$|[a-z]Id$/;

/** All the parts at one path, with `[*]` for every index. */
type Column = Part[];

/**
 * Finds the values that an output says more than once. It goes from the top down, so that a subtree is reported and
 * not its leaves, and the copy that stays is a protected one or else the shallowest.
 */
export function jsonRepeats(text: string, root: Part, view: View, protection: Protection): Repetition[] {
  return new JsonRepeats(text, root, view, protection).find();
}

class JsonRepeats {
  private readonly found = new Repetitions();
  /** Equal values have the same number. */
  private readonly numbers = new Map<Part, number>();
  private readonly signatures = new Map<string, number>();
  private readonly originals = new Map<number, Part>();
  /** In a protected copy that has been reported. */
  private readonly reported = new Set<Part>();
  private readonly dropped = new Set<Part>();

  constructor(
    private readonly text: string,
    private readonly root: Part,
    view: View,
    private readonly protection: Protection,
  ) {
    this.number(root, view.masked);
  }

  find(): Repetition[] {
    for (let parts = [this.root]; parts.length > 0; parts = parts.flatMap(({ children }) => children))
      for (const part of parts) if (this.protection.ofPart(part)) this.originalOf(part);

    for (let level: Column[] = [[this.root]]; level.length > 0; ) {
      level = level.flatMap((owners) => {
        const columns = this.columnsBelow(owners);
        this.findInItems(columns);
        return columns.map((column) => this.findCopies(column));
      });
    }
    return this.found.longestFirst();
  }

  /** A volatile value equals nothing, since it may equal another only today. */
  private number(part: Part, masked: Value | undefined): number {
    const members = part.children.map((child) => {
      const number = this.number(child, childOf(masked, child.step as string));
      return part.kind === 'object' ? `${JSON.stringify(child.step)}:${number}` : number;
    });
    const content =
      part.kind === 'scalar'
        ? this.text.slice(part.valueStart, part.end)
        : (part.kind === 'object' ? members.sort() : members).join();
    const isVolatile = masked === undefined || masked instanceof Masked;
    const signature = isVolatile ? `volatile ${part.valueStart}` : `${part.kind} ${content}`;
    const number = this.signatures.get(signature) ?? this.signatures.size;
    this.signatures.set(signature, number);
    this.numbers.set(part, number);
    return number;
  }

  private numberOf(part: Part): number {
    return this.numbers.get(part) as number;
  }

  /** The copy that stays: `part` itself if it is the first to be seen. */
  private originalOf(part: Part): Part {
    const original = this.originals.get(this.numberOf(part)) ?? part;
    this.originals.set(this.numberOf(part), original);
    return original;
  }

  /** Protected columns and identifiers come first, so that they are the ones that stay. */
  private columnsBelow(owners: Column): Column[] {
    const columns = new Map<string | undefined, Column>();
    for (const owner of owners) {
      for (const child of owner.children) {
        if (this.reported.has(owner)) this.reported.add(child);
        const name = typeof child.step === 'string' ? child.step : undefined;
        const column = columns.get(name) ?? [];
        column.push(child);
        columns.set(name, column);
      }
    }
    const rank = (column: Column): number =>
      (column.some(this.protection.ofPart) ? 2 : 0) + Number(IDENTIFIER.test(String(column[0]?.step)));
    return [...columns.values()].sort((a, b) => rank(b) - rank(a));
  }

  /** Members that are the same in every item of a list, or that equal another member in every item. */
  private findInItems(columns: Column[]): void {
    const byValues = new Map<string, Column>();
    for (const column of columns) {
      const [first] = column as [Part];
      if (column.length < LEAST_ITEMS || typeof first.step !== 'string') continue;
      const isConstant = column.every((part) => this.numberOf(part) === this.numberOf(first));
      if (isConstant && isInEveryItem(column)) {
        for (const part of column.slice(1)) this.report('constant', part);
        continue;
      }
      const values = column.map((part) => `${part.parent?.start} ${this.numberOf(part)}`).join();
      const same = isConstant ? undefined : byValues.get(values);
      if (same) for (const [index, part] of column.entries()) this.report('equal-field', part, same[index]);
      else byValues.set(values, column);
    }
  }

  /** Returns the parts to look further into. */
  private findCopies(column: Column): Column {
    for (const part of column) {
      if (this.dropped.has(part) || (this.reported.has(part) && this.protection.ofPart(part))) continue;
      if (part.end - part.valueStart < LEAST_REPEATED_LENGTH) continue;
      const original = this.originalOf(part);
      if (original === part) continue;
      const isLoneMember = column.length === 1 && typeof part.step === 'string';
      const isScalar = part.kind === 'scalar';
      const kind = !isScalar
        ? 'repeated-subtree'
        : original.parent === part.parent && isLoneMember
          ? 'equal-field'
          : 'repeated-string';
      // In a list, which value stands where is information, so a reference has to stay.
      this.report(kind, part, original, isLoneMember ? undefined : this.numberOf(part) % 1000);
    }
    return column.filter((part) => !this.dropped.has(part));
  }

  private report(kind: Repetition['kind'], part: Part, original?: Part, value?: number): void {
    const protectedBy = this.protection.ofPart(part);
    if (protectedBy && this.reported.has(part)) return;
    (protectedBy ? this.reported : this.dropped).add(part);
    const pathOf = (other: Part): string => clip(generalPathOf(locationOf(other)), 200);
    const cut = { start: part.start, end: part.end, location: locationOf(part), value };
    this.found.add({ kind, path: pathOf(part), of: original && pathOf(original), protectedBy }, cut);
  }
}

/** A member that only some items have says something by being there. */
function isInEveryItem(column: Column): boolean {
  const itemOf = (part: Part): Part => (part.parent && typeof part.step === 'string' ? itemOf(part.parent) : part);
  const lists = new Set(column.map((part) => itemOf(part).parent));
  return column.length === [...lists].reduce((sum, list) => sum + (list?.children.length ?? 0), 0);
}
