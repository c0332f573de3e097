import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type YAMLError,
} from 'yaml';
import { LIMITS } from '../model/limits.js';
import type { Step } from '../model/location.js';
import { InvalidInput } from '../model/problem.js';
import type { FileContent, FileKind } from '../model/schemas/index.js';
import type { Problem } from '../model/schemas/report.js';
import { EXACT_KEY, ExactNumber, isObject, mapChildren, type Value } from '../model/value.js';
import { cutTexts } from './cut-text.js';
import { textOf } from './tree.js';
import { mainFault, schemaErrors, stepsOf } from './validate.js';
import { checkYamlExpansion, checkYamlShape } from './yaml-limits.js';

export interface YamlFile<Content> {
  file: string;
  content: Content;
  /** What was read otherwise than it may have been meant. */
  warnings?: Problem[];
  lineOf(at: readonly Step[]): number;
  /** An error that points to a place in this file. */
  faultAt(at: readonly Step[], message: string): InvalidInput;
}

const NESTED = ['commands', 'variants', 'steps', 'stderr', 'files'];
const EMPTY: Record<string, object> = { object: {}, array: [] };

type Loose = Record<Step, unknown>;

const dig = (data: unknown, steps: readonly Step[]): unknown =>
  steps.reduce((node, step) => (node as Loose | undefined)?.[step], data);

/** Parses and validates a contract, workload or migration. */
export function parseYamlFile<Kind extends FileKind>(
  kind: Kind,
  file: string,
  bytes: Uint8Array,
): YamlFile<FileContent<Kind>> {
  if (bytes.length > LIMITS.yamlBytes)
    throw new InvalidInput('The file is larger than 1 MiB. Split or shorten it.', { file });
  const text = textOf(bytes, file).replace(/\r\n?/g, '\n');
  checkYamlShape(text, file);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [syntaxError] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (syntaxError) {
    const line = lineAt(syntaxError.pos[0]);
    throw new InvalidInput(pastedText(text, line) ?? explainSyntax(syntaxError, text.split('\n')[line - 1] ?? ''), {
      file,
      line,
    });
  }

  checkYamlExpansion(document, file);

  const lineOf = (at: readonly Step[]): number => lineAt(offsetOf(document, at));
  const faultAt = (at: readonly Step[], message: string): InvalidInput =>
    new InvalidInput(message, { file, line: lineOf(at) });
  let asTyped: unknown;
  const typedAt = (at: readonly Step[]): unknown => {
    asTyped ??= toData(parseDocument(text, { schema: 'failsafe', merge: true, logLevel: 'error' }), file);
    return dig(asTyped, at);
  };

  let content: unknown = toData(document, file) ?? {};
  if (isObject(content)) {
    // A key whose entries are all commented out reads as null, and means the same as no key.
    const entries = Object.entries(content).filter(([, value]) => value !== null);
    content = keepNumbersExact(Object.fromEntries(entries), [], typedAt);
  }
  // Where text is wanted, `1.10`, `true` and `null` are the text that was typed; where a number is, so is `"3"`.
  for (const error of schemaErrors(kind, content)) {
    const [at, { keyword, params, data }] = [stepsOf(error), error];
    if (keyword !== 'type' || at.length === 0 || (typeof data === 'object' && data !== null)) continue;
    const [holder, key] = [dig(content, at.slice(0, -1)) as Loose, at.at(-1) as string];
    // A command, a variant or an output may have nothing under its name.
    if (data === null && at.length > 1 && NESTED.includes(at[0] as string) && params.type in EMPTY)
      holder[key] = structuredClone(EMPTY[params.type]);
    else if (params.type === 'string') holder[key] = typedAt(at) ?? '';
    else if (['integer', 'number'].includes(params.type) && /^\d+(\.\d+)?$/.test(String(data)))
      holder[key] = Number(data);
  }
  const fault = mainFault(schemaErrors(kind, content));
  if (fault) throw faultAt(fault.at, pastedText(text, lineOf(fault.at)) ?? fault.message);
  const warnings = (text.includes('#') ? cutTexts(document, text) : []).map(({ offset, message }) => ({
    message,
    file,
    line: lineAt(offset),
  }));
  return { file, content: content as FileContent<Kind>, warnings, lineOf, faultAt };
}

function toData(document: Document, file: string): unknown {
  try {
    // The round trip unshares aliased values.
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 })));
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0];
    throw new InvalidInput(`The YAML cannot be expanded: ${cause}. Quote text that starts with \`*\`.`, { file });
  }
}

function keepNumbersExact(value: Value, at: Step[], typedAt: (at: Step[]) => unknown): Value {
  if (typeof value !== 'number')
    return mapChildren(value, (child, step) => keepNumbersExact(child, [...at, step], typedAt));
  if (!['equals', 'to', 'params', 'arguments'].some((key) => at.includes(key))) return value;
  const typed = String(typedAt(at));
  return /^-?\d[\d.]*(e[-+]?\d+)?$/i.test(typed) && ExactNumber.isNeededFor(typed) ? { [EXACT_KEY]: typed } : value;
}

/** The offset of the key or item at `at`, or of the nearest thing that holds it. */
function offsetOf(document: Document, at: readonly Step[]): number {
  let node: unknown = document.contents;
  let offset = (node as Node | null)?.range?.[0] ?? 0;
  for (const step of at) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset;
  }
  return offset;
}

/** Text copied from a web page or a chat looks right, so the parser's own complaint would only puzzle. */
function pastedText(text: string, lineNumber: number): string | undefined {
  const line = text.split('\n')[lineNumber - 1] ?? '';
  if (/^\s*```/.test(text)) return 'The file is wrapped in a Markdown code fence. Remove the ``` lines.';
  if (/(^\s*|[:,-])\u00a0/.test(line))
    return 'The line holds a no-break space where YAML needs a plain one. Type it again.';
  return /[:,[-]\s*[“‘]/.test(line)
    ? 'The line holds curly quotes, which YAML reads as text. Use straight ones.'
    : undefined;
}

function explainSyntax({ code, message }: YAMLError, line: string): string {
  const cause = `The YAML is not valid: ${message.replace(/[;.]( please use .*)?$/, '')}.`;
  if (/^(<{7}|={7}|>{7})/.test(line)) return 'The file holds merge conflict markers. Resolve the conflict.';
  if (code === 'TAB_AS_INDENT' || /^\s*\t/.test(line)) return `${cause} Indent with spaces, not tabs.`;
  if (code === 'MULTIPLE_DOCS') return `${cause} Remove the second \`---\`.`;
  if (code === 'DUPLICATE_KEY') return `${cause} Join the two entries into one.`;
  if (code === 'BAD_DQ_ESCAPE') return `${cause} Put text with backslashes in single quotes.`;
  if (/(^|[\s[,])\$[.[]/.test(line)) return `${cause} Put the selector in quotes, as in "$.items[*].id".`;
  if (/(^|[\s[,])\{\w+\}/.test(line)) return `${cause} Put a word with a placeholder in quotes, as in "{repo}/cli.js".`;
  return `${cause} Check the indentation, and quote text that holds \`: \`, \`#\`, brackets or braces.`;
}
