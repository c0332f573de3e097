import type { FormatOptions, Reading } from '../model/contract.js';
import { type Location, LocationTree, type Step } from '../model/location.js';
import { memoize } from '../model/memo.js';
import { InvalidInput } from '../model/problem.js';
import { childrenOf, type Value, valueAt } from '../model/value.js';
import { clip, collapseWhitespace, countLineBreaks, formatNumber, replaceEvery } from '../model/wording.js';
import type { Broken, Document, Format, ValueEdit } from './format.js';
import * as index from './index.js';
import { graft, offsetsIn, outlineLines, type Part } from './outline.js';

export type FormatName = keyof typeof index;

export const FORMATS: Format[] = Object.values(index).sort((a, b) => a.rank - b.rank);
export const FORMAT_NAMES = FORMATS.map(({ name }) => name) as FormatName[];

/** How to read an output that is not in its declared format. */
export const PLAIN_TEXT: Reading = { format: index.text.name };

/** How to read a page that lists commands. */
export const HELP_PAGE: Reading = { format: index.help.name };

/** How to read words that may have headings and lists. */
export const PROSE: Reading = { format: index.markdown.name };

/** How to read the result of a request to an MCP server. */
export const MCP_RESULT: Reading = { format: index.json.name };

export function formatOf({ format }: Reading): Format {
  return FORMATS.find(({ name }) => name === format) as Format;
}

/** Whether an output decodes to a JSON value, in which paths can select. */
export function isStructured(reading: Reading): boolean {
  return formatOf(reading).parse !== undefined;
}

export function isWithinLimit(text: string, { mostBytes }: Format): boolean {
  return mostBytes === undefined || Buffer.byteLength(text) <= mostBytes;
}

export function parseDocument(source: string, reading: Reading): Document | Broken {
  if (source.startsWith('\ufeff')) return { broken: 'it starts with a byte order mark (BOM)' };
  const text = replaceEvery(source, /\r\n/g, '\n');
  const format = formatOf(reading);
  if (!isWithinLimit(text, format))
    throw new InvalidInput(
      `The ${format.title} has more than ${formatNumber(format.mostBytes ?? 0)} bytes. Use a smaller workload, or check it as \`format: text\`.`,
    );
  const options: FormatOptions = { header: reading.header, delimiter: reading.delimiter };
  const json = format.parse?.(text, options);
  if (!json || !('reason' in json)) return { format, options, source, text, json };
  const { reason, offset } = json;
  if (offset === undefined) return { broken: reason };
  const start = Math.max(text.slice(0, offset).lastIndexOf('\n') + 1, offset - 60);
  const excerpt = text.slice(start, start + 200).trim() || text.trimEnd().slice(-60);
  return { broken: `${reason} (line ${countLineBreaks(text.slice(0, offset)) + 1})`, excerpt: clip(excerpt, 160) };
}

/** The output without the whitespace that carries no meaning in its format. */
export function compactText(text: string, reading: Reading): string {
  return formatOf(reading).compact?.(text) ?? collapseWhitespace(text);
}

/** The parts of a document, placed in its `source`. */
export function outlineOf(document: Document): Part {
  return memoize(document.json ?? document, 'outline', () => {
    if (document.embedded) {
      const root = outlineOf(document.embedded.outer);
      for (const [part, inner] of markedParts(root, treeWith(document.embedded.inner)))
        graft(part, document.source, outlineOf(inner), inner.source);
      return root;
    }
    const root = document.format.outline?.(document) ?? outlineLines(document.text);
    const offsetOf = offsetsIn(document.source);
    const shift = (part: Part): void => {
      [part.start, part.valueStart, part.end] = [offsetOf(part.start), offsetOf(part.valueStart), offsetOf(part.end)];
      part.children.forEach(shift);
    };
    if (document.source.length > document.text.length) shift(root);
    return root;
  });
}

