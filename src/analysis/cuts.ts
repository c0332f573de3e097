import { editValues } from '../formats/document.js';
import type { Document, ValueEdit } from '../formats/format.js';
import { type Splice, spliced } from '../formats/outline.js';
import type { Range } from '../model/draft.js';
import type { Redundancy } from '../model/schemas/explanation.js';

/** Something to take out of an output: a stretch of a text, or a value, for which a shorter one may stand. */
export type Cut = Splice | (Range & ValueEdit);

/** One kind of redundancy at one path, before it is measured. */
export interface Repetition extends Omit<Redundancy, 'saves' | 'count'> {
  cuts: Cut[];
}

/** Gathers cuts under what they have in common. */
export class Repetitions {
  private readonly groups = new Map<string, Repetition>();

  add(about: Omit<Repetition, 'cuts'>, cut: Cut): void {
    const key = [about.kind, about.path, about.of, about.protectedBy].join('\0');
    const group = this.groups.get(key) ?? { ...about, cuts: [] };
    group.cuts.push(cut);
    this.groups.set(key, group);
  }

  longestFirst(): Repetition[] {
    return [...this.groups.values()]
      .map((group) => ({ group, length: group.cuts.reduce((sum, { start, end }) => sum + end - start, 0) }))
      .sort((a, b) => b.length - a.length)
      .map(({ group }) => group);
  }
}

export function withCuts(document: Document, cuts: readonly Cut[]): string {
  return document.json
    ? editValues(document, cuts as readonly ValueEdit[])
    : spliced(document.source, cuts as Splice[]);
}
