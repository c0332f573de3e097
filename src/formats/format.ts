import type { FormatOptions } from '../model/contract.js';
import type { Range } from '../model/draft.js';
import type { Location } from '../model/location.js';
import type { Value } from '../model/value.js';
import type { Part } from './outline.js';

/** All that is particular to one format. A free text has no `parse` and no `print`. */
export interface Format {
  name: string;
  /** What messages call it. */
  title: string;
  /** The first is that of its golden files. */
  extensions: [string, ...string[]];
  /** Of the formats that are detected in an output, the lowest rank wins. */
  rank: number;
  /** How an output starts that can only be meant as this format, even if it is broken further on. */
  opening?: RegExp;
  /** The size of the largest output that it reads, if that is below the limit for any output. */
  mostBytes?: number;
  /** The options to read `text` with, if it is surely in this format as long as it parses. */
  detect(text: string): FormatOptions | undefined;
  /** The keys of a contract that it heeds. */
  takes?: (keyof FormatOptions)[];
  parse?(text: string, options: FormatOptions): Parsed | Malformed;
  print?(value: Value, options: FormatOptions & Pick<Parsed, 'columns'>): string;
  /** Where each value stands in the text. Without it, a document is outlined by its lines. */
  outline?(document: Document): Part;
  /** Makes the edits in the text as it was printed, if it can. Otherwise the edited value is printed anew. */
  edit?(text: string, edits: PartEdit[]): string | undefined;
  /** The same value in the same format, without insignificant whitespace. */
  compact?(text: string): string;
  /** Rewrites each quoted string of a text that need not be valid. */
  mapStrings?(text: string, map: (decoded: string) => string): string;
  sections?(document: Document): TextSection[];
  /** Its value is a list of records that nothing encloses. */
  isStream?: boolean;
  /** All its scalars are strings. */
  isUntyped?: boolean;
  /** `explain` says what an output would cost in it. */
  isAlternative?: boolean;
}

export interface Parsed {
  /** As `JSON.parse` would give it, for selectors and schemas. */
  plain: Value;
  /** The same, but with the numbers that a double would round kept exact. */
  exact: Value;
  /** The names of a table's columns, from left to right. */
  columns?: string[];
  /** Only spaces part the columns, so another output with the same header may be read with other columns. */
  isLayoutGuessed?: boolean;
  /** What some readers take an unquoted string for, by its key, a line break and its text. */
  misread?: Map<string, Value>;
}

export interface Malformed {
  reason: string;
  offset?: number;
}

/** An output that was read in its format. */
export interface Document {
  format: Format;
  options: FormatOptions;
  /** As it was printed. */
  source: string;
  /** With CRLF read as LF. */
  text: string;
  /** The JSON value that it decodes to. A free text has none. */
  json?: Parsed;
  /** The strings of `outer` that `json` holds decoded. */
  embedded?: { outer: Document; inner: [Location, Document][] };
}

export interface Broken {
  broken: string;
  /** The output around the fault. */
  excerpt?: string;
  /** The fault is in this string, which `decode` names. */
  location?: Location;
}

/** A heading with everything up to the next heading of its level or above. */
export interface TextSection extends Range {
  title: string;
  /** The title without its markup. */
  shownTitle: string;
  depth: number;
  bodyStart: number;
}

/** Replaces the value at a location or, without `value`, takes it out. */
export interface ValueEdit {
  location: Location;
  value?: Value;
}

export type PartEdit = [part: Part, value: Value | undefined];
