import { counted } from '../model/wording.js';

/** A part of the page that can be shortened by leaving out whole entries. */
export interface Section {
  title: string;
  /** What one entry is, for the count of those left out. */
  noun: string;
  /** Markdown, each complete in itself. */
  entries: string[];
  /** Entries are lines of one list or table, under these first lines, rather than blocks. */
  lines?: { header?: string };
  isFolded?: boolean;
  /** Gets its room before the other sections do. */
  isVital?: boolean;
}

const GAP = '\n\n';

const sizeOf = (text: string): number => Buffer.byteLength(text);

function renderSection({ title, lines, isFolded, entries }: Section, count: number): string {
  if (count === 0) return '';
  const body = [...(lines?.header ? [lines.header] : []), ...entries.slice(0, count)].join(lines ? '\n' : GAP);
  return isFolded
    ? `<details><summary>${title} (${entries.length})</summary>${GAP}${body}${GAP}</details>`
    : `### ${title}${GAP}${body}`;
}

function leftOutNote(sections: readonly Section[], countOf: (section: Section) => number): string {
  const counts = new Map<string, number>();
  for (const section of sections) {
    const left = section.entries.length - countOf(section);
    if (left > 0) counts.set(section.noun, (counts.get(section.noun) ?? 0) + left);
  }
  const list = [...counts].map(([noun, count]) => counted(count, noun)).join(', ');
  return list && `_Left out for lack of room: ${list}. The JSON report has them all._`;
}

/** How many of a section's first entries fit in `room` bytes. */
function countThatFits(section: Section, room: number): number {
  let used = sizeOf(GAP + renderSection(section, 1));
  let count = 0;
  while (count < section.entries.length && used <= room) {
    count++;
    used += sizeOf(GAP + (section.entries[count] ?? ''));
  }
  return count;
}

/** The page in at most `limit` bytes. The head and the count of what is left out always stay. */
export function fitPage(head: string, sections: readonly Section[], limit: number): string {
  const page = (countOf: (section: Section) => number): string => {
    const parts = sections.map((section) => renderSection(section, countOf(section)));
    return `${[head, ...parts, leftOutNote(sections, countOf)].filter(Boolean).join(GAP)}\n`;
  };
  const whole = page(({ entries }) => entries.length);
  if (sizeOf(whole) <= limit) return whole;

  let room = limit - sizeOf(page(() => 0));
  const counts = new Map<Section, number>();
  for (const section of sections.toSorted((a, b) => Number(b.isVital ?? false) - Number(a.isVital ?? false))) {
    const count = countThatFits(section, room);
    counts.set(section, count);
    if (count > 0) room -= sizeOf(GAP + renderSection(section, count));
  }
  return page((section) => counts.get(section) ?? 0);
}
