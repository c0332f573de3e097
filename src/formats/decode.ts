import { type Format, isJsonFormat } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import { memoize } from '../model/memo.js';
import type { Capture } from '../model/snapshot.js';
import type { Value } from '../model/value.js';
import { clip, countLineBreaks, replaceEvery } from '../model/wording.js';
import { type Json, type Malformed, parseJson } from './json.js';

export interface Document {
  format: Format;
  /** With CRLF read as LF. */
  text: string;
  /** For JSON, and for JSON Lines as an array of its records. */
  json?: Json;
}

export interface Broken {
  broken: string;
  /** The output around the fault. */
  excerpt?: string;
}

export function decode(capture: Capture, format: Format): Document | Broken {
  return memoize(capture, `decode ${format}`, () =>
    capture.notUtf8 ? { broken: 'it is not valid UTF-8' } : decodeText(capture.stdout, format),
  );
}

/** The decoded output of a run that ended by itself, if it is in `format`. */
export function documentOf(capture: Capture | null | undefined, format: Format): Document | undefined {
  if (!capture || capture.aborted) return undefined;
  const decoded = decode(capture, format);
  return 'broken' in decoded ? undefined : decoded;
}

function decodeText(stdout: string, format: Format): Document | Broken {
  if (stdout.startsWith('\ufeff')) return { broken: 'it starts with a byte order mark (BOM)' };
  const text = replaceEvery(stdout, /\r\n/g, '\n');
  if (!isJsonFormat(format)) return { format, text };
  if (format === 'json' && text.trim() === '') return { broken: 'it is empty' };
  const json = format === 'json' ? parseJson(text) : parseJsonLines(text);
  if (!('reason' in json)) return { format, text, json };
  const line = countLineBreaks(text.slice(0, json.offset)) + 1;
  const start = Math.max(text.lastIndexOf('\n', json.offset - 1) + 1, json.offset - 60);
  const excerpt = text.slice(start, start + 200).trim() || text.trimEnd().slice(-60);
  return { broken: `${json.reason} (line ${line})`, excerpt: clip(excerpt, 160) };
}

function parseJsonLines(text: string): Json | Malformed {
  const [plain, exact]: [Value[], Value[]] = [[], []];
  const allowance = { values: LIMITS.jsonValues };
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    if (line.trim() === '') continue;
    const record = parseJson(line, allowance);
    if ('reason' in record) return { reason: record.reason, offset: index + record.offset };
    plain.push(record.plain);
    exact.push(record.exact);
  }
  return { plain, exact };
}
