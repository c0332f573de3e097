import { formatOf, PLAIN_TEXT, parseDocument } from '../formats/document.js';
import type { Broken, Document } from '../formats/format.js';
import type { Reading } from '../model/contract.js';
import { memoize } from '../model/memo.js';
import type { Capture } from '../model/snapshot.js';

export function decode(capture: Capture, reading: Reading): Document | Broken {
  return memoize(capture, `decode ${reading.format}`, () =>
    capture.notUtf8 ? { broken: 'it is not valid UTF-8' } : parseDocument(capture.stdout, reading),
  );
}

/** The decoded output of a run that ended by itself, if it is in its format. */
export function documentOf(capture: Capture | null | undefined, reading: Reading): Document | undefined {
  if (!capture || capture.aborted) return undefined;
  const decoded = decode(capture, reading);
  return 'broken' in decoded ? undefined : decoded;
}

/** For showing an output: what is not in its format is plain text. */
export function readLeniently(capture: Capture, reading: Reading): Document {
  const { stdout: source } = capture;
  const text = source.replaceAll('\r\n', '\n');
  return documentOf(capture, reading) ?? { format: formatOf(PLAIN_TEXT), options: {}, source, text };
}