/** A value of a structured document as it was printed, or as compact JSON if it has no stretch of its own. */
export function printedAt(document: Document, location: Location): string {
  const childOf = (part: Part | undefined, step: Step): Part | undefined =>
    typeof step === 'number' ? part?.children[step] : part?.children.find((child) => child.step === step);
  const part = document.format.outline && location.reduce(childOf, outlineOf(document));
  return part
    ? document.source.slice(part.valueStart, part.end)
    : JSON.stringify(valueAt(document.json?.plain, location));
}

/** `outer` with the value of each inner document in place of the string that holds it. */
export function withEmbedded(outer: Document, inner: [Location, Document][]): Document {
  if (!outer.json || inner.length === 0) return outer;
  const valueIn = (form: 'plain' | 'exact'): Value => {
    const edits = treeWith(inner.map(([location, { json }]) => [location, { location, value: json?.[form] }]));
    return editedValue(outer.json?.[form] ?? null, edits) ?? null;
  };
  return {
    ...outer,
    json: { ...outer.json, plain: valueIn('plain'), exact: valueIn('exact') },
    embedded: { outer, inner },
  };
}

/** The strings that `decode` opened, each with its document. */
export function decodedStrings({ embedded }: Document): [Location, Document][] {
  return embedded ? [...decodedStrings(embedded.outer), ...embedded.inner] : [];
}

/** The text of a structured document with some of its values replaced or taken out. */
export function editValues(document: Document, edits: readonly ValueEdit[]): string {
  const { format, options, source, json, embedded } = document;
  if (edits.length === 0 || !json || !format.print) return source;
  if (embedded) return editValues(embedded.outer, outerEdits(embedded.inner, edits));
  const tree = treeWith(edits.map((edit) => [edit.location, edit]));
  const parts = format.edit ? markedParts(outlineOf(document), tree) : [];
  const inPlace =
    parts.length > 0
      ? format.edit?.(
          source,
          parts.map(([part, { value }]) => [part, value]),
        )
      : undefined;
  return inPlace ?? format.print(editedValue(json.exact, tree) ?? null, { ...options, columns: json.columns });
}

/** The value that a structured document has after the edits. */
export function valueAfter({ json }: Document, edits: readonly ValueEdit[]): Value | undefined {
  return editedValue(json?.exact ?? null, treeWith(edits.map((edit) => [edit.location, edit])));
}

/** Edits inside a decoded string become one edit of that string. */
function outerEdits(inner: [Location, Document][], edits: readonly ValueEdit[]): ValueEdit[] {
  const strings = inner.map(([location, document]) => ({ location, document, own: [] as ValueEdit[] }));
  const tree = treeWith(strings.map((string) => [string.location, string]));
  const outside = edits.filter(({ location, value }) => {
    const string = tree.outermost(value === undefined ? location.slice(0, -1) : location);
    string?.own.push({ location: location.slice(string.location.length), value });
    return !string;
  });
  const rewritten = strings.filter(({ own }) => own.length > 0);
  return outside.concat(
    rewritten.map(({ location, document, own }) => ({ location, value: editValues(document, own) })),
  );
}

function treeWith<Mark>(marks: readonly (readonly [Location, Mark])[]): LocationTree<Mark> {
  const tree = new LocationTree<Mark>();
  for (const [location, mark] of marks) tree.reach(location).mark = mark;
  return tree;
}

function markedParts<Mark>(
  part: Part,
  marks: LocationTree<Mark> | undefined,
  found: [Part, Mark][] = [],
): [Part, Mark][] {
  if (marks?.mark) found.push([part, marks.mark]);
  else if (marks) for (const child of part.children) markedParts(child, marks.children?.get(child.step ?? ''), found);
  return found;
}

function editedValue(value: Value, edits: LocationTree<ValueEdit> | undefined): Value | undefined {
  if (!edits?.children || edits.mark) return edits?.mark ? edits.mark.value : value;
  const kept = childrenOf(value)
    .map(([step, child]) => [step, editedValue(child, edits.children?.get(step))] as const)
    .filter(([, child]) => child !== undefined);
  return (Array.isArray(value) ? kept.map(([, child]) => child) : Object.fromEntries(kept)) as Value;
}
