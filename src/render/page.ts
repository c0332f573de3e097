import type { ShownRow, SizeRow } from '../model/schemas/explanation.js';
import type { Verdict } from '../model/verdict.js';
import { clip, counted, formatNumber } from '../model/wording.js';

// What a feature has to say, in the order in which it is read. Every string is text, for the renderer to escape.

export type Tone = Verdict | 'note';

/** In a `message`, backticks mark code. A `place` is code that Markdown introduces with "at". It leaves out a `label`. */
export type Span =
  | { as: 'plain' | 'message' | 'code' | 'place' | 'strong' | 'muted'; text: string }
  | { as: 'badge' | 'label'; text: string; tone: Tone };

/** One line. What is false or absent is left out. */
export type Phrase = string | Span | false | null | undefined | readonly Phrase[];

export type LabelledPhrase = [label: string, text: Phrase];

export interface Table {
  type: 'table';
  head?: string[];
  rows: Phrase[][];
  /** The columns that hold figures. */
  numeric?: number[];
}

/** One subject, such as a finding. Markdown leaves `label` to the section's title. */
export interface Card {
  type: 'card';
  tone?: Tone;
  label?: string;
  title: Phrase;
  where?: Phrase;
  blocks: Blocks;
}

export interface Chart {
  type: 'chart';
  caption: Phrase;
  /** What the axes count, in the singular. Both start at 0. */
  units: { x: string; y: string };
  series: { isBaseline?: boolean; points: { x: number; y: number; label: string }[] }[];
  isWide?: boolean;
}

export type Block =
  | { type: 'paragraph'; text: Phrase }
  | { type: 'list'; items: Phrase[] }
  | { type: 'facts'; facts: LabelledPhrase[] }
  /** What a program printed, or in `prose` what a person wrote. */
  | { type: 'quote'; text: string; isProse?: boolean }
  /** Evidence from each side; `byWord` marks the words that differ, and `most` bounds the lines of a side. */
  | { type: 'diff'; before?: string; after?: string; byWord?: boolean; most?: number }
  | Table
  | Card
  // Only HTML draws the rest.
  | Chart
  | { type: 'fold'; id?: string; title: Phrase; isOpen?: boolean; blocks: Blocks }
  | { type: 'sides'; rows: ShownRow[] }
  | { type: 'treemap'; rows: SizeRow[] };

export type Blocks = readonly (Block | false | null | undefined | '')[];

export type PageFormat = 'text' | 'markdown' | 'html';

/** Its entries, which are left out whole, are the rows or items of its first block, or else its blocks. */
export interface Section {
  title: string;
  blocks: Blocks;
  /** What one entry is, for the count of those left out. */
  noun?: string;
  /** How many entries text shows. */
  most?: number;
  /** Text shows no title, since the entries say what they are. */
  isUntitled?: boolean;
  isFolded?: boolean;
  /** Gets its room in Markdown before the other sections do. */
  isVital?: boolean;
  only?: PageFormat[];
  /** The anchor in HTML, if not the title's words. */
  id?: string;
}

export interface Page {
  title: string;
  /** Text ends on it, with `summary` and `lead`, since a terminal shows the end. */
  verdict?: Verdict;
  summary?: string;
  lead?: Blocks;
  sections: Section[];
  closing?: string;
}

export interface PageOptions {
  /** Leave nothing out. */
  all?: boolean;
  color?: boolean;
  /** The most bytes of Markdown; by default it fits a pull request's comment. */
  limit?: number;
}

export const message = (text: string): Span => ({ as: 'message', text });
export const code = (text: string): Span => ({ as: 'code', text });
export const strong = (text: string): Span => ({ as: 'strong', text });
export const muted = (text: string): Span => ({ as: 'muted', text });
export const badge = (tone: Tone, text: string = tone): Span => ({ as: 'badge', text, tone });
export const paragraph = (...text: Phrase[]): Block => ({ type: 'paragraph', text });
export const list = (items: Phrase[]): Block => ({ type: 'list', items });
export const card = (title: Phrase, ...blocks: Blocks): Card => ({ type: 'card', title, blocks });

/** The line that stands for what `--all` would show, if there is any. */
export const moreWithAll = (count: number, noun: string): Block | false =>
  count > 0 && paragraph(muted(`… ${counted(count, `more ${noun}`)} (--all shows them)`));

/** The phrases that are not empty, with `separator` between them. */
export function joined(phrases: readonly Phrase[], separator: string): Phrase[] {
  return phrases
    .filter((phrase) => spansOf(phrase).length > 0)
    .map((phrase, index) => [index > 0 && separator, phrase]);
}

/** The first few names as code, and how many more there are. */
export function codeList(names: readonly string[], most = 4): Phrase {
  const rest = names.length > most && `and ${formatNumber(names.length - most)} more`;
  return joined([...names.slice(0, most).map((name) => code(clip(name, 200))), rest], ', ');
}

export function spansOf(phrase: Phrase, all = false): Span[] {
  if (!phrase) return [];
  if (Array.isArray(phrase)) return phrase.flatMap((part) => spansOf(part, all));
  const span = typeof phrase === 'string' ? { as: 'plain' as const, text: phrase } : (phrase as Span);
  return span.text === '' ? [] : [all ? span : { ...span, text: clip(span.text, 1500) }];
}

const rowsOf = (block: Block | undefined): readonly unknown[] | undefined =>
  block?.type === 'table' ? block.rows : block?.type === 'list' ? block.items : undefined;

/** The blocks that have something to show. */
export function present(blocks: Blocks = []): Block[] {
  return blocks.flatMap((block) => (block && rowsOf(block)?.length !== 0 ? block : []));
}

export function countEntries({ blocks }: Section): number {
  const shown = present(blocks);
  return (rowsOf(shown[0]) ?? shown).length;
}

export function firstEntries({ blocks }: Section, count: number): Block[] {
  const [first, ...rest] = present(blocks);
  if (first?.type === 'table') return [{ ...first, rows: first.rows.slice(0, count) }, ...rest];
  if (first?.type === 'list') return [list(first.items.slice(0, count)), ...rest];
  return present(blocks).slice(0, count);
}

export function sectionsFor({ sections }: Page, format: PageFormat): Section[] {
  return sections.filter((section) => (section.only?.includes(format) ?? true) && countEntries(section) > 0);
}

/** The lines of a quotation that are not blank, and a count of those past the first few. */
export function quotedLines(text: string, all: boolean, most = 12): string[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '');
  if (all) return lines;
  const rest = lines.length > most ? [`… ${counted(lines.length - most, 'more line')} (--all shows them)`] : [];
  return [...lines.slice(0, most).map((line) => clip(line, 400)), ...rest];
}
