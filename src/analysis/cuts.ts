import type { Range } from '../model/draft.js';
import type { Redundancy } from '../model/schemas/explanation.js';
import type { Part } from './parts.js';

/** Something to take out of an output: a stretch to replace, or a member of an object to drop with its comma. */
export type Cut = (Range & { replacement: string }) | Part;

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

export function withCuts(text: string, cuts: readonly Cut[]): string {
  const dropped = new Set(cuts.filter((cut) => 'kind' in cut));
  const objects = new Set([...dropped].map(({ parent }) => parent as Part));
  const edits = [
    ...cuts.filter((cut) => 'replacement' in cut),
    ...[...objects].flatMap((object) => memberRanges(object, dropped).map((range) => ({ ...range, replacement: '' }))),
  ].sort((a, b) => a.start - b.start || b.end - a.end);
  let result = '';
  let position = 0;
  for (const { start, end, replacement } of edits) {
    if (start >= position) result += text.slice(position, start) + replacement;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** A member goes with the comma after it; those after the last that stays go with the comma before them. */
function memberRanges({ children, valueStart, end }: Part, dropped: ReadonlySet<Part>): Range[] {
  const lastKept = children.findLastIndex((member) => !dropped.has(member));
  if (lastKept < 0) return [{ start: valueStart + 1, end: end - 1 }];
  return children.flatMap((member, index) => {
    if (!dropped.has(member)) return [];
    return index < lastKept
      ? { start: member.start, end: (children[index + 1] as Part).start }
      : { start: (children[index - 1] as Part).end, end: member.end };
  });
}
